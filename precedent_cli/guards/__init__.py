"""Finds the acts that go against a decision."""
