import subprocess

import pytest

from precedent_cli import cli, commands
from precedent_cli.core.errors import UsageError


def test_help_fits_one_screen_and_all_adds_the_rest(world):
    short = world.text(world.home, "--help").splitlines()
    full = world.text(world.home, "--help", "--all")

    assert [row.split()[0] for row in short if row.startswith("  ")] == list(commands.MAIN)
    assert len(short) <= 24
    assert all(f"\n{group}:\n" in full for group in commands.GROUPS)
    assert all(f"\n  {name} " in full and f"precedent {name}" in full for name in commands.NAMES)


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("recrod", "did you mean `record`?"),
        ("Status", "`precedent` alone"),
        ("new", "`record`"),
        ("add", "`record`"),
        ("supersede", "--supersedes ID"),
        ("delte", "`retract ID`"),
        ("xyzzy", "`precedent --help`"),
    ],
)
def test_an_unknown_command_points_to_the_right_one(written, advice):
    with pytest.raises(UsageError) as refusal:
        cli.parse(written, [])

    assert advice in str(refusal.value)


def test_no_command_says_where_things_stand_and_is_still_a_usage_error(world):
    app = world.project("app")
    fresh = world.run(app)
    assert (fresh.returncode, fresh.stdout, world.store.exists()) == (2, "", False)
    assert "next: `precedent scan .`" in fresh.stderr
    assert "This folder is in no project." in world.run(world.home).stderr

    world.record(app, "queue", "rq")
    world.record(app, "cache", "redis", "--status", "proposed")

    said = world.run(world.home, "--project", app).stderr
    assert "1 decision(s) in force, 1 draft(s) to review" in said
    assert "next: `precedent review`" in said


def test_common_flags_may_stand_before_the_command(world):
    other = world.root / "other"

    world.text(world.home, "--home", other, "--project", world.project("app"), "tag", "--add", "web")

    assert (other.exists(), world.store.exists()) == (True, False)


def test_a_closed_pipe_is_no_error(world, bot):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*world.cli, "list", "--everywhere"], cwd=bot, env=world.env, **pipes) as child:
        child.stdout.close()

        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_selftest_passes_and_leaves_the_real_store_alone(world):
    assert world.json(world.home, "selftest")["ok"]
    assert not world.store.exists()


def test_with_no_command_it_advises_the_next_step_as_a_project_fills(world):
    app = world.project("app")

    def advice():
        done = world.run(app)
        return (done.stdout + done.stderr).partition("next: ")[2]

    assert advice().startswith("`precedent scan .`")
    decision = world.record(app, "queue", "nats")
    assert advice().startswith("`precedent tag`")
    world.json(app, "tag", "--add", "web")
    assert advice().startswith("`precedent brief`")
    world.json(app, "retract", decision["id"], "--because", "a mistake")
    assert advice().startswith("`precedent record`")
    world.json(app, "off")
    assert "`precedent on`" in advice()


def test_the_demo_leads_with_scan_and_leaves_the_store_alone(world):
    shown = world.text(world.home, "demo")

    assert "scan" in shown.split("\n\n")[0]
    assert not world.store.exists()


def test_alias_says_how_far_the_new_name_reaches(world):
    app = world.project("app")

    assert world.text(app, "alias", "jobs2", "--to", "queue", "--topic") == "jobs2 now means queue as topics\n"
    assert world.text(app, "alias", "bus", "--to", "nats", "--topic", "queue") == "bus now means nats for queue\n"
    assert "already means" in world.text(app, "alias", "bus", "--to", "nats", "--topic", "queue")
