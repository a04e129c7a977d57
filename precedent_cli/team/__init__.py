"""Starts sharing decisions with a team, and exports them as ADR files."""
