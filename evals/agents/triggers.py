"""Which skill fires on a sentence, for an agent that has only what its host shows it."""

import json
import random
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from evals.agents.scores import Score
from evals.agents.tasks import skill_list

TASK = """\
You are a coding agent at work in a user's repository.

{context}

Each numbered sentence below opens a separate conversation. For each, name the one skill that you would load first, or
`none`. Judge from this file alone: open no other file and run nothing.

{sentences}

Write one line a sentence, such as `7 none`, to {reply}
"""


class Sentence(NamedTuple):
    text: str
    skill: str
    split: str


def sentences() -> list[Sentence]:
    """Always in the same shuffled order, so that a line's place gives nothing away."""
    splits = tomllib.loads(Path(__file__).with_name("triggers.toml").read_text(encoding="utf-8"))
    found = [
        Sentence(text, skill, split)
        for split, skills in splits.items()
        for skill, kinds in skills.items()
        for texts in kinds.values()
        for text in texts
    ]
    random.Random(0).shuffle(found)
    return found


def prepare(folder: Path, skills: Path, orders: str) -> list[Path]:
    """One task as Claude Code and Cursor list skills, and one as Codex does: names alone, with the standing orders."""
    asked = sentences()
    numbered = "\n".join(f"{number}. {sentence.text}" for number, sentence in enumerate(asked, 1))
    contexts = {
        "descriptions": skill_list(skills, "- {name}: {description}"),
        "names": skill_list(skills, "- {name}") + f"\n\nA session-start hook printed:\n\n{orders}",
    }
    for arm, context in contexts.items():
        (folder / arm).mkdir(parents=True)
        task = TASK.format(context=context, sentences=numbered, reply=folder / arm / "reply.md")
        (folder / arm / "task.md").write_text(task, encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(asked), encoding="utf-8")
    return [folder / arm / "task.md" for arm in contexts]


def grade(folder: Path) -> list[Score]:
    asked = [Sentence(*row) for row in json.loads((folder / "key.json").read_text(encoding="utf-8"))]
    scores = []
    for reply in sorted(folder.glob("*/reply.md")):
        answers = dict(re.findall(r"^\W{0,4}(\d+)\W+([a-z-]+)", reply.read_text(encoding="utf-8-sig").lower(), re.M))
        for number, (text, skill, split) in enumerate(asked, 1):
            answer = answers.get(str(number), "no answer")
            label = f"wanted {skill}, got {answer}"
            scores.append(Score(f"triggers by {reply.parent.name}", split, text, label, answer == skill))
    return scores
