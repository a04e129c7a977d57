import json
import os

import pytest

from tests.hosts.support import PROMPT


@pytest.fixture(scope="session", autouse=True)
def clients_are_installed():
    """Skips before anything is set up."""
    if not os.environ.get("PRECEDENT_TEST_CLIENTS"):
        pytest.skip("PRECEDENT_TEST_CLIENTS does not name a folder where npm has installed the clients")


@pytest.fixture
def marketplace(world, published):
    """Lists the plugin by its git URL. From a folder, Claude Code would run the source and not its own copy."""
    (folder := world.root / "market/.claude-plugin").mkdir(parents=True)
    plugin = {"name": "precedent", "source": {"source": "url", "url": published.as_uri()}}
    (folder / "marketplace.json").write_text(json.dumps({"name": "ours", "owner": {"name": "t"}, "plugins": [plugin]}))
    return folder.parent


@pytest.fixture
def claude_with_plugin(claude, world, marketplace):
    claude.run(world.home, "plugin", "marketplace", "add", marketplace)
    claude.run(world.home, "plugin", "install", "precedent@ours")
    return claude


@pytest.fixture
def codex_with_plugin(codex, world, published):
    codex.run(world.home, "plugin", "marketplace", "add", published)
    codex.run(world.home, "plugin", "add", "precedent@precedent")
    return codex


@pytest.fixture
def bot(bot):
    (bot / "requirements.txt").write_text("httpx\n")
    return bot


@pytest.fixture
def warning(world, bot):
    """The reason why celery was rejected in a comparable project."""
    reason = "a broker is too much to run for one bot"
    world.record(world.home / "bot-alpha", "jobs", "apscheduler", "--rejected", "celery", why=reason)
    return reason


@pytest.fixture
def reopened(world, bot):
    """What the prompt hook has to say of PROMPT."""
    world.record(bot, "http client", "httpx", "--rejected", "aiohttp", why="one client for sync and async code")
    said = world.hook(bot, "user-prompt-submit", session="another", prompt=PROMPT)
    assert "one client for sync and async code" in said
    return said
