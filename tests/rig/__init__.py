"""Runs the real host clients against a scripted model, with no network but loopback."""
