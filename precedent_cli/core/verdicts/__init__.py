"""Pure functions from rows to verdicts and rankings: no clock, disk or environment."""
