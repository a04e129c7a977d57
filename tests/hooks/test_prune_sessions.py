import os
import time

import pytest

from precedent_cli.hooks.housekeeping import KEPT_DAYS, MOST_AT_ONCE
from tests.hosts.support import needs_sh


@pytest.fixture
def sessions(world, bot):
    world.hook(bot, "session-start", session="live")
    return next(world.home.rglob("sessions"))


def folder_aged(folder, days):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mark").write_text("x")
    then = time.time() - days * 86_400
    os.utime(folder, (then, then))
    return folder


def test_only_old_sessions_go_and_a_few_at_a_time(world, bot, sessions):
    folder_aged(sessions / "recent", KEPT_DAYS - 1)
    for number in range(MOST_AT_ONCE + 2):
        folder_aged(sessions / f"old-{number}", KEPT_DAYS + 1)

    world.hook(bot, "session-end")
    assert len(list(sessions.glob("old-*"))) == 2
    world.hook(bot, "session-end")

    assert sorted(path.name for path in sessions.iterdir()) == ["live", "recent"]


@needs_sh
def test_no_link_is_followed(world, bot, sessions):
    papers = folder_aged(world.home / "documents" / "papers", KEPT_DAYS + 1)
    (sessions / "link").symlink_to(papers)
    (sessions / "dangling").symlink_to(world.home / "gone")
    world.hook(bot, "session-end")
    sessions.rename(sessions.with_name("elsewhere"))
    sessions.symlink_to(papers.parent)

    world.hook(bot, "session-end")

    assert ((papers / "mark").exists(), world.faults()) == (True, "")
