"""A project's dependencies, set beside its decisions."""
