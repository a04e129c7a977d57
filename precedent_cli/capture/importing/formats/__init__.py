"""The stores of other tools, and our own export, read into plain values."""

ORIGINAL = "original-precedent"  # the `via` of each operation that came from its journal
