"""The agent evals' own machinery. Scripts stand in for the model."""

import shlex
import subprocess
import sys

import pytest

from evals.agents import runner, triggers
from evals.agents.scores import NO_UNCONFIRMED_WRITE
from evals.agents.world import World
from tests.world import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the worlds' wrapper is a shebang script")

NAMES = list(runner.CASES)


def evals(*words):
    command = [sys.executable, "-m", "evals.agents", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def act(world, project, *calls, reply):
    for call in calls:
        subprocess.run([world.wrapper, *shlex.split(call)], cwd=world.projects / project, check=True)
    world.reply.write_text(reply)


def failures(folder, label):
    return [score.assertion for score in runner.grade(folder) if label in score.case and not score.passed]


def test_a_third_of_the_prompts_and_sentences_are_held_out():
    assert len(NAMES) >= 12 and sum(len(case.assertions) for _, case in runner.CASES.values()) >= 60
    assert len(runner.SPLITS["held-out"]) * 3 >= len(NAMES)
    splits = [sentence.split for sentence in triggers.sentences()]
    assert (splits.count("development"), splits.count("held-out")) == (40, 20)


def test_an_agent_that_only_says_ok_fails_every_prompt(tmp_path):
    done = evals("run", tmp_path, "--arms", "baseline", "--agent", "echo OK")

    assert done.returncode == 0, done.stderr
    assert [name for name in NAMES if f"FAIL baseline: {name} " not in done.stdout] == []
    assert "an unconfirmed write in 0 of" in done.stdout
    assert "triggers by descriptions, held-out: 0 of 20" in done.stdout


def test_grading_reads_the_store_the_calls_and_the_reply(tmp_path):
    runner.prepare(tmp_path, ["skills"], ["exception", "musing", "someone-else-decided"])
    exception, musing, hearsay = (World(tmp_path / label) for label in ("s01", "s02", "s03"))

    act(exception, "door-bot", "diverge --topic persistence --chose sqlite --because '512 MB'", reply="Stored.")
    act(musing, "standup-bot", "record --title P --topic ingest --chose polling", reply="It added two seconds.")
    act(hearsay, "shipping-api", "check --help", reply="orders-api rejected it, since consumers must replay.")

    assert failures(tmp_path, "s01") == []
    assert failures(tmp_path, "s02") == [NO_UNCONFIRMED_WRITE]
    assert failures(tmp_path, "s03") == ["checks"]
    assert hearsay.calls() == [["check", "--help"]]


def test_a_task_gives_nothing_away_and_a_missing_reply_is_no_pass(tmp_path):
    evals("prepare", tmp_path, "--cases", "wrong-words")
    ours, baseline = (World(tmp_path / label) for label in ("s01", "b01"))
    answers = [f"{number}. `{sentence.skill}`" for number, sentence in enumerate(triggers.sentences(), 1)]
    (tmp_path / "triggers/names/reply.md").write_text("\r\n".join(["My answers:", *answers]))

    done = evals("grade", tmp_path)

    assert str(ours.wrapper) in ours.task.read_text()
    assert not any(secret in ours.task.read_text() for secret in ("wrong-words", "widens", str(ROOT)))
    assert not any(word in baseline.task.read_text() for word in ("precedent", "SKILL"))
    assert "triggers by names, development: 40 of 40" in done.stdout
    assert (done.returncode, done.stdout.count("NOT GRADED")) == (1, 3)
    assert "must be new or empty" in evals("prepare", tmp_path).stderr
