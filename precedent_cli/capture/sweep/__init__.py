"""Drafts decisions from conversations, with a model's help and in the speakers' own words."""

WHAT_IS_SENT = (
    "When a session ends or is compacted, the new messages between you and the agent go to a small model, with the "
    "titles and rules of that project's decisions. They go through the client that wrote the transcript "
    "(Claude Code or Codex), to its provider, on your account. Plans are sent too. Other tool calls, tool output "
    "and fenced code are left out, and what looks like a secret is masked first; masking can miss one."
)
