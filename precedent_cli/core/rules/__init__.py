"""When an act counts as using an option. `features.guards` applies these rules to tool calls and diffs."""
