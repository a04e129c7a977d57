"""Readers of commands and code. They say what it names or does, and judge nothing."""
