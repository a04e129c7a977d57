import pytest

from tests.machines import machines


@pytest.fixture
def machine(tmp_path):
    (one,) = machines(tmp_path, 1)
    one.decide("queue", "nats", "--rejected", "kafka", why="one small binary")
    return one


@pytest.fixture
def size(request):
    """Picks between a short run and a `--long` one."""
    return lambda short, long: long if request.config.getoption("--long") else short
