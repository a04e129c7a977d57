"""Brings decisions that were written elsewhere into the store."""
