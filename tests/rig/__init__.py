"""Runs the real Claude Code and Codex clients against a scripted model, with no network but loopback."""
