"""Files, git, caches, settings and processes."""
