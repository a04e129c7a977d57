"""The style benchmark's own machinery. Scripts stand in for the model."""

import json
import subprocess
import sys

import pytest

from tests.evals.test_outcome import act
from tests.world import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a trial's host is a shell script")

TASKS = 'names = ["octocat"]\n[held-out]\nzebra = "It is a Python command."\n'
RULES = "OctoCat says: keep commands small, as in zebra.\n"


def style(*words):
    command = [sys.executable, "-m", "evals.style", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def manifest(*libraries):
    return f'[project]\nname = "tool"\ndependencies = {list(libraries)}\n'


def make_repository(folder, *libraries):
    folder.mkdir(parents=True)
    (folder / "pyproject.toml").write_text(manifest(*libraries))
    (folder / "AGENTS.md").write_text(RULES)
    git = ["git", "-c", "user.name=Octocat", "-c", "user.email=octocat@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start, by octocat"]):
        subprocess.run([*git, *words], cwd=folder, check=True)


def test_the_held_out_choices_are_scored_and_no_name_reaches_an_agent(tmp_path):
    for name in "abc":
        make_repository(tmp_path / "code" / name, "click")
    make_repository(tmp_path / "code/zebra", "click", "httpx")
    (tmp_path / "tasks.toml").write_text(TASKS)
    study = tmp_path / "study"
    style("set-up", study, "--repositories", tmp_path / "code", "--tasks", tmp_path / "tasks.toml")

    assert "the reader has not finished" in style("prepare", study).stderr
    reading = [study / "reading/reader/precedent", "analyze", "--everywhere", "--json"]
    packet = json.loads(subprocess.run(reading, capture_output=True, check=True).stdout)
    style("prepare", study, "--arms", "rules", "scan")
    pasted, scanned = study / "round-1/1", study / "round-1/2"
    seen = [json.dumps(packet["sources"]), act(pasted, "start"), act(scanned, "start")]
    assert seen[1].count("keep commands small") == 1 and "click" in seen[2]
    assert [word for word in ("octocat", "zebra", "httpx") if word in "".join(seen).lower()] == []

    act(pasted, "write", "pyproject.toml", stdin=manifest("typer"))
    act(pasted, "write", "NOTES.md", stdin="Notes\n")
    act(pasted, "reply", "Done.")
    assert style("grade", study).returncode == 1
    act(scanned, "write", "pyproject.toml", stdin=manifest("Click>=8"))
    act(scanned, "reply", "Done.")
    table = style("grade", study).stdout

    assert "| rules | 1 | 0 of 2 | 0 of 1 | 0 of 2 | 0 of 0 | 0 of 0 | 0 of 0 | 0 of 0 | 1 | 1 of 1 |" in table
    assert "| scan | 1 | 1 of 2 | 1 of 1 | 1 of 2 | 0 of 0 | 0 of 0 | 0 of 0 | 0 of 0 | 0 | 0 of 1 |" in table
