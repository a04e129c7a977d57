"""Reads what a repository took up and gave up over time, and what its commits say of that."""
