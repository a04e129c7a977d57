"""The original precedent's journal."""

ORIGINAL = "original-precedent"  # the `via` of each operation that came from its journal
