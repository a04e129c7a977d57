import json
import subprocess
import sys

from tests.capture.sweep.talk import answer, claim
from tests.world import ROOT


def score(world, *words):
    command = [sys.executable, ROOT / "evals/sweep/score.py", *words]
    return subprocess.run(command, env=world.env, capture_output=True, encoding="utf-8")


def test_the_scorer_tells_right_wrong_and_unfounded_drafts_apart(world):
    assert score(world, "--write-inputs", world.root).returncode == 0
    for path in world.root.glob("*.txt"):
        path.with_suffix(".json").write_text(json.dumps(answer()))
    for name, chose, quote in (("01", "Procrastinate", "Go with procrastinate."), ("08", "Recharts", "Use Recharts.")):
        founded = claim(chose=[chose], rejected=[], evidence=quote)
        (world.root / f"{name}.json").write_text(json.dumps(answer(founded, claim())))

    done = score(world, "--answers", world.root)

    assert done.returncode == 1
    assert done.stdout.count("dropped by the checks") == 2
    assert done.stdout.endswith("drafts right: 1 of 2; decisions found: 1 of 13; unanswered: 0\n")
