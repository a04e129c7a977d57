"""The sections of a brief that come from the store: principles, regrets and what this project decided."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.brief.layout import Entry, Section
from precedent_cli.core.headlines import Headline, topic_labels
from precedent_cli.core.model import Principle, Regret
from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, principle_json, principle_line, regret_json
from precedent_cli.core.stances import BINDING, IN_FORCE
from precedent_cli.core.text import quote, some

if TYPE_CHECKING:
    from precedent_cli.project.view import View


MOST_OBSERVED = 20
MOST_ON_A_LINE = 3


def principles(view: View, only: Collection[str] | None = None) -> Section:
    def entry(principle: Principle) -> Entry:
        return principle_line(principle), lambda: principle_json(principle)

    found = view.principles()
    if only is not None:
        found = [principle for principle in found if principle["uid"] in only]
    return Section("principles", "principles", len(found), map(entry, found), rank=0, share=0.2)


def regrets(view: View, only: Collection[str] | None = None) -> Section:
    found = view.regrets()[::-1]
    regretted = set()
    for regret in found:
        for position in positions(regret, "regrets"):
            regretted.add((position.topic_key, position.option_key))
    if only is not None:
        found = [regret for regret in found if regret["uid"] in only]

    def entry(regret: Regret) -> Entry:
        row = f"{topic_labels(regret['topics'])}: not {some(regret['chose'], 3)}  {quote(regret['rationale'], 120)}"
        preferred = set()
        for position in positions(regret, "prefers"):
            if (position.topic_key, position.option_key) not in regretted:
                preferred.add(position.option)
        if preferred:
            row += f"  prefer {some(sorted(preferred), 3)}"
        return row, lambda: regret_json(regret)

    return Section("regrets", "regrets", len(found), map(entry, found), rank=1, share=0.15)


def headline_entry(view: View, headline: Headline, note: str = "") -> Entry:
    return headline.text + note, lambda: decision_json(view.listed_decision(headline.uid))


def here(view: View, headlines: list[Headline]) -> Section:
    return Decided(view, "here", "decided here", headlines, rank=5)


def inherited(view: View, above: list[list[Headline]]) -> Section:
    """`above` holds the headlines of each project that contains this one, nearest first."""
    lenders = []
    all_headlines = []
    for member, headlines in zip(view.lineage[1:], above, strict=True):
        all_headlines += headlines
        if any(headline.standing in IN_FORCE for headline in headlines):
            lenders.append(member.project["name"])
    return Decided(view, "inherited", f"inherited from {some(lenders)}", all_headlines, rank=4, share=0.25)


class Decided(Section):
    """The decisions in force among `headlines`, with one line a topic."""

    def __init__(
        self, view: View, name: str, heading: str, headlines: list[Headline], *, rank: int, share: float = 1.0
    ) -> None:
        self._view = view
        self._in_force = [headline for headline in headlines if headline.standing in IN_FORCE]
        self._lines = _one_line_a_topic(sorted(self._in_force, key=lambda headline: headline.weight, reverse=True))
        heading += f" ({len(self._in_force)})"
        for headline in self._in_force:
            if headline.uid in view.shared:
                folder = os.path.dirname(view.shared[headline.uid]["source"] or "")
                heading += f", with quotes from the repository's files in {quote(folder, 60)}"
                break
        entries = map(self._entry, self._lines)
        gists = map(self._gist, self._lines)
        total = len(self._lines)
        super().__init__(name, heading, total, entries, rank=rank, share=share, gist_heading=name, gists=gists)

    def _gist(self, on_topic: list[Headline]) -> str:
        """Nothing for a line that would mislead without its note."""
        dropped = self._view.lending().dropped
        for headline in on_topic:
            if not headline.choice or headline.standing not in BINDING or headline.uid in dropped:
                return ""
        return f"{on_topic[0].topic}: {' + '.join(headline.choice for headline in on_topic)}"

    def _entry(self, on_topic: list[Headline]) -> Entry:
        first, *others = on_topic
        parts = [first.text + _drop_note(self._view, first)]
        for headline in others:
            parts.append(headline.summary + _drop_note(self._view, headline))
        return "; ".join(parts), lambda: None  # `data` gives the JSON of all the lines at once

    def data(self) -> list[object]:
        """The decisions shown, in the order of `headlines`, whatever order the text has."""
        shown: set[Headline] = set()
        for on_topic in self._lines[: len(self.shown)]:
            shown.update(on_topic)
        return [_with_its_drop(self._view, headline) for headline in self._in_force if headline in shown]


def _drop_note(view: View, headline: Headline) -> str:
    drop = view.lending().dropped.get(headline.uid)
    if not drop:
        return ""
    note = f"  STALE? {quote(drop['package'], 60)} has left the manifests"
    if drop["successor"]:
        note += f", and {quote(drop['successor'], 60)} is there now"
    return f"{note}: see `maintain`"


def _with_its_drop(view: View, headline: Headline) -> dict[str, object]:
    shown: dict[str, object] = dict(decision_json(view.listed_decision(headline.uid)))
    if drop := view.lending().dropped.get(headline.uid):
        shown["dropped"] = {"package": drop["package"], "manifest": drop["manifest"], "successor": drop["successor"]}
    return shown


def _one_line_a_topic(headlines: list[Headline]) -> list[list[Headline]]:
    lines: list[list[Headline]] = []
    by_topic: dict[str, list[Headline]] = {}
    for headline in headlines:
        topic_key = headline.topic_keys[0] if headline.topic and headline.topic_keys else ""
        if topic_key in by_topic and len(by_topic[topic_key]) < MOST_ON_A_LINE:
            by_topic[topic_key].append(headline)
            continue
        lines.append([headline])
        if topic_key:
            by_topic[topic_key] = lines[-1]
    return lines


class Observed(Section):
    """All on one line, since each is only a name."""

    def __init__(self, view: View, headlines: list[Headline]) -> None:
        found = sorted(
            (headline for headline in headlines if headline.standing == "observed"),
            key=lambda headline: headline.summary.lower(),
        )
        entries = (headline_entry(view, headline) for headline in found[:MOST_OBSERVED])
        super().__init__("observed", f"in use, no reason recorded ({len(found)})", len(found), entries, rank=7)

    def text(self) -> str:
        return f"== {self.heading} ==\n  {', '.join(row for row, _ in self.shown)}"
