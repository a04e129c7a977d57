"""Whether agents keep to settled decisions: with nothing, with a CLAUDE.md, and with precedent."""
