"""Parsers for files that other people and tools wrote."""
