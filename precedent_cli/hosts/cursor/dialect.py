"""Cursor's hooks."""

import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply, text_in
from precedent_cli.system import installation


class CursorDialect(Dialect):
    agent = "cursor"
    # At its other events Cursor passes nothing on, or lets a hook's answer decide whether the agent may go on.
    events: Mapping[EventName, str] = {
        "session-start": "sessionStart",
        "post-tool": "postToolUse",
        "pre-compact": "preCompact",
        "session-end": "sessionEnd",
    }
    arguments: Mapping[str, str] = {"working_directory": "workdir"}
    starts_again_after_compaction = False
    shows_notices = False

    def recognises(self, payload: Payload) -> bool:
        return "cursor_version" in payload or "conversation_id" in payload or "workspace_roots" in payload

    def accepts_context(self, event: EventName) -> bool:
        return event in ("session-start", "post-tool")

    def session(self, payload: Payload) -> str:
        return text_in(payload, "session_id") or text_in(payload, "conversation_id")

    def folder(self, payload: Payload) -> str:
        folder = text_in(payload, "cwd") or _first_root(payload) or os.environ.get("CURSOR_PROJECT_DIR")
        return native_path(folder or os.getcwd())

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["additional_context"] = reply.context
        if reply.refusal and event == "pre-tool":
            answer.update(permission="deny", agent_message=reply.refusal, user_message=reply.refusal)
        if installation.FROM_ACR:
            # Newer versions of ACR translate the usual answer for Cursor, and drop every other field.
            answer.update(super().answer(event, payload, reply))
        return answer


def _first_root(payload: Payload) -> str:
    roots = payload.get("workspace_roots")
    if isinstance(roots, list) and roots and isinstance(roots[0], str):
        return roots[0]
    return ""


def native_path(path: str) -> str:
    """On Windows, Cursor writes `c:/code/app` as `/c:/code/app`."""
    starts_with_a_drive = path[:1] == "/" and path[1:2].isalpha() and path[2:3] == ":"
    if starts_with_a_drive:
        return path[1:]
    return path
