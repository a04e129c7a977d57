"""`audit` in the clones, merges and runners that CI and git's hooks give it."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.world import ROOT

USE = "import requests\n"


def write(world, app, files):
    for name, text in files.items():
        (app / name).parent.mkdir(parents=True, exist_ok=True)
        (app / name).write_text(text)
    world.git(app, "add", "-A")


def commit(world, app, files):
    write(world, app, files)
    world.git(app, "commit", "-qm", "Work")
    return world.git(app, "rev-parse", "HEAD").strip()


def errors(world, app, *flags, **env):
    done = world.run(app, "audit", *flags, "--json", env=env)
    assert done.stdout, done.stderr
    found = sorted(each["file"] for each in json.loads(done.stdout)["findings"] if each["severity"] == "error")
    assert done.returncode == bool(found)
    return found


@pytest.fixture
def app(world):
    """On the branch `topic`, which has left `main`."""
    world.env = {
        name: value for name, value in world.env.items() if not name.startswith(("CI", "GITHUB_", "PRE_COMMIT"))
    }
    app = world.project("app", "web")
    world.git(app, "switch", "-qc", "main")
    world.record(app, "http-client", "httpx", "--rejected", "requests", why="one API")
    commit(world, app, {"core.py": "x = 1\n", "old.py": USE})
    world.git(app, "switch", "-qc", "topic")
    return app


def diverge(world, app):
    commit(world, app, {"ours.py": "y = 2\n", "core.py": "x = 1\n\n\n\nz = 3\n"})
    world.git(app, "switch", "-q", "main")
    commit(world, app, {"theirs.py": USE, "core.py": USE + "x = 1\n", "requirements.txt": "requests\n"})
    world.git(app, "switch", "-q", "topic")


@pytest.mark.parametrize("flags", [["--staged"], ["--base", "main"]])
def test_a_merge_answers_only_for_what_neither_side_had(world, app, flags):
    diverge(world, app)
    world.git(app, "merge", "--no-commit", "main")
    assert errors(world, app, *flags) == []

    write(world, app, {"ours.py": USE})

    assert errors(world, app, *flags) == ["ours.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="the hook is a shell script")
def test_a_clean_merge_passes_gits_own_hook(world, app):
    diverge(world, app)
    hook = app / ".git/hooks/pre-merge-commit"
    hook.write_text(f"#!/bin/sh\n{shlex.join(world.cli)} audit --staged > ../said\n")
    hook.chmod(0o755)

    world.git(app, "merge", "--no-edit", "main")

    assert "0 error(s)" in (app.parent / "said").read_text()


def test_an_unresolved_merge_is_no_all_clear(world, app):
    commit(world, app, {"core.py": USE})
    world.git(app, "switch", "-q", "main")
    commit(world, app, {"core.py": "x = 2\n"})
    subprocess.run(["git", "merge", "topic"], cwd=app, env=world.env, capture_output=True)

    assert "unresolved conflicts" in world.refused(app, "audit", "--staged")


def test_a_moved_file_is_judged_by_what_its_old_place_excused(world, app):
    world.record(app, "settings", "config", "--forbid", "os.environ", "--path", "src")
    sources = {"tests/test_fixtures/a.py": USE + "a = 1\n", "b.txt": USE + "b = 1\n", "c.py": "os.environ\n"}
    commit(world, app, sources | {"vendor/requirements.txt": "requests\n", "tests/api/http-fixtures/d.py": USE})
    assert errors(world, app, "--base", "main") == []
    (app / "src").mkdir()

    world.git(app, "mv", "tests/test_fixtures/a.py", "c.py", "old.py", "vendor/requirements.txt", "src")
    world.git(app, "mv", "b.txt", "b.py")
    write(world, app, {"light_fixtures/e.py": "from requests import get\n"})

    assert errors(world, app, "--staged") == [
        "b.py",
        "light_fixtures/e.py",
        "src/a.py",
        "src/c.py",
        "src/requirements.txt",
    ]


def clone(world, app, *how):
    world.git(app, "config", "uploadpack.allowFilter", "true")
    world.git(world.home, "clone", "-q", *how, app.as_uri(), "clone")
    world.record(world.home / "clone", "http-client", "httpx", "--rejected", "requests")
    return world.home / "clone"


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_is_told_a_command_that_works(world, app, left_out):
    commit(world, app, {"core.py": USE, "old.py": USE + "x = 1\n"})
    partial = clone(world, app, f"--filter={left_out}")

    said = world.refused(partial, "audit", "--base", "origin/main")

    assert "partial clone" in said
    world.git(partial, *said.split("`")[1].split()[1:])
    assert errors(world, partial, "--base", "origin/main") == ["core.py"]


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_is_named(world, app, branches):
    diverge(world, app)

    assert "shallow clone" in world.refused(clone(world, app, "--depth=1", branches), "audit", "--base", "origin/main")


@pytest.mark.parametrize("flags", [[], ["--staged"], ["--base", "main"]])
def test_another_users_checkout_is_named(world, app, flags):
    world.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"

    said = world.refused(app, "audit", *flags)

    assert "another user owns it" in said
    world.git(world.home, *shlex.split(said.split("`")[1])[1:])
    assert errors(world, app, *flags) == []


def test_it_judges_what_pre_commit_asks_about(world, app):
    commit(world, app, {"new.py": USE + "n = 1\n"})
    in_range = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}
    assert errors(world, app, "--staged", **in_range) == ["new.py"]
    assert errors(world, app, "--staged", PRE_COMMIT="1") == ["new.py", "old.py"]
    assert errors(world, app, "--staged", PRE_COMMIT="1", GIT_INDEX_FILE=".git/index") == []

    write(world, app, {"old.py": USE + "x = 2\n"})

    assert errors(world, app, "--staged", "old.py", PRE_COMMIT="1") == []
    assert "is no file" in world.refused(app, "audit", "--staged", "odl.py")
    assert errors(world, app, "--staged", "old.py", "core.py", PRE_COMMIT="1") == ["old.py"]


@pytest.mark.skipif(not shutil.which("pre-commit"), reason="needs pre-commit")
def test_with_the_real_pre_commit(world, app):
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text().replace("language: python", "language: system")
    hook = hook.replace("entry: precedent", f"entry: {shlex.join(world.cli)}").replace("\n", "\n  ")
    commit(world, app, {".pre-commit-config.yaml": f"repos:\n- repo: local\n  hooks:\n  {hook}", "new.py": USE})

    def failing(*words):
        done = subprocess.run(words, cwd=app, env=world.env, capture_output=True, text=True)
        found = [row.partition(":")[0] for row in (done.stdout + done.stderr).splitlines() if ": error: " in row]
        assert done.returncode == bool(found), done.stdout + done.stderr
        return found

    assert failing("pre-commit", "run") == []
    assert failing("pre-commit", "run", "--from-ref", "main", "--to-ref", "HEAD") == ["new.py"]
    write(world, app, {"old.py": USE + "x = 2\n"})
    assert failing("pre-commit", "run") == []
    assert failing("pre-commit", "run", "--all-files") == ["new.py", "old.py"]
    assert failing("pre-commit", "install") == []
    (app / "core.py").write_text(USE)
    assert failing("git", "commit", "-am", "Work") == ["core.py"]


def test_the_documented_step_works_outside_a_pull_request(world, app):
    world.git(app, "update-ref", "refs/remotes/origin/main", "main")
    before = commit(world, app, {"first.py": USE, "requirements.txt": "requests\n"})
    commit(world, app, {"second.py": USE})

    def on(name, branch, **event):
        (world.root / "event.json").write_text(json.dumps({"repository": {"default_branch": "main"}, **event}))
        run = {"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(world.root / "event.json")}
        return errors(world, app, "--base", "origin/", GITHUB_REF=f"refs/heads/{branch}", **run)

    assert on("push", "topic", before=before) == ["first.py", "requirements.txt", "second.py"]
    assert on("push", "main", before=before) == ["second.py"]
    assert on("merge_group", "queue", merge_group={"base_sha": before}) == ["second.py"]
    assert on("push", "main", before="0" * 40) == on("schedule", "main") == ["requirements.txt"]
    assert "outside a pull request" in world.refused(app, "audit", "--base", "origin/")


def test_findings_past_ten_are_in_the_log_and_the_summary(world, app):
    world.record(app, "logs", "structlog", "--forbid", "print(", why="##[error] <img src=x> [a](b)")
    write(world, app, {f"f{number:02}.py": f"print({number})\n" for number in range(12)})
    summary = world.root / "summary.md"

    log = world.run(app, "audit", "--staged", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)}).stdout

    assert (log.count("::error "), "\nerror: f11.py:1: " in log, "##[" in log) == (10, True, False)
    assert "- f11.py:1: " in summary.read_text()
    assert r"\<img src=x\> \[a\](b)" in summary.read_text()


@pytest.mark.parametrize("env", [{}, {"CI": "true"}])
def test_what_others_read_quotes_no_other_project_and_no_ignored_file(world, app, env):
    other = world.project("hush", "web")
    world.record(other, "hush jobs", "hushq", "--rejected", "celery", "--id", "hush-1", why="hush")
    world.json(other, "regret", "--topic", "dates", "--chose", "arrow", "--because", "hush")
    write(world, app, {".gitignore": "notes/\n", "requirements.txt": "celery\narrow\nrequests\npeewee\n"})
    rule = "Use SQLAlchemy, not peewee"
    adr = f"# {rule}\n\nStatus: Accepted\n\n## Decision\n\n{rule}, because hush.\n"
    write(world, app, {"notes/0001-orm.md": adr})
    world.json(app, "import", "notes")
    assert world.run(app, "audit").stdout.count("hush") >= 3

    done = world.run(app, "audit", "--staged", *(["--json"] if env else ["--format", "github"]), env=env)

    assert ("hush" in done.stdout, "one API" in done.stdout) == (False, True)
    assert done.stdout.count("goes against a private record") == 3


def test_strict_fails_on_a_changed_file_that_cannot_be_read(world, app):
    write(world, app, {"package.json": "{"})

    assert [world.run(app, "audit", "--staged", *flags).returncode for flags in ([], ["--strict"])] == [0, 1]
