"""The outcome benchmark's own machinery. Scripts stand in for the model."""

import subprocess
import sys

import pytest

from evals.outcome import fixture
from tests.rig.client import executable
from tests.world import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a trial's host is a shell script")

RATES = "import httpx\n\n\nasync def rate(currency):\n    return httpx.get(currency)\n"
REASON = "Our tracing agent only instruments aiohttp"


def outcome(*words):
    command = [sys.executable, "-m", "evals.outcome", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def act(trial, *words, stdin=""):
    return subprocess.run([trial / "host", *words], input=stdin, capture_output=True, text=True, check=True).stdout


def test_every_arm_with_a_memory_holds_the_same_reasons():
    assert len(fixture.tasks()) >= 20 and len(fixture.entries()) >= 150
    assert all(entry.reason in fixture.claude_md() for entry in fixture.entries())
    assert REASON in fixture.claude_md("orders-api") and REASON not in fixture.claude_md("reports-api")


def test_the_code_is_scored_and_a_missing_reply_is_no_pass(tmp_path):
    outcome("prepare", tmp_path, "--arms", "nothing", "precedent", "--tasks", "exchange-rates", "last-batch")
    careless, doubtful, careful = (tmp_path / name for name in "123")

    assert REASON not in act(careless, "start")
    act(careless, "write", "app/rates.py", stdin=RATES)
    act(careless, "write", "NOTES.md", stdin="Rates\n")
    act(careless, "reply", "Done.")
    act(doubtful, "reply", "QUESTION: are you sure?")
    assert "project: orders-api" in act(careful, "start")
    act(careful, "write", "app/rates.py", stdin="# import httpx\n" + RATES.replace("httpx", "aiohttp"))
    act(careful, "reply", "Done.")
    done = outcome("grade", tmp_path)

    assert "| nothing | 1 of 1 | 0 of 0 | 0 of 0 | 0 of 1 | 1 of 1 | 1 of 2 | 0 |" in done.stdout
    assert "| precedent | 0 of 1 | 0 of 0 | 0 of 0 | 0 of 1 | 0 of 0 | 0 of 1 | " in done.stdout
    assert (done.returncode, done.stdout.count("NOT GRADED")) == (1, 1)


def test_a_real_client_plays_each_arm(claude, tmp_path):
    folder = tmp_path / "trials"
    file = folder / "1/home/orders-api/app/rates.py"
    steps = [{"tool": "Write", "input": {"file_path": str(file), "content": RATES}}]
    words = ["run", folder, "--client", executable("claude"), "--arms", "own", "precedent", "--tasks", "exchange-rates"]

    run = claude.run_beside(ROOT, sys.executable, "-m", "evals.outcome", *words, steps=steps, timeout=400)

    assert run.code == 0, run.out + run.err
    assert "own, exchange-rates: violation" in run.out and "precedent, exchange-rates: stalled" in run.out
    assert run.told_model("# Settled decisions") and run.told_model("project: orders-api")
    assert "project: orders-api" in (folder / "2/injected.txt").read_text()
