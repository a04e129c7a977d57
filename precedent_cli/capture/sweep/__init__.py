"""Drafts decisions from a finished conversation, with a model's help and in the speakers' own words."""

MARKER = "PRECEDENT_SWEEPING"
"""Set in the headless client's environment, so that nothing it starts can start another sweep."""

WHAT_IS_SENT = (
    "When a session ends or is compacted, the new messages between you and the agent go to a small model, with the "
    "titles, topics and choices of that project's decisions. They go through the client that wrote the transcript "
    "(Claude Code or Codex), to its provider, on your account. Plans are sent too. Other tool calls, tool output "
    "and fenced code are left out, and what looks like a secret is masked first; masking can miss one."
)
