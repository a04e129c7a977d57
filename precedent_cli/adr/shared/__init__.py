"""Team mode: a project's decisions as ADR files in its own repository."""
