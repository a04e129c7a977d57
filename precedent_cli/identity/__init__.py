"""Which project a folder is in, and which projects contain it."""
