"""What is on record against a dependency. The guards and `audit` both ask here."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.text import line, quote
from precedent_cli.core.verdicts.judge import Judgment
from precedent_cli.core.verdicts.stances import BINDING
from precedent_cli.features import check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Verdict
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.core.verdicts.results import Finding
    from precedent_cli.core.verdicts.stances import Stance
    from precedent_cli.project.view import View

MOST_OBJECTIONS = 3
_FAR = 1000
_OBJECTING: tuple[Verdict, ...] = ("regret", "conflict")


def objections(view: View, name: str, kin: Kinship) -> list[Finding]:
    """The regrets, then the rejections from the nearest on, as `advice.finding` gives them."""
    keys = view.vocabulary.option_keys(name)
    said = [s for key in keys for s in view.stances("option", key) if names.closeness(s.option_key, key)]
    if not said:
        return []
    chosen = [s for s in said if s.role == "chose" and s.standing in BINDING and s.project in kin.depths]
    findings = view.judge(name, None, kin).findings
    standing: dict[Verdict, list[Stance]] = {
        kind: [
            stance
            for stance in findings.get(kind, [])
            if _is_about(stance, keys) and not any(_clears(choice, stance, kin) for choice in chosen)
        ]
        for kind in _OBJECTING
    }
    ranked = check.ranked_stances(Judgment("conflict", standing, set()), kin)
    return [check.finding(view, kind, stance, kin) for kind, stance in ranked[:MOST_OBJECTIONS]]


def _package(key: str) -> str:
    return names.parts(key)[1]


def _is_about(stance: Stance, keys: set[str]) -> bool:
    """Turning down mongoose says nothing against the mongodb package, or the mongo image."""
    return not _package(stance.option_key) or _package(stance.option_key) in map(_package, keys)


def _clears(choice: Stance, objection: Stance, kin: Kinship) -> bool:
    """Choosing postgres does not excuse a client of it that was turned down by name."""
    as_particular = bool(_package(choice.option_key)) or not _package(objection.option_key)
    return as_particular and kin.depths[choice.project] <= kin.depths.get(objection.project, _FAR)


def in_a_sentence(name: str, found: Finding) -> str:
    """`celery was rejected for queue in shop, which chose rq: "the reason"`."""
    option = line(found["option"], 80)
    subject = line(name, 80) + ("" if option.casefold() == name.casefold() else f" ({option})")
    topic = f" for {line(found['topic'], 80)}" if found["topic"] else ""
    where = "this project" if found["where"] == "here" else line(found["project"], 80)
    verb = f"is regretted{topic}" if found["kind"] == "regret" else f"was rejected{topic} in {where}"
    instead = f", in favour of {line(', '.join(found['instead']), 80)}" if found["instead"] else ""
    reason = quote(found["reason"]) if found["reason"] else "no reason was recorded"
    return f"{subject} {verb}{instead}: {reason}"
