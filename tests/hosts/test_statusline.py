import json

import pytest

from tests.hosts.support import needs_sh, start


def test_the_badge_counts_what_is_in_force_and_what_awaits_review(world, bot):
    assert world.text(bot, "statusline") == "[PRECEDENT]\n"
    world.record(bot, "ingest", "webhook")
    world.record(bot, "queue", "redis", "--status", "proposed")

    assert world.text(bot, "statusline") == "[PRECEDENT] 1 decided, 1 to review\n"


def test_the_badge_says_when_precedent_is_off(world, bot):
    world.json(bot, "off")

    assert world.text(bot, "statusline") == "[PRECEDENT] off\n"


@needs_sh
def test_the_installed_status_line_follows_the_hosts_folder(world, bot, settings):
    world.json(world.home, "install", "--agent", "claude-code", "--statusline")
    command = settings(".claude/settings.json")["statusLine"]["command"]
    payload = json.dumps({"workspace": {"current_dir": str(world.home / "bot-alpha")}})

    assert start(world, world.home, "sh", "-c", command, stdin=payload).stdout == "[PRECEDENT] 1 decided\n"


@pytest.mark.parametrize("stdin", ["[", "[]", '{"workspace": 1}', '{"cwd": "/no/such/folder"}'])
def test_bad_input_still_gets_a_badge(world, stdin):
    assert world.run(world.home, "statusline", stdin=stdin).stdout == "[PRECEDENT]\n"


def test_a_broken_store_is_not_shown_as_healthy(world):
    world.store.write_text("oops")

    assert world.text(world.home, "statusline") == "[PRECEDENT] unavailable\n"
