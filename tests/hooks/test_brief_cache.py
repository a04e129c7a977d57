"""A brief that was kept ready is never stale."""

import shutil
from itertools import count

import pytest

from tests.world import ROOT


@pytest.fixture
def start(world, bot):
    sessions = count()

    def start():
        return world.hook(bot, "session-start", session=f"s{next(sessions)}")

    assert "persistence: postgres" in start()
    return start


def test_an_unchanged_store_is_not_opened(world, start):
    first = start()
    (graph,) = world.home.rglob("graph-*.db")
    graph.unlink()

    assert (start(), graph.exists(), world.faults()) == (first, False, "")


def test_a_write_in_another_project_shows(world, start):
    world.record(world.home / "bot-alpha", "queue", "nats")

    assert "queue: nats" in start()


def test_an_upgrade_in_place_shows_though_the_version_is_the_same(world, start):
    installed = world.root / "installed"
    shutil.copytree(ROOT / "precedent_cli", installed / "precedent_cli")
    world.env["PYTHONPATH"] = str(installed)
    assert "from comparable projects" in start()
    module = installed / "precedent_cli/brief/borrowed.py"

    module.write_text(module.read_text("utf-8").replace("from comparable projects", "in new words"), "utf-8")

    assert "in new words" in start()


def test_a_new_remote_shows(world, bot, start):
    world.git(bot, "remote", "set-url", "origin", "https://example.invalid/me/bot-alpha")

    assert "project: bot-alpha" in start()


def test_priors_and_shared_files_show_though_the_journal_is_the_same(world, bot, start):
    world.json(bot, "prior", "add", "--topic", "staging", "--title", "Wiped nightly", "--text", "At two.")
    assert "staging" in start()
    (bot / ".claude/priors/staging.md").unlink()
    (bot / "docs/adr").mkdir(parents=True)
    (bot / "docs/adr/.precedent-shared").write_text("")
    (bot / "docs/adr/0001-tabs.md").write_text("# Use tabs\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use tabs.\n")

    said = start()

    assert "Use tabs" in said and "staging" not in said


def test_a_project_that_is_off_stays_quiet(world, bot, start):
    world.json(bot, "off")

    assert (start(), start()) == ("", "")
