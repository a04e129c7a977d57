import pytest

from tests.world import World


@pytest.fixture
def app(world):
    project = world.project("app")
    world.git(project, "checkout", "-qb", "main")
    world.json(project, "init", "--shared")
    return project


@pytest.fixture
def mate(tmp_path):
    return World(tmp_path / "mate")
