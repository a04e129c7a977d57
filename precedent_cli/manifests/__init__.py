"""Manifests and the files beside them: which packages and tools a folder holds."""
