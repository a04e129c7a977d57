"""OpenCode 1 and 2 have no hooks of their own. Our plugin, adapters/opencode/precedent.js, calls them."""

from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, ToolKind


class OpenCodeDialect(Dialect):
    agent = "opencode"
    events: Mapping[EventName, str] = {
        "session-start": "SessionStart",
        "user-prompt-submit": "UserPromptSubmit",
        "pre-tool": "PreToolUse",
        "post-tool": "PostToolUse",
    }
    tools: Mapping[str, ToolKind] = {
        "bash": "shell",
        "shell": "shell",
        "edit": "edit",
        "apply_patch": "edit",
        "patch": "edit",
        "write": "write",
        "task": "other",  # its `command` is a slash command
    }
    arguments: Mapping[str, str] = {
        "filePath": "file_path",
        "path": "file_path",
        "oldString": "old_string",
        "newString": "new_string",
        "replaceAll": "replace_all",
        "patchText": "command",
    }
    events_without_context = (*Dialect.events_without_context, "pre-tool")
    shows_notices = False
