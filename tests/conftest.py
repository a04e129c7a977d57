import pytest

from tests.rig.fixtures import claude, codex, copilot, copilot_gpt, gemini, opencode, opencode2  # noqa: F401
from tests.world import World

LOCKS = "SQLite locks up once webhook handlers run concurrently"


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fault suite and the fuzzers at full length")


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


@pytest.fixture
def bot(world):
    """A new bot, beside two older ones that chose postgres over sqlite."""
    for name in ("bot-alpha", "bot-beta"):
        world.record(world.project(name, "bot,python"), "persistence", "postgres", "--rejected", "sqlite", why=LOCKS)
    return world.project("gym-bot", "bot,python")
