import os
import re
import shutil
import subprocess

import pytest

from tests.rig.fixtures import claude, codex, copilot, copilot_gpt, gemini, opencode, opencode2  # noqa: F401
from tests.world import World

LOCKS = "SQLite locks up once webhook handlers run concurrently"


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fault suite and the fuzzers at full length")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips, as where every tool is installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


@pytest.fixture
def reftable(world):
    """New repositories keep their refs in a reftable, by the first git on the PATH that can."""
    for folder in os.get_exec_path():
        git = shutil.which("git", path=folder)
        version = re.findall(r"\d+", subprocess.check_output([git, "--version"], text=True)) if git else []
        if tuple(map(int, version)) >= (2, 45):
            world.env |= {"PATH": folder + os.pathsep + world.env["PATH"], "GIT_DEFAULT_REF_FORMAT": "reftable"}
            return
    pytest.skip("needs git 2.45")


@pytest.fixture
def bot(world):
    """A new bot, beside two older ones that chose postgres over sqlite."""
    for name in ("bot-alpha", "bot-beta"):
        world.record(world.project(name, "bot,python"), "persistence", "postgres", "--rejected", "sqlite", why=LOCKS)
    return world.project("gym-bot", "bot,python")
