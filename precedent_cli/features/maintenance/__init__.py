"""What `maintain` and `consolidate` look for. Each finder returns findings; none changes anything."""
