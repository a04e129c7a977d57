"""What an edit tool does to a file, so that the text on its other side can be worked out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from precedent_cli.guards.readers.shell import Command


class Edit:
    """Either a file's whole new `content`, or `changes` as (old, new) pairs."""

    def __init__(self, path: str, content: str | None = None, *, creates: bool = False) -> None:
        self.path = path
        self.content = content
        self.creates = creates
        self.deletes = False
        self.changes: list[tuple[str, str]] = []
        self.everywhere = False

    def applied(self, before: str) -> str | None:
        """The text after the edit, or None where the edit does not fit it."""
        return self._replaced(before, self.changes) if self.content is None else self.content

    def undone(self, after: str) -> str | None:
        """The text before the edit, or None where that cannot be told."""
        if self.content is not None:
            return "" if self.creates else None
        return self._replaced(after, [(new, old) for old, new in reversed(self.changes) if new])

    def _replaced(self, text: str, changes: list[tuple[str, str]]) -> str | None:
        text = _unix(text)
        for old, new in changes:
            if not text.endswith("\n") and text:
                text += "\n"
            if not old:
                text += new
            elif old in text:
                text = text.replace(old, new, -1 if self.everywhere else 1)
            elif (loosely := _replaced_lines(text, old, new)) is not None:
                text = loosely
            else:
                return None
        return text


def from_tool(tool_input: dict[str, Any]) -> list[Edit]:
    """Reads the input of Edit, MultiEdit and Write, or a patch."""
    path = tool_input.get("file_path")
    content, patch = tool_input.get("content"), tool_input.get("command")
    if not isinstance(path, str):
        return from_patch(patch) if isinstance(patch, str) else []
    edit = Edit(path, content if isinstance(content, str) else None)
    steps = tool_input.get("edits")
    if not isinstance(steps, list):
        steps = [tool_input]
    for step in steps:
        if (
            isinstance(step, dict)
            and isinstance(step.get("old_string"), str)
            and isinstance(step.get("new_string"), str)
        ):
            edit.changes.append((_unix(step["old_string"]), _unix(step["new_string"])))
            edit.everywhere |= bool(step.get("replace_all"))
    return [edit]


def from_command(command: Command) -> list[Edit]:
    """What `echo`, `cat <<EOF`, `tee`, `touch` or `apply_patch` writes.

    Text that only running the command would tell is left out.
    """
    program, *arguments = command.words
    if program.rpartition("/")[2] in ("apply_patch", "applypatch"):
        return from_patch("\n".join(arguments) or command.input or "")
    paths = [command.output] if command.output else []
    if program in ("tee", "touch"):
        paths = [word for word in arguments if not word.startswith("-")]
    text = command.printed()
    appends = command.appends or (program == "tee" and "-a" in arguments)
    edits = []
    for path in paths:
        if text is None or appends:
            edits.append(Edit(path))
            edits[-1].changes = [("", text or "")]
        else:
            edits.append(Edit(path, text))
    return edits


def from_patch(patch: str) -> list[Edit]:
    """The edits in a patch.

    A deleted file is an edit to no content. A moved one is edited where it was, and touched where it goes.
    """
    edits = []
    for section in ("\n" + _unix(patch)).replace("\n*** End of File", "").split("\n*** ")[1:]:
        header, *lines = section.split("\n")
        action, _, path = (part.strip() for part in header.partition(":"))
        if action == "Add File":
            edits.append(Edit(path, _side(lines, "-"), creates=True))
        elif action == "Delete File":
            edits.append(Edit(path, ""))
            edits[-1].deletes = True
        elif action == "Update File":
            edits.append(Edit(path))
            edits[-1].changes = _hunks(lines)
        elif action == "Move to" and edits:
            edits[-1].changes = _hunks(lines)
            edits.append(Edit(path))
            edits[-1].changes = edits[-2].changes
    return edits


def _hunks(lines: list[str]) -> list[tuple[str, str]]:
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            hunks.append([])
        else:
            hunks[-1].append(line)
    return [(_side(hunk, "+"), _side(hunk, "-")) for hunk in hunks if hunk]


def _side(lines: list[str], left_out: str) -> str:
    return "".join(line[1:] + "\n" for line in lines if not line.startswith(left_out))


def _replaced_lines(text: str, old: str, new: str) -> str | None:
    """The text with a hunk applied line by line.

    Codex accepts a hunk whose lines differ from the file's in the spaces at their ends.
    """
    lines, wanted = text.split("\n"), old.removesuffix("\n").split("\n")
    trimmed = "\n" + "\n".join(map(str.strip, lines)) + "\n"
    found = trimmed.find("\n" + "\n".join(map(str.strip, wanted)) + "\n")
    if found < 0:
        return None
    start = trimmed.count("\n", 0, found)
    return "\n".join([*lines[:start], new.removesuffix("\n"), *lines[start + len(wanted) :]])


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n")
