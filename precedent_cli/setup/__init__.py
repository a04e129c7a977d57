"""Wires precedent into a host, and checks the wiring."""
