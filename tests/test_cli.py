import subprocess

from precedent_cli import commands


def test_help_groups_every_command_with_an_example(world):
    said = world.text(world.home, "--help")

    assert all(f"\n{group}:\n" in said for group in commands.GROUPS)
    assert all(f"\n  {name} " in said and f"precedent {name}" in said for name in commands.NAMES)


def test_a_mistyped_command_gets_a_suggestion(world):
    done = world.run(world.home, "recrod")

    assert (done.returncode, "did you mean `record`?" in done.stderr) == (2, True)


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
