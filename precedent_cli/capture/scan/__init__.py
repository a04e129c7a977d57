"""Fills the store from the repositories in a folder, with no model and no network."""
