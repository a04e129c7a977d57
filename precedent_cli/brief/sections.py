"""The sections of a brief that come from the store: principles, regrets and what this project decided."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.brief.layout import Entry, Section, fixed_entry
from precedent_cli.core.headlines import Headline, topic_labels
from precedent_cli.core.model import Principle, Regret
from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, principle_json, principle_line, regret_json
from precedent_cli.core.stances import IN_FORCE
from precedent_cli.core.text import quote, some

if TYPE_CHECKING:
    from precedent_cli.project.view import View


MOST_OBSERVED = 20
MOST_ON_A_LINE = 3


def principles(view: View, only: Collection[str] | None = None) -> Section:
    def entry(principle: Principle) -> Entry:
        return fixed_entry(principle_line(principle), principle_json(principle))

    found = view.principles()
    if only is not None:
        found = [principle for principle in found if principle["uid"] in only]
    return Section("principles", "principles", len(found), map(entry, found), rank=0, share=0.2)


def regrets(view: View, only: Collection[str] | None = None) -> Section:
    found = [regret for regret in reversed(view.regrets()) if regret["chose"]]  # a bare one may name nothing
    regretted = set()
    for regret in found:
        for position in positions(regret, "regrets"):
            regretted.add((position.topic_key, position.option_key))
    if only is not None:
        found = [regret for regret in found if regret["uid"] in only]

    def entry(regret: Regret) -> Entry:
        row = f"{topic_labels(regret['topics'])}: not {some(regret['chose'], 3)}".removeprefix(": ")
        if regret["rationale"]:
            row += f"  {quote(regret['rationale'], 120)}"
        preferred = set()
        for position in positions(regret, "prefers"):
            if position.option and (position.topic_key, position.option_key) not in regretted:
                preferred.add(position.option)
        if preferred:
            row += f"  prefer {some(sorted(preferred), 3)}"
        return fixed_entry(row, regret_json(regret))

    return Section("regrets", "regrets", len(found), map(entry, found), rank=1, share=0.15)


def here(view: View, headlines: list[Headline]) -> Section:
    return _decided(view, "here", "decided here", headlines, rank=5)


def inherited(view: View, above: list[list[Headline]]) -> Section:
    """`above` holds the headlines of each project that contains this one, nearest first."""
    lenders = []
    all_headlines = []
    for member, headlines in zip(view.lineage[1:], above, strict=True):
        all_headlines += headlines
        if any(headline.standing in IN_FORCE for headline in headlines):
            lenders.append(member.project["name"])
    return _decided(view, "inherited", f"inherited from {some(lenders)}", all_headlines, rank=4, share=0.25)


def _decided(view: View, name: str, heading: str, headlines: list[Headline], *, rank: int, share: float = 1) -> Section:
    """The decisions in force among `headlines`, with one line a topic. When they were stored decides nothing."""
    in_force = [headline for headline in headlines if headline.standing in IN_FORCE]
    in_force.sort(key=lambda headline: (-int(headline.weight), headline.topic, headline.title, headline.rule))
    lines = _one_line_a_topic(in_force)
    heading += f" ({len(in_force)})"
    if sources := [view.shared[headline.uid]["source"] for headline in in_force if headline.uid in view.shared]:
        heading += f", with quotes from the repository's files in {quote(os.path.dirname(sources[0] or ''), 60)}"
    entries = (headline_entry(view, on_topic) for on_topic in lines)
    section = Section(name, heading, len(lines), entries, rank=rank, share=share)
    section.data_order = {headline.uid: place for place, headline in enumerate(headlines)}
    return section


def headline_entry(view: View, on_topic: list[Headline], note: str = "") -> Entry:
    """One line for the decisions on a topic."""
    first = on_topic[0]
    notes = [_drop_note(view, headline) + note for headline in on_topic]
    forms = []
    for alike in zip(*(headline.forms() for headline in on_topic), strict=True):
        text = "; ".join(form + its_note for form, its_note in zip(alike, notes, strict=True))
        forms.append(f"{first.topic}: {text}" if first.topic else text)

    def data() -> list[object]:
        return [_with_its_drop(view, headline) for headline in on_topic]

    return Entry(forms, data, is_in_the_repository=first.is_in_the_repository)


def observed(view: View, headlines: list[Headline]) -> Section:
    """All on one line, since each is only a name."""

    def entry(headline: Headline) -> Entry:
        return Entry([headline.short], lambda: [decision_json(view.listed_decision(headline.uid))])

    found = [headline for headline in headlines if headline.standing == "observed"]
    found.sort(key=lambda headline: headline.short.lower())
    heading = f"in use, no reason recorded ({len(found)})"
    return Section("observed", heading, len(found), map(entry, found[:MOST_OBSERVED]), rank=7, separator=", ")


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
