"""Wiring precedent into Claude Code, Codex and Cursor."""
