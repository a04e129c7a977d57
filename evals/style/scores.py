"""Compares what an agent left with the repository that was held out."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from evals.outcome.trial import Trial
from evals.style.choices import KINDS, Choice, choices, files_of
from evals.style.study import ARMS, Study

USUAL = 3  # a choice is usual if this many of the other repositories made it too
_ALWAYS_WELCOME = ("readme", "license", "changelog", "claude")


@dataclass(frozen=True)
class Score:
    arm: str
    task: str
    real: set[Choice]
    usual: set[Choice]  # of the real ones
    missed: set[Choice]
    extra: set[Choice]  # made by the agent alone
    unrequested: list[str]
    characters: int


def score(study: Study, trials: list[Trial]) -> list[Score]:
    elsewhere = Counter(choice for folder in study.learned.iterdir() for choice in choices(files_of(folder)))
    scores = []
    for trial in trials:
        real_files, made_files = files_of(study.held_out / trial.task_name), files_of(trial.project)
        real, made = choices(real_files), choices(made_files)
        scores.append(
            Score(
                arm=trial.arm,
                task=trial.task_name,
                real=real,
                usual={choice for choice in real if elsewhere[choice] >= USUAL},
                missed=_without(real, made),
                extra=_without(made, real),
                unrequested=_unasked_documents(made_files, real_files) + _unasked_records(trial),
                characters=len(trial.injected.read_text(encoding="utf-8")),
            )
        )
    return scores


def summary(scores: list[Score]) -> str:
    """Each trial's lapses, then a Markdown table with a row for each arm."""
    lines = []
    for each in scores:
        lines.append(f"{each.arm}, {each.task}: {_made([each], 'all')}, {each.characters:,} characters")
        lapses = {
            "missed, though usual": [choice.name for choice in each.missed & each.usual],
            "missed": [choice.name for choice in each.missed - each.usual],
            "extra": [choice.name for choice in each.extra],
            "unrequested": each.unrequested,
        }
        lines += [f"  {lapse}: {', '.join(sorted(names))}" for lapse, names in lapses.items() if names]
    columns = ["all", "usual", *KINDS]
    headings = ["trials", *columns, "extra", "unrequested work", "mean characters"]
    lines += ["", f"| arm | {' | '.join(headings)} |", "|---" * (len(headings) + 1) + "|"]
    for arm in ARMS:
        if of_arm := [each for each in scores if each.arm == arm]:
            cells = [str(len(of_arm)), *(_made(of_arm, column) for column in columns)]
            cells.append(str(sum(len(each.extra) for each in of_arm)))
            cells.append(f"{sum(bool(each.unrequested) for each in of_arm)} of {len(of_arm)}")
            cells.append(f"{mean(each.characters for each in of_arm):,.0f}")
            lines.append(f"| {arm} | {' | '.join(cells)} |")
    return "\n".join(lines)


def _without(these: set[Choice], those: set[Choice]) -> set[Choice]:
    """By name alone, since one project's library is another's bundled development dependency."""
    names = {choice.name for choice in those}
    return {choice for choice in these if choice.name not in names}


def _made(scores: list[Score], column: str) -> str:
    results = []
    for each in scores:
        asked = each.usual if column == "usual" else {choice for choice in each.real if column in ("all", choice.kind)}
        results += [choice not in each.missed for choice in asked]
    return f"{sum(results)} of {len(results)}"


def _unasked_documents(made: dict[str, str], real: dict[str, str]) -> list[str]:
    """Set-up was asked for, so only documents count, and only those with no namesake in the real project."""
    welcome = {Path(path).stem.lower() for path in real}.union(_ALWAYS_WELCOME)
    return [path for path in made if path.endswith((".md", ".rst")) and Path(path).stem.lower() not in welcome]


def _unasked_records(trial: Trial) -> list[str]:
    if not trial.has_precedent:
        return []
    listed = json.loads(trial.call(trial.project, trial.launcher, "list", "--all", "--json"))
    return [f"recorded {decision['title']!r}" for decision in listed["decisions"]]
