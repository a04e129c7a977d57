"""Finds a record by the id that a user typed, or by the start of one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import quote, some_phrases
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.store.graph import Graph


class Records(Protocol):
    """What this module needs of a `View`."""

    graph: Graph
    depths: dict[str, int]
    shared: dict[str, Decision]

    def decision(self, uid: str) -> Decision | None: ...


def find_entry(view: Records, text: str, others: list[Any]) -> Any:
    """The one decision, or entry of `others`, that `text` names. Raises UserError if there is none, or several."""
    wanted = text.strip()
    exact = view.decision(wanted)
    if exact and exact["uid"] == wanted:
        return exact
    for entry in others:
        if entry["uid"] == wanted:
            return entry
    by_uid = {}
    for entry in _entries_with_id(view, wanted, [*view.shared.values(), *others]):
        by_uid[entry["uid"]] = view.decision(entry["uid"]) or entry
    matches = list(by_uid.values())
    if not matches:
        raise UserError(f"no decision has the id {quote(text, 60)}", fix="`list --all --everywhere` shows the ids")
    if len(matches) > 1:
        choices = []
        for entry in matches:
            choices.append(f"{entry['uid']} ({project_name(entry.get('project') or 'everywhere')})")
        raise UserError(f"the id {quote(text, 60)} fits several records", fix=f"use one of {some_phrases(choices)}")
    return matches[0]


def _entries_with_id(view: Records, wanted: str, unstored: list[Any]) -> list[Any]:
    """The entries with this id, or failing any, those whose id starts with it."""
    folded = wanted.casefold()
    found = _known_as(view, folded, queries.decisions_with_id(view.graph, wanted))
    found += [entry for entry in unstored if entry["id"].casefold() == folded]
    if found or not wanted:
        own = [entry for entry in found if entry.get("project") in view.depths]
        return own or found  # imported ids repeat from one repository to the next
    found = _known_as(view, folded, queries.decisions_with_prefix(view.graph, wanted))
    return found + [entry for entry in unstored if entry["id"].casefold().startswith(folded)]


def _known_as(view: Records, start: str, stored: list[Decision]) -> list[Decision]:
    """Those that the reader knows by such an id. Another owner's typed ids are held back, and so match nothing."""
    shown = filter(None, (view.decision(decision["uid"]) for decision in stored))
    return [decision for decision in shown if decision["id"].casefold().startswith(start)]
