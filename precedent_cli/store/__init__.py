"""The journal, which is the truth, and the graph that commands read."""
