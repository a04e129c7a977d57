"""The files of the checked-out commit are the truth, whatever the author's store holds."""

import pytest

from tests.team.people import clone, commit, pages, titles


@pytest.fixture
def first(world, app):
    decision = world.record(app, "queue", "rq", "--rejected", "celery", why="lost jobs")
    commit(world, app)
    return decision["id"]


@pytest.fixture
def unmerged(world, app, first):
    world.git(app, "checkout", "-qb", "try")
    decision = world.record(app, "queue", "celery", "--rejected", "rq", "--supersedes", first)
    commit(world, app)
    world.git(app, "checkout", "-q", "main")
    return decision["id"]


def audited(world, project, *flags):
    done = world.run(project, "audit", "--format", "github", *flags)
    return done.returncode, [row for row in done.stdout.splitlines() if "file=" in row]


def test_a_branch_counts_only_while_it_is_checked_out(world, app, first, unmerged):
    journal = world.journal()

    assert (titles(world, app), world.verdict(app, "queue", "celery")) == (["rq for queue"], "conflict")
    assert "lost jobs" in world.hook(app, "pre-tool", tool_name="Bash", tool_input={"command": "pip install celery"})
    world.git(app, "checkout", "-q", "try")
    assert (titles(world, app), world.verdict(app, "queue", "celery")) == (["celery for queue"], "consistent")
    assert world.journal() == journal


def test_a_deleted_branchs_decision_is_kept_and_can_be_brought_back(world, app, first, unmerged):
    world.git(app, "branch", "-D", "try")
    world.json(app, "amend", "--id", unmerged, "--title", "Celery after all")

    assert world.git(app, "status", "--porcelain") == ""
    assert "1 decision(s) with no file in this checkout" in world.text(app, "brief")
    assert [d["id"] for d in world.json(app, "list", "--status", "proposed")["decisions"]] == [unmerged]
    assert f"`promote {unmerged}`" in world.text(app, "show", unmerged)
    assert world.json(app, "review")["drafts"] == []
    world.json(app, "promote", unmerged)
    assert (titles(world, app), len(pages(app))) == (["Celery after all"], 2)
    assert world.json(app, "show", first)["superseded_by"] == unmerged


def test_retracting_it_ends_the_notice(world, app, unmerged):
    world.json(app, "retract", unmerged, "--because", "the branch was dropped")

    assert "no file" not in world.text(app, "brief")
    assert world.git(app, "status", "--porcelain") == ""


def test_purging_it_names_the_branchs_file_and_leaves_it_in_no_cache(world, app, unmerged):
    (app / "requirements.txt").write_text("rq\n")
    world.git(app, "checkout", "-q", "try")
    world.run(app, "audit")
    world.git(app, "checkout", "-q", "main")

    assert "another branch" in world.text(app, "purge", unmerged, "--yes")
    assert not [path for path in world.root.rglob("*") if path.is_file() and b"celery for queue" in path.read_bytes()]


def test_what_was_decided_only_on_a_branch_is_no_all_clear(world, app, first):
    (app / world.record(app, "orm", "peewee", "--rejected", "pony")["source"]).unlink()

    said = world.text(app, "check", "--topic", "orm", "--chose", "pony")

    assert said.startswith("RELATED") and "no file in this checkout" in said
    assert len(world.json(app, "init", "--shared")["written"]) == 1
    assert world.verdict(app, "orm", "pony") == "conflict"


def test_other_projects_follow_the_checkout(world, app, unmerged):
    other = world.project("other")

    assert [world.verdict(other, "queue", option) for option in ("rq", "celery")] == ["consistent", "conflict"]
    world.git(app, "merge", "-q", "try")
    assert [world.verdict(other, "queue", option) for option in ("rq", "celery")] == ["conflict", "consistent"]


def test_a_teammates_supersession_ends_what_the_decision_lent_and_lends_none_of_their_words(world, app, first, mate):
    world.json(app, "tag", "--add", "web")
    other = world.project("other", "web")
    mate.git(mate.home, "clone", "-q", app, "app")
    mate.record(mate.home / "app", "queue", "nats", "--supersedes", first, why="their words")
    commit(mate, mate.home / "app")
    assert "queue: rq" in world.hook(other, "session-start", session="before")

    world.git(app, "pull", "-q", mate.home / "app")

    said = world.hook(other, "session-start", session="after")
    assert "queue:" not in said and "their words" not in said
    assert (world.verdict(other, "queue", "celery"), world.json(other, "show", first)["status"]) == (
        "related",
        "superseded",
    )
    assert world.hook(other, "pre-tool", tool_name="Bash", tool_input={"command": "pip install celery"}) == ""


def test_audit_gives_every_clone_one_answer(world, app, unmerged, mate):
    world.record(world.project("other"), "http-client", "httpx", "--rejected", "requests")
    world.json(app, "alias", "house-queue", "--to", "celery")
    (app / "api").mkdir()
    world.json(app, "tag", "--project", "api", "--add", "api")
    world.record(app / "api", "queue", "celery", "--despite", "a private exception")
    (app / "requirements.txt").write_text("rq\nrequests\nhouse-queue\n")
    (app / "api/requirements.txt").write_text("celery\n")
    theirs = clone(world, app, mate)

    code, findings = audited(world, app)

    assert (code, findings) == audited(mate, theirs)
    assert code == 1 and len(findings) == 1 and "api/requirements.txt" in findings[0]
    assert "--strict" in world.run(app, "audit").stdout
    assert len(audited(world, app, "--strict")[1]) == 3


def test_a_regret_is_personal_until_it_is_shared(world, app, first, mate):
    (app / "requirements.txt").write_text("rq\n")
    theirs = clone(world, app, mate)

    said = world.text(app, "regret", "--id", "rq", "--topic", "queue", "--chose", "rq", "--because", "no priorities")

    assert "`regret --share rq`" in said and "`regret --share rq`" in world.text(app, "init", "--shared")
    assert "`regret --share rq`" in world.text(app, "check", "--chose", "rq")
    assert (audited(world, app)[0], audited(mate, theirs)[0]) == (1, 0)
    shared = world.json(app, "regret", "--share", "rq")["shared_as"]
    assert world.json(app, "regret", "--share", "rq")["shared_as"] == shared
    assert "--share" not in world.text(app, "check", "--chose", "rq")
    commit(world, app)
    mate.git(theirs, "pull", "-q")
    assert audited(mate, theirs)[0] == 1
    assert "no priorities" in mate.text(theirs, "check", "--topic", "queue", "--chose", "rq")
    assert mate.json(theirs, "show", first)["superseded_by"] == shared["id"]
    assert "not shared" in world.refused(world.project("other"), "regret", "--share", "rq")


def test_strict_audit_fails_when_a_decision_cannot_be_read(world, app, first):
    [file] = (app / "docs/adr").glob("*.md")
    assert audited(world, app, "--strict")[0] == 0

    file.write_text(file.read_text() + "\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n")

    assert (audited(world, app, "--strict")[0], audited(world, app)[0]) == (1, 0)


def test_strict_audit_fails_when_a_sparse_checkout_leaves_the_decisions_out(world, app, first, mate):
    mate.git(mate.home, "clone", "-q", "--sparse", app, "app")

    done = mate.run(mate.home / "app", "audit", "--strict")

    assert (done.returncode, "sparse checkout" in done.stdout) == (1, True)
