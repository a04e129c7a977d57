"""A fixture for each real client. It lives in the `world` fixture's home."""

import json

import pytest

from tests.rig.client import COPILOT_WITH_GPT, Client, why_unavailable


def start(name, world, scratch):
    if reason := why_unavailable(name):
        pytest.skip(reason)
    client = Client(name, world.home, scratch)
    client.env["PRECEDENT_HOME"] = str(world.store)
    return client


@pytest.fixture
def claude(world, tmp_path_factory):
    return start("claude", world, tmp_path_factory.mktemp("claude"))


@pytest.fixture
def codex(world, tmp_path_factory):
    return start("codex", world, tmp_path_factory.mktemp("codex"))


@pytest.fixture
def copilot(world, tmp_path_factory):
    return start("copilot", world, tmp_path_factory.mktemp("copilot"))


@pytest.fixture
def gemini(world, tmp_path_factory):
    settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": False}}
    (world.home / ".gemini").mkdir()
    (world.home / ".gemini/settings.json").write_text(json.dumps(settings))
    return start("gemini", world, tmp_path_factory.mktemp("gemini"))


@pytest.fixture
def opencode(world, tmp_path_factory):
    return start("opencode", world, tmp_path_factory.mktemp("opencode"))


@pytest.fixture
def opencode2(world, tmp_path_factory):
    return start("opencode2", world, tmp_path_factory.mktemp("opencode2"))


@pytest.fixture
def copilot_gpt(copilot):
    copilot.env |= COPILOT_WITH_GPT
    return copilot
