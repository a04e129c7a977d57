"""Finding decisions by their words and, where the user turned it on, by their meaning."""
