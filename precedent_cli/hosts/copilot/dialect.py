"""Copilot CLI's hooks. Under the usual event names, it sends nearly the usual input."""

import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply, ToolKind


class CopilotDialect(Dialect):
    agent = "copilot"
    # With a GPT model, the input of Edit is a patch.
    tools: Mapping[str, ToolKind] = {"Bash": "shell", "Edit": "edit", "Write": "write"}
    arguments: Mapping[str, str] = {
        "path": "file_path",
        "file_text": "content",
        "old_str": "old_string",
        "new_str": "new_string",
        "input": "command",
    }
    starts_again_after_compaction = False
    shows_notices = False

    def recognises(self, payload: Payload) -> bool:
        # Another agent that was started from Copilot's shell inherits the variable, but sends no timestamp.
        return "COPILOT_CLI" in os.environ and "timestamp" in payload

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["additionalContext"] = reply.context
        if reply.refusal and event == "pre-tool":
            answer.update(permissionDecision="deny", permissionDecisionReason=reply.refusal)
        return answer
