"""Copilot CLI's hooks. Under the usual event names, it sends nearly the usual input."""

from __future__ import annotations

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply

_USUAL_ARGUMENTS = {"path": "file_path", "file_text": "content", "old_str": "old_string", "new_str": "new_string"}


class CopilotDialect(Dialect):
    shows_notices = False

    def tool_input(self, payload: Payload) -> Payload:
        given = super().tool_input(payload)
        return {_USUAL_ARGUMENTS.get(name, name): value for name, value in given.items()}

    def answer(self, event: EventName, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["additionalContext"] = reply.context
        if reply.refusal and event == "pre-tool":
            answer.update(permissionDecision="deny", permissionDecisionReason=reply.refusal)
        return answer
