"""The ways in which a decision enters the store."""
