"""One hook call, in one dialect whichever host made it."""

from __future__ import annotations

import os

from precedent_cli.system import locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from precedent_cli.project.context import Context
    from precedent_cli.project.view import View

_SHELLS = ("Bash", "PowerShell", "Shell")


class SwitchedOff(Exception):
    """The user ran `off` in this project."""


class Event:
    def __init__(self, name: str, payload: dict[str, Any], host: str | None = None, home: str | None = None) -> None:
        self.name = name
        self.payload = payload
        # Cursor also runs Claude Code's hooks, so what it sends outranks what the hook was told.
        self.host = "cursor" if "cursor_version" in payload else host or _detect_host(payload)
        self.session = self.text("session_id") or self.text("conversation_id")
        self.agent = self.text("agent_id")
        roots = payload.get("workspace_roots")
        root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
        self.cwd = self.text("cwd") or root or os.environ.get("CURSOR_PROJECT_DIR") or os.getcwd()
        self.tool = "Bash" if self.text("tool_name") in _SHELLS else self.text("tool_name")
        given = payload.get("tool_input")
        self.tool_input: dict[str, Any] = given if isinstance(given, dict) else {}
        self.for_model: list[str] = []
        self.for_user: list[str] = []
        self.home = home
        self.opening: dict[str, Any] | None = None  # see `hooks.opening`
        self._store = self._session_folder = ""
        self._contexts: dict[str, Context] = {}

    def text(self, field: str) -> str:
        """A field of the payload, or "" if it is missing or not text."""
        value = self.payload.get(field)
        return value if isinstance(value, str) else ""

    def say(self, text: str) -> None:
        self.for_model.append(text)

    def tell_user(self, text: str) -> None:
        """Shown without a model turn, where the host can."""
        self.for_user.append(text)

    def context(self, folder: str | None = None) -> Context:
        """For the hook's working directory, or another folder. This loads the store's code, so test cheaply first."""
        from precedent_cli.project.context import Context

        folder = folder or self.cwd
        if folder not in self._contexts:
            self._contexts[folder] = Context(self.home, folder, in_hook=True)
            self._contexts[folder].session = self.session
        return self._contexts[folder]

    def reading(self, folder: str | None = None) -> View:
        """As `context().reading()`, but ends the handler quietly where precedent is switched off."""
        view = self.context(folder).reading()
        if view.setting("off"):
            with view:
                raise SwitchedOff
        return view

    def note(self, kind: str, **fields: object) -> None:
        """Adds to the usage log, if a handler has opened the store."""
        if context := next(iter(self._contexts.values()), None):
            context.note(kind, project=context.project_key, **fields)

    def finish(self) -> None:
        if any(context.open_view for context in self._contexts.values()):
            from precedent_cli.project.context import let_go
            from precedent_cli.store import graph

            graph.leave_closing_to_the_exit(3_000_000)
            let_go()

    def session_path(self, name: str) -> str:
        """A file in this session's own folder, which is made if need be."""
        if not self._session_folder:
            plain = self.session.replace("-", "").replace("_", "")
            is_safe = plain.isascii() and plain.isalnum() and len(plain) < 100
            folder = os.path.join(
                locations.sessions_folder(), self.session if is_safe else locations.digest(self.session)
            )
            os.makedirs(folder, mode=0o700, exist_ok=True)
            self._session_folder = folder
        return os.path.join(self._session_folder, name)

    def store(self) -> str:
        self._store = self._store or locations.store_folder(self.home)
        return self._store

    def marker(self, key: str) -> str:
        """The file that stands for `key` in this session. A subagent has its own, as it has its own context."""
        return self.session_path(locations.digest(f"{self.store()}\n{self.agent}\n{key}"))

    def once(self, key: str) -> bool:
        """True for the first caller in this session, even among hooks that run at the same time."""
        if not self.session:
            return True
        try:
            os.close(os.open(self.marker(key), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except FileExistsError:
            return False
        except OSError:  # with nowhere to remember, a repeat is better than silence
            pass
        return True


def _detect_host(payload: dict[str, Any]) -> str:
    if "conversation_id" in payload or "workspace_roots" in payload:
        return "cursor"
    in_codex = "turn_id" in payload or ("PLUGIN_ROOT" in os.environ and "CLAUDECODE" not in os.environ)
    return "codex" if in_codex or "rollout-" in str(payload.get("transcript_path")) else "claude"
