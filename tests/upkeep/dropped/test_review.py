import pytest


def needs(world, app, *packages, commit=True, file="requirements.txt"):
    (app / file).parent.mkdir(parents=True, exist_ok=True)
    (app / file).write_text("".join(f"{package}\n" for package in packages))
    if commit:
        world.git(app, "add", "-A")
        world.git(app, "commit", "-qm", "Change the dependencies")


def dropped(world, app):
    return [found for found in world.json(app, "maintain")["findings"] if found["kind"] == "dropped-package"]


def lent(world, kin):
    return [line["option"] for line in world.json(kin, "brief")["precedent"]]


@pytest.fixture
def kin(world):
    return world.project("kin", "web")


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    needs(world, app, "flask", "arrow")
    world.record(app, "dates", "arrow", "--rejected", "pytz", "--id", "d1", why="one API for all")
    return app


def test_a_choice_whose_package_left_is_marked_and_lends_nothing(world, app, kin):
    install = {"tool_name": "Bash", "tool_input": {"command": "pip install pytz"}}
    world.hook(app, "session-start")
    assert "arrow" in world.hook(kin, "session-start")
    assert "one API for all" in world.hook(kin, "pre-tool", **install)
    prompt = {"prompt": "Shall we use pytz?"}
    assert "one API for all" in world.hook(kin, "user-prompt-submit", session="s0", **prompt)
    journal = world.journal()

    needs(world, app, "flask", "pendulum", "rich")
    own_brief = world.hook(app, "session-start", session="s2")

    assert 'STALE? "arrow" has left the manifests, and "pendulum" is there now' in own_brief
    assert "arrow" not in world.hook(kin, "session-start", session="s2")
    assert world.hook(kin, "pre-tool", session="s2", **install) == ""
    assert world.hook(kin, "user-prompt-submit", session="s3", **prompt) == ""
    assert [world.verdict(kin, "dates", option) for option in ("arrow", "pytz")] == ["related", "related"]
    suggested = world.json(kin, "suggest", "--min-projects", "1", "--min-principle", "1")
    assert (suggested["open"], suggested["principles"]) == ([], [])
    assert world.verdict(app, "dates", "pytz") == "conflict"
    assert (world.journal(), world.faults()) == (journal, "")


def test_maintain_offers_the_successor_until_it_is_recorded(world, app):
    needs(world, app, "flask", "pendulum")

    [found] = dropped(world, app)

    assert found["ids"] == ["d1"]
    assert "--topic dates --chose pendulum --supersedes" in found["fix"]
    world.record(app, "dates", "pendulum", "--supersedes", "d1")
    assert dropped(world, app) == []


def test_maintain_looks_at_the_other_checkouts_too(world, app, kin):
    needs(world, app, "flask")

    [found] = dropped(world, kin)

    assert found["fix"].startswith("deprecate ")
    assert lent(world, kin) == []


def test_the_end_of_a_session_notices_an_uncommitted_removal(world, app, kin):
    world.hook(app, "session-start")
    needs(world, app, "flask", commit=False)

    world.hook(app, "session-end")

    assert lent(world, kin) == []


def test_it_needs_no_git_history_and_no_table(world, kin):
    app = world.project("app", "web")
    needs(world, app, "acme-dates", commit=False)
    world.record(app, "dates", "acme-dates")
    world.hook(app, "session-start")

    needs(world, app, "better-dates", commit=False)

    drop = {"package": "acme-dates", "manifest": "requirements.txt", "successor": "better-dates"}
    assert world.json(app, "brief")["here"][0]["dropped"] == drop


def test_it_follows_the_branch(world, app, kin):
    world.git(app, "switch", "-qc", "trial")
    needs(world, app, "flask")
    world.json(app, "brief")
    assert lent(world, kin) == []

    world.git(app, "switch", "-q", "-")
    world.hook(app, "session-start", session="s2")

    assert lent(world, kin) == ["arrow"]


def test_a_branch_from_before_the_package_came_drops_nothing(world, app):
    world.git(app, "branch", "old")
    needs(world, app, "flask", "arrow", "httpx")
    world.record(app, "http client", "httpx")
    world.hook(app, "session-start")

    world.git(app, "switch", "-q", "old")

    assert dropped(world, app) == []


def test_a_choice_that_is_not_installed_yet_stands(world):
    app = world.project("app", "web")
    world.env["GIT_COMMITTER_DATE"] = "2020-01-01T00:00:00Z"
    needs(world, app, "arrow")
    needs(world, app, "flask")
    world.record(app, "dates", "arrow")
    world.record(app, "http client", "httpx")

    assert dropped(world, app) == []


@pytest.mark.parametrize("file", ["requirements-dev.txt", "a/b/c/d/e/requirements.txt"])
def test_a_package_that_only_moved_stands(world, app, file):
    world.hook(app, "session-start")
    needs(world, app, "arrow", file=file)
    needs(world, app, "flask")

    assert dropped(world, app) == []


def test_a_manifest_that_cannot_be_read_drops_nothing(world):
    app = world.project("app", "web")
    needs(world, app, '{"dependencies": {"dayjs": "1"}}', file="package.json")
    world.record(app, "dates", "dayjs")
    world.hook(app, "session-start")

    needs(world, app, '{"dependencies": {', file="package.json")

    assert dropped(world, app) == []


def test_a_database_outlives_its_driver_until_a_rival_comes(world):
    app = world.project("app", "web")
    needs(world, app, "psycopg2-binary")
    world.record(app, "persistence", "postgres")
    needs(world, app, "sqlalchemy")
    assert dropped(world, app) == []

    needs(world, app, "sqlalchemy", "pymongo")

    assert "pymongo" in dropped(world, app)[0]["message"]


def test_a_worktrees_experiment_is_its_own(world, app, kin):
    trial = world.home / "trial"
    world.git(app, "worktree", "add", "-q", trial)
    needs(world, trial, "flask")

    assert "STALE?" in world.hook(trial, "session-start")
    assert lent(world, kin) == ["arrow"]
    assert "STALE?" not in world.hook(app, "session-start", session="s2")


def test_a_drop_lapses_with_its_checkout_or_its_branch(world, app, kin):
    world.git(app, "switch", "-qc", "trial")
    needs(world, app, "flask")
    world.json(app, "brief")
    assert lent(world, kin) == []

    world.git(app, "switch", "-q", "-")
    assert lent(world, kin) == ["arrow"]

    world.git(app, "switch", "-q", "trial")
    world.json(app, "brief")
    app.rename(world.home / "gone")
    assert lent(world, kin) == ["arrow"]


def test_a_branch_switch_is_seen_in_a_reftable_repository(world, reftable):
    app = world.project("app", "web")
    assert (app / ".git/reftable").exists()
    needs(world, app, "flask")
    world.git(app, "branch", "old")
    needs(world, app, "flask", "httpx")
    world.record(app, "http client", "httpx")
    world.hook(app, "session-start")

    world.git(app, "switch", "-q", "old")

    assert dropped(world, app) == []
