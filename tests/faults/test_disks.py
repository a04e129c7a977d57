"""A disk that is full, and one that may only be read."""

import os
import subprocess
import sys

import pytest

from tests.faults.checks import assert_nothing_is_lost, brief_after_every_hook, record_words
from tests.machines import machines

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")

# Linux's PR_CAPBSET_DROP, of CAP_DAC_OVERRIDE.
GIVE_UP_OVERRIDING_MODES = "import ctypes; assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0"


def restricted(cli, setup):
    """The CLI, started by a Python that first runs `setup` on itself."""
    return [sys.executable, "-c", f"import os, resource, sys; {setup}; os.execv(sys.argv[1], sys.argv[1:])", *cli]


def with_room_for(cli, most_bytes):
    """No file can grow past the size. A write then fails partway, as on a full disk, with no need to mount one."""
    return restricted([cli[0], "-B", *cli[1:]], f"resource.setrlimit(resource.RLIMIT_FSIZE, ({most_bytes},) * 2)")


def test_a_full_disk_refuses_a_write_whole_and_still_answers(machine, size):
    cli, acknowledged = machine.cli, {"nats"}
    for room in size((0, 100, 20_000), (0, 1, 100, 2000, *range(4000, 200_000, 8000))):
        most_bytes = room and len(machine.journal()) + room
        machine.cli = with_room_for(cli, most_bytes)
        words = record_words(f"opt{room}x", padding=3000)
        if room < 3000:
            assert "free some disk space" in machine.refused(machine.app, *words)
        else:  # the journal has room, and the graph may have none
            machine.json(machine.app, *words)
            acknowledged.add(f"opt{room}x")
        assert machine.chosen() == acknowledged
        assert brief_after_every_hook(machine)
        machine.cli = cli
        assert machine.chosen() == acknowledged

    assert_nothing_is_lost(machine, acknowledged)


def test_a_purge_on_a_full_disk_damages_nothing(machine):
    secret, cli = machine.decide("auth", "oidc"), machine.cli
    machine.cli = with_room_for(cli, 10)

    machine.refused(machine.app, "purge", secret, "--yes")

    machine.cli = cli
    assert_nothing_is_lost(machine, {"nats", "oidc"})


@pytest.fixture
def guest(tmp_path):
    """A machine whose commands are bound by file modes, even where they run as root."""
    (one,) = machines(tmp_path, 1)
    if os.geteuid() == 0:
        one.cli = restricted(one.cli, GIVE_UP_OVERRIDING_MODES)
    yield one
    subprocess.run(["chmod", "-R", "u+w", tmp_path], check=True)


@pytest.mark.parametrize("closed", [["store"], ["store", "home"]])
def test_a_read_only_store_is_read_and_a_write_names_the_cause(guest, closed):
    guest.decide("queue", "nats", "--rejected", "kafka")
    subprocess.run(["chmod", "-R", "a-w", *closed], cwd=guest.root, check=True)

    assert guest.verdict(guest.app, "queue", "kafka") == "conflict"
    assert "queue: nats" in brief_after_every_hook(guest)
    assert "cannot be written" in guest.refused(guest.app, *record_words("valkey"))


def test_a_read_only_cache_costs_no_write(guest):
    guest.decide("queue", "nats")
    subprocess.run(["chmod", "-R", "a-w", guest.home], check=True)

    guest.decide("cache", "valkey")

    assert guest.chosen() == {"nats", "valkey"}
    assert "cache: valkey" in brief_after_every_hook(guest)
