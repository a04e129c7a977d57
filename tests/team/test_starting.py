"""`init --shared` in a repository whose team already writes records."""

import os
import subprocess
import sys

import pytest

from tests.team.people import pages

CRON = "# Cron\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use cron.\n"


def with_records(world, *names):
    app = world.project("app")
    (app / "docs/adr").mkdir(parents=True)
    for name in names:
        (app / "docs/adr" / name).write_text(CRON)
    return app


@pytest.fixture
def amended(world):
    app = with_records(world, "0001-cron.md")
    world.json(app, "import", ".")
    world.json(app, "amend", "--id", "ADR-0001", "--title", "Cron, sadly")
    return app


def test_it_shows_what_it_changes_in_the_teams_files(world, amended):
    preview = world.text(amended, "init", "--shared", "--dry-run")

    assert "would change docs/adr/0001-cron.md:\n  | -# Cron\n  | +# Cron, sadly" in preview
    assert os.listdir(amended / "docs/adr") == ["0001-cron.md"] and pages(amended) == {"0001-cron.md": CRON}
    assert "changed docs/adr/0001-cron.md:\n  | -# Cron\n" in world.text(amended, "init", "--shared")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "is_changed"), [(b"\n", False), (b"y\n", True)])
def test_on_a_terminal_it_asks_first(world, amended, answer, is_changed):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)

    command = [*world.cli, "init", "--shared"]
    done = subprocess.run(command, cwd=amended, env=world.env, stdin=terminal, capture_output=True, text=True)

    os.close(keyboard)
    os.close(terminal)
    assert "+# Cron, sadly" in done.stderr
    assert (done.returncode == 0, "sadly" in pages(amended)["0001-cron.md"]) == (is_changed, is_changed)


@pytest.mark.parametrize(
    ("existing", "first", "second"),
    [
        (["0001-a.md", "0009-b.md", "README.md"], "0010-nats-for-queue.md", "0011-redis-for-cache.md"),
        (["ADR-007_a.md"], "ADR-008_nats-for-queue.md", "ADR-009_redis-for-cache.md"),
        (["adr001-a.md", "adr-20260101-b-k7m2p9q4rs.md"], "adr002-nats-for-queue.md", "adr003-redis-for-cache.md"),
        (["20200101-a.md"], "20260409-nats-for-queue.md", "20260409-redis-for-cache.md"),
        (["2020-01-01-a.md"], "2026-04-09-nats-for-queue.md", "2026-04-09-redis-for-cache.md"),
    ],
)
def test_new_files_are_named_like_the_folders_others(world, existing, first, second):
    app = with_records(world, *existing)
    earlier = world.record(app, "queue", "nats", "--date", "2026-04-09")
    world.json(app, "init", "--shared")

    world.record(app, "cache", "redis", "--date", "2026-04-09")

    assert set(pages(app)) == {*existing, first, second}
    assert world.json(app, "show", earlier["id"])["source"] == f"docs/adr/{first}"


def test_a_numbered_file_in_a_merge_conflict_gets_no_twin(world):
    app = with_records(world, "0001-cron.md")
    world.json(app, "init", "--shared")
    file = app / world.record(app, "queue", "nats")["source"]
    file.write_text(f"<<<<<<< ours\n{file.read_text()}=======\n>>>>>>> theirs\n")

    assert "merge conflict" in world.refused(app, "init", "--shared")
    assert world.verdict(app, "queue", "nats") == "consistent"
