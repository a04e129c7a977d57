"""Finds the decisions that a prompt or a plan puts back on the table."""
