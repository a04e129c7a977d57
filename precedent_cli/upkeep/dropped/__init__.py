"""Notices when the package that a decision chose leaves the manifests. `project/dropped.py` holds the result."""
