"""Joins the journals of one person's machines through git."""
