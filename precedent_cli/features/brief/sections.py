"""The sections of a brief that come from the store."""

from __future__ import annotations

from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, principle_json, principle_line, regret_json
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, quote, some
from precedent_cli.core.verdicts import norms
from precedent_cli.core.verdicts.stances import BINDING, IN_FORCE
from precedent_cli.features.brief.layout import Section
from precedent_cli.store import queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from precedent_cli.core.model import Principle, Regret
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.core.verdicts.stances import Card
    from precedent_cli.features.brief.layout import Entry
    from precedent_cli.project.view import View

MOST_OBSERVED = 20


def principles(view: View, only: Collection[str] | None = None) -> Section:
    def entry(principle: Principle) -> Entry:
        return principle_line(principle), lambda: principle_json(principle)

    found = [principle for principle in view.principles() if only is None or principle["uid"] in only]
    return Section("principles", "principles", len(found), map(entry, found), rank=0, share=0.3)


def regrets(view: View, only: Collection[str] | None = None) -> Section:
    found = view.regrets()[::-1]
    regretted = {(p.topic_key, p.option_key) for regret in found for p in positions(regret, "regrets")}
    found = [regret for regret in found if only is None or regret["uid"] in only]

    def entry(regret: Regret) -> Entry:
        row = f"{some(regret['topics'], 3)}: not {some(regret['chose'], 3)}  {quote(regret['rationale'], 160)}"
        preferred = [p.option for p in positions(regret, "prefers") if (p.topic_key, p.option_key) not in regretted]
        return row + (f"  prefer {some(sorted(set(preferred)), 3)}" if preferred else ""), lambda: regret_json(regret)

    return Section("regrets", "regrets", len(found), map(entry, found), rank=1, share=0.25)


def card_entry(view: View, card: Card, note: str = "") -> Entry:
    if card.uid in view.shared:
        note += f"  from {line(view.shared[card.uid]['source'], 100)}"
    return card.summary + note, lambda: decision_json(view.listed_decision(card.uid))


def here(view: View, cards: list[Card]) -> Section:
    found = [card for card in cards if card.standing in IN_FORCE]
    entries = (card_entry(view, card) for card in found)
    return Section("here", f"decided here ({len(found)})", len(found), entries, rank=2)


def inherited(view: View, above: list[list[Card]]) -> Section:
    found = [(card, depth) for depth, cards in enumerate(above, 1) for card in cards if card.standing in IN_FORCE]
    lenders = [view.lineage[depth].project["name"] for depth in dict.fromkeys(depth for _, depth in found)]
    entries = (card_entry(view, card) for card, _ in found)
    return Section("inherited", f"inherited from {some(lenders)} ({len(found)})", len(found), entries, rank=3)


class Observed(Section):
    """All on one line, since each is only a name."""

    def __init__(self, view: View, cards: list[Card]) -> None:
        found = sorted((card for card in cards if card.standing == "observed"), key=lambda card: card.summary.lower())
        entries = (card_entry(view, card) for card in found[:MOST_OBSERVED])
        super().__init__("observed", f"in use, no reason recorded ({len(found)})", len(found), entries, rank=6)

    def text(self) -> str:
        return f"== {self.heading} ==\n  {', '.join(row for row, _ in self.shown)}"


def open_norms(view: View, kin: Kinship, cards: list[Card]) -> list[norms.Norm]:
    """What comparable projects chose on the topics that none of `cards` settles."""
    settled = {key for card in cards if card.standing in BINDING for key in card.topic_keys}
    tag_keys = view.project["tag_keys"] if kin.comparable else []
    return norms.open_here(queries.lent(view.graph, tag_keys), settled, kin, view.may_lend)


def norm_names(view: View, norm: norms.Norm) -> tuple[str, str]:
    """Its topic and option, as first written."""

    def spelling(label: str, named: list[tuple[str, str]]) -> str:
        written = {name for _, name in named}
        first = len(written) > 1 and queries.first_spelling(view.graph, label, {key for key, _ in named})
        return first or min(written)

    topics = [(pick.topic_key, pick.topic) for pick in norm.picks]
    options = [(pick.option_key, pick.option) for pick in norm.picks]
    return spelling("Topic", topics), spelling("Option", options)


def precedent(view: View, kin: Kinship, cards: list[Card]) -> Section:
    def entry(norm: norms.Norm) -> Entry:
        (topic, option), count = norm_names(view, norm), len(norm.projects)
        nearest = [line(project_name(key), 40) for key in kin.nearest_first(norm.projects)[:4]]
        listed = ",".join(nearest if count <= 4 else [*nearest[:3], f"+{count - 3}"])
        tags = kin.matched_tags(norm.projects)
        row = f"{line(topic, 60)}: {line(option, 80)}   [{count}x: {listed}]   via {some(tags)}"
        return (
            row,
            lambda: (
                {"topic": topic, "option": option}
                | {
                    "projects": sorted(map(project_name, norm.projects)),
                    "matched_tags": tags,
                }
            ),
        )

    found = open_norms(view, kin, cards)
    return Section("precedent", "precedent from comparable projects", len(found), map(entry, found), rank=5)
