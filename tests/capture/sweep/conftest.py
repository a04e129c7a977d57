import pytest

from tests.capture.sweep.talk import StandIn


@pytest.fixture
def model(world):
    return StandIn(world)


@pytest.fixture
def app(world, model):
    """A project on a machine where the sweep is on."""
    project = world.project("app")
    world.json(project, "sweep", "--enable")
    return project
