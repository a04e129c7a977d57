"""Codex's hooks."""

import json
import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, ToolKind, text_in

TRANSCRIPT_TAIL_BYTES = 500_000  # gate.sh reads as much


class CodexDialect(Dialect):
    agent = "codex"
    tools: Mapping[str, ToolKind] = {"Bash": "shell", "apply_patch": "edit"}
    has_readable_transcript = True

    def recognises(self, payload: Payload) -> bool:
        runs_a_plugin = "PLUGIN_ROOT" in os.environ and "CLAUDECODE" not in os.environ
        return runs_a_plugin or "turn_id" in payload or "rollout-" in text_in(payload, "transcript_path")

    def plan(self, event: EventName, payload: Payload) -> str:
        """Codex leaves a plan out of the hook's input. By the stop it is near the end of the transcript."""
        if event != "stop":
            return ""
        for row in reversed(_last_rows(text_in(payload, "transcript_path"))):
            if b'"Plan"' in row and (plan := _plan_in(row, text_in(payload, "turn_id"))):
                return plan
        return ""


def _last_rows(transcript: str) -> list[bytes]:
    if not os.path.isfile(transcript):
        return []
    with open(transcript, "rb") as file:
        file.seek(max(0, os.path.getsize(transcript) - TRANSCRIPT_TAIL_BYTES))
        return file.read(TRANSCRIPT_TAIL_BYTES).splitlines()


def _plan_in(row: bytes, turn: str) -> str:
    """The plan in one row of a transcript, if it was made in this turn."""
    try:
        event = json.loads(row.decode(errors="replace"))["payload"]
        is_of_this_turn = not turn or event.get("turn_id", turn) == turn
        if event["item"]["type"] == "Plan" and is_of_this_turn:
            return text_in(event["item"], "text")
    except (AttributeError, LookupError, TypeError, ValueError):  # a row of another shape, or half of one
        pass
    return ""
