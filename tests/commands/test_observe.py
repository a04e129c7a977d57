import shutil

import pytest

from tests.world import World


@pytest.fixture
def app(world):
    app = world.project("app")
    (app / "requirements.txt").write_text("flask\npsycopg2-binary\n")
    return app


def changes(world, app, *flags):
    result = world.json(app, "observe", *flags)
    return result["added"], result["removed"]


def test_it_seeds_runtime_dependencies_that_no_decision_covers(world, app):
    (app / "requirements-dev.txt").write_text("-r requirements.txt\npytest\n")
    world.record(app, "storage", "postgres")

    assert changes(world, app) == (["flask"], [])
    brief, before = world.json(app, "brief"), world.journal()
    assert [(d["chose"], d["observed_via"]) for d in brief["observed"]] == [(["flask"], "seed")]
    assert brief["project"]["tags"] == []
    assert (changes(world, app), world.journal()) == (([], []), before)


def test_a_dry_run_makes_no_store(world, app):
    result = world.json(app, "observe", "--dry-run")

    first = {"name": "flask", "ecosystem": "pypi", "manifest": "requirements.txt", "scope": "runtime"}
    assert (result["dependencies"][0], result["added"]) == (first, ["flask", "psycopg2-binary"])
    assert not world.store.exists()


@pytest.mark.parametrize("in_git", [True, False])
def test_only_the_projects_own_manifests_are_read(world, app, in_git):
    for folder in "node_modules/a", "lib/vendor/b", "services/café", *["ignored"] * in_git:
        (app / folder).mkdir(parents=True)
        (app / folder / "requirements.txt").write_text("six\n")
    (app / ".gitignore").write_text("ignored/\n")
    (world.home / "outside.txt").write_text("secret\n")
    (app / "requirements.txt").write_text("-r ../outside.txt\n")
    if not in_git:
        (app / ".git").rename(world.root / "git")

    found = world.json(app, "observe", "--dry-run")["dependencies"]

    assert [each["manifest"] for each in found] == ["services/café/requirements.txt"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_saved_on_windows_changes_nothing(world, app, encoding):
    changes(world, app)
    (app / "requirements.txt").write_bytes("# café\r\nFlask == 3\r\n\r\nPsycopg2_Binary\r\n".encode(encoding))

    result = world.json(app, "observe")

    assert (result["added"], result["removed"], result["skipped"]) == ([], [], [])


def test_a_broken_manifest_is_named_and_removes_nothing(world, app):
    (app / "package.json").write_text('{"dependencies": {"zod": "3"}}')
    changes(world, app)
    (app / "package.json").write_text("{")
    (app / "requirements.txt").write_text("flask\n")

    said = world.text(app, "observe")

    assert "dropped (1): psycopg2-binary\n" in said
    assert "skipped package.json: it is not valid JSON" in said


def test_an_entry_follows_its_dependency_unless_a_person_ended_it(world, app):
    changes(world, app)
    ids = {d["chose"][0]: d["id"] for d in world.json(app, "brief")["observed"]}
    world.json(app, "retract", ids["flask"], "--because", "noise")
    world.record(app, "cache", "redis", "--status", "observed")

    (app / "requirements.txt").write_text("")
    assert changes(world, app) == ([], ["psycopg2-binary"])
    (app / "requirements.txt").write_text("flask\npsycopg2-binary\nredis\n")
    assert changes(world, app) == (["psycopg2-binary"], [])
    world.json(app, "purge", ids["psycopg2-binary"], "--yes")
    assert changes(world, app) == ([], [])


def test_a_new_decision_replaces_the_entry_that_it_covers(world, app):
    changes(world, app)
    world.record(app, "storage", "postgres")

    assert [d["chose"] for d in world.json(app, "brief")["observed"]] == [["flask"]]


def test_a_module_keeps_its_own_manifests(world, app):
    (app / "api").mkdir()
    (app / "api/requirements.txt").write_text("rq\n")
    world.json(app, "tag", "--project", "api", "--add", "api")

    assert changes(world, app)[0] == ["flask", "psycopg2-binary"]
    assert changes(world, app / "api")[0] == ["rq"]


def test_stop_drops_the_entries_for_good(world, app):
    changes(world, app)

    assert changes(world, app, "--stop") == ([], ["flask", "psycopg2-binary"])
    assert "flask" not in world.hook(app, "session-start")


def test_another_machine_makes_no_duplicate_and_undoes_no_promotion(world, app):
    laptop = World(world.root / "laptop")
    clone = laptop.project("app")
    shutil.copy(app / "requirements.txt", clone)
    changes(world, app)
    changes(laptop, clone)
    world.json(app, "promote", "flask", "--rationale", "small")
    (clone / "requirements.txt").write_text("psycopg2-binary\n")
    assert changes(laptop, clone) == ([], ["flask"])

    shutil.copytree(laptop.store / "journal", world.store / "journal", dirs_exist_ok=True)

    found = world.json(app, "list", "--all")["decisions"]
    assert sorted((d["chose"][0], d["status"], d["because"]) for d in found) == [
        ("flask", "accepted", None),
        ("psycopg2-binary", "observed", None),
    ]


def test_the_home_directory_is_refused(world):
    assert "no project" in world.refused(world.home, "observe")


def test_a_sparse_checkout_drops_no_entry(world):
    app = world.project("mono")
    (app / "api").mkdir()
    (app / "api/requirements.txt").write_text("flask\n")
    world.git(app, "add", "-A")
    world.git(app, "commit", "-qm", "Start")
    world.json(app, "observe")

    world.git(app, "sparse-checkout", "set", "web")
    result = world.json(app, "observe")

    assert (result["removed"], result["skipped"][0]["reason"]) == ([], "it is outside the sparse checkout")
