"""One hook call as its handlers see it, whichever host made it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from precedent_cli.hosts import dialects
from precedent_cli.hosts.dialect import EventName, Payload, text_in, typed_by_the_user
from precedent_cli.project.context import Context
from precedent_cli.store.closing import Closing, LateClosing
from precedent_cli.system import locations

if TYPE_CHECKING:
    from precedent_cli.project.view import View


class SwitchedOff(Exception):
    """The user ran `off` in this project."""


class Event:
    def __init__(self, name: EventName, payload: Payload, host: str | None = None, home: str | None = None) -> None:
        self.name = name
        self.payload = payload
        self.home = home
        self.dialect = dialects.caller(payload, host)
        self.session = self.dialect.session(payload)
        self.agent = self.text("agent_id")  # empty but in a subagent
        self.tool = self.dialect.tool_kind(payload) or "other"
        self.tool_input = self.dialect.tool_input(payload)
        self.cwd = self.dialect.folder(payload)
        if self.tool == "shell" and (named := text_in(self.tool_input, "workdir")):
            workdir = os.path.normpath(os.path.join(self.cwd, named))
            self.cwd = workdir if os.path.isdir(workdir) else self.cwd
        self.for_model: list[str] = []
        self.for_user: list[str] = []
        self.refusals: list[str] = []
        self.opening: dict[str, Any] | None = None  # the snapshot's part for the start of a session
        self._store = ""
        self._session_folder = ""
        self._contexts: dict[str, Context] = {}
        self._closing: Closing | None = None

    def text(self, field: str) -> str:
        """A field of the payload, or "" if it is missing or not text."""
        return text_in(self.payload, field)

    def prompt(self) -> str:
        """What the user has just typed. Empty at any other event, and where the host or an agent wrote it."""
        if self.name != "user-prompt-submit" or self.agent:
            return ""
        return typed_by_the_user(self.text("prompt"))

    def plan(self) -> str:
        """The plan that the user is about to be shown, or "". A host gives it before a tool, or at a stop."""
        return self.dialect.plan(self.name, self.payload)

    def reaches_the_model(self) -> bool:
        """Whether the host passes on what `say` is given at this event."""
        return self.dialect.accepts_context(self.name)

    def say(self, text: str) -> None:
        """Adds to the model's context."""
        self.for_model.append(text)

    def tell_user(self, text: str) -> None:
        """Shows a notice with no model turn, where the host can."""
        self.for_user.append(text)

    def refuse(self, reason: str) -> None:
        """Stops the tool from running, and gives the model the reason. After the tool it is too late."""
        if self.name == "pre-tool":
            self.refusals.append(reason)

    def send_plan_back(self, reason: str) -> None:
        """Gives the model the reason and another turn, before the user is asked to approve `plan`."""
        was_just_sent_back = self.payload.get("stop_hook_active")  # a second time could go on for ever
        if self.name in ("pre-tool", "stop") and not was_just_sent_back:
            self.refusals.append(reason)

    def context(self, folder: str | None = None) -> Context:
        """The context of the working directory, or another folder."""
        folder = folder or self.cwd
        self._closing = self._closing or LateClosing(most_log_bytes=3_000_000)
        if folder not in self._contexts:
            self._contexts[folder] = Context(self.home, folder, in_hook=True, closing=self._closing)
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
        """Closes the store, where a handler has opened it and that is worth the time."""
        if self._closing:
            self._closing.before_exit()

    def session_path(self, name: str) -> str:
        """A file in this session's own folder, which is made if need be."""
        if not self._session_folder:
            folder = os.path.join(locations.sessions_folder(), _folder_name(self.session))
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


def _folder_name(session: str) -> str:
    """A session's id where that is a safe name, since gate.sh must find the folder too."""
    letters = session.replace("-", "").replace("_", "")
    is_plain = letters.isascii() and letters.isalnum()
    if is_plain and len(session) < 100:
        return session
    return locations.digest(session)
