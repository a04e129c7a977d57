"""ADR files that changed after they were imported. They count in their own project at once, and nothing is stored."""
