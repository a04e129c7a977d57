"""Two people, each with a store of their own, and one repository."""

import shutil
import sys

import pytest

from tests.team.people import clone, commit, pages, titles
from tests.world import ROOT

CRON = "# 1. Cron\r\n\r\nDate: 2020-01-01\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Decision\r\n\r\nWe use cron.\r\n"
LOCKS = "SQLite locks up"


def test_a_fresh_clone_is_briefed_and_warned_with_no_store(world, app, mate):
    world.record(app, "persistence", "postgres", "--rejected", "sqlite", why=LOCKS)
    theirs = clone(world, app, mate)

    warning = mate.text(theirs, "check", "--topic", "persistence", "--chose", "sqlite")

    assert warning.startswith("CONFLICT") and LOCKS in warning and "from docs/adr/adr-" in warning
    assert "persistence: postgres" in mate.hook(theirs, "session-start")
    assert not mate.store.exists()
    assert mate.git(theirs, "status", "--porcelain") == ""


def test_our_own_records_brief_a_fresh_clone(world):
    project = world.project("precedent")
    shutil.copytree(ROOT / "docs/adr", project / "docs/adr")

    brief = world.json(project, "brief")

    assert brief["here"] and all(decision["chose"] and decision["rationale"] for decision in brief["here"])
    assert world.json(project, "check", "--chose", "anything")["unread_files"] == []


def test_guards_and_audit_see_the_files(world, app, mate):
    world.record(app, "persistence", "postgres", "--rejected", "mongodb", why="we need joins")
    theirs = clone(world, app, mate)

    said = mate.hook(theirs, "pre-tool", tool_name="Bash", tool_input={"command": "pip install pymongo"})
    (theirs / "requirements.txt").write_text("pymongo\n")

    assert "we need joins" in said
    assert mate.run(theirs, "audit").returncode == 1


def test_the_files_lend_nothing_to_other_projects_until_imported(world, app, mate):
    world.record(app, "persistence", "postgres", "--rejected", "sqlite")
    theirs = clone(world, app, mate)
    mate.json(theirs, "tag", "--add", "bot")
    other = mate.project("other", "bot")

    assert mate.verdict(other, "persistence", "sqlite") == "clear"
    mate.json(theirs, "import", ".")
    assert mate.verdict(other, "persistence", "sqlite") == "conflict"
    assert titles(mate, theirs) == ["postgres for persistence"]
    assert mate.git(theirs, "status", "--porcelain") == ""


def test_an_edit_by_hand_shows_at_once(world, app):
    world.record(app, "persistence", "postgres", "--rejected", "sqlite")
    [file] = (app / "docs/adr").glob("*.md")
    assert world.verdict(app, "persistence", "mysql") == "divergence"

    file.write_text(file.read_text().replace("* sqlite", "* mysql"))

    assert world.verdict(app, "persistence", "mysql") == "conflict"


def test_two_branches_merge_cleanly(world, app, mate):
    theirs = clone(world, app, mate)
    for who, project, option in ((world, app, "redis"), (mate, theirs, "nats")):
        who.json(project, "record", "--title", "Queue", "--topic", "queue", "--chose", option, "--id", "queue")
        commit(who, project)

    world.git(app, "pull", "-q", "--no-rebase", "--no-edit", theirs)

    assert sorted(d["chose"][0] for d in world.json(app, "list")["decisions"]) == ["nats", "redis"]


def test_a_teammates_writes_reach_the_author(world, app, mate):
    ids = [world.record(app, topic, "x")["id"] for topic in ("a", "b", "c", "d")]
    theirs = clone(world, app, mate)
    mate.json(theirs, "amend", "--id", ids[0], "--title", "Reworded")
    mate.json(theirs, "deprecate", ids[1], "--because", "it is gone")
    mate.json(theirs, "retract", ids[2], "--because", "never decided")
    successor = mate.record(theirs, "d", "y", "--supersedes", ids[3])
    commit(mate, theirs)

    world.git(app, "pull", "-q", theirs)

    found = {d["id"]: d for d in world.json(app, "list", "--all")["decisions"]}
    assert [found[id_]["status"] for id_ in ids] == ["accepted", "deprecated", "retracted", "superseded"]
    assert (found[ids[1]]["because"], found[ids[3]]["superseded_by"]) == ("it is gone", successor["id"])
    assert sorted(titles(world, app)) == ["Reworded", "y for d"]


@pytest.mark.parametrize("undo", [("retract", "--because", "a slip"), ("purge", "--yes")])
def test_existing_adrs_are_superseded_in_place_and_restored(world, undo):
    app = world.project("app")
    old = app / "doc/decisions/0001-cron.md"
    old.parent.mkdir(parents=True)
    old.write_bytes(CRON.encode())
    assert world.json(app, "init", "--shared")["shared"] == "doc/decisions"

    new = world.record(app, "jobs", "celery", "--supersedes", "ADR-0001")

    assert old.read_bytes().decode() == CRON.replace("Accepted", f"Superseded by {new['source'].rpartition('/')[2]}")
    assert titles(world, app) == ["celery for jobs"]
    world.json(app, undo[0], new["id"], *undo[1:])
    assert (old.read_bytes().decode(), titles(world, app)) == (CRON, ["Cron"])
    assert (app / new["source"]).exists() == (undo[0] == "retract")


def test_starting_writes_what_was_settled_before(world):
    app = world.project("app")
    (app / "docs/adr").mkdir(parents=True)
    (app / "docs/adr/0001-cron.md").write_bytes(CRON.encode())
    world.json(app, "import", ".")
    world.json(app, "amend", "--id", "ADR-0001", "--topic", "jobs", "--chose", "cron")
    world.record(app, "persistence", "postgres")
    world.record(app, "cache", "redis", "--status", "observed")

    world.json(app, "init", "--shared")

    assert len(pages(app)) == 2
    assert world.verdict(app, "jobs", "cron") == "consistent"
    assert world.json(app, "init", "--shared")["written"] == []


def test_drafts_and_observed_entries_wait_until_they_are_promoted(world, app):
    draft = world.record(app, "queue", "nats", "--status", "proposed")
    seen = world.record(app, "cache", "redis", "--status", "observed")
    world.json(app, "review", "--reject", draft["id"])
    assert pages(app) == {}

    world.json(app, "promote", seen["id"], "--rationale", "we run it already")

    assert ["we run it already" in text for text in pages(app).values()] == [True]


def test_an_accepted_draft_gets_its_file(world, app):
    draft = world.record(app, "queue", "nats", "--status", "proposed")

    world.json(app, "review", "--accept", draft["id"])

    assert ["status: accepted" in text for text in pages(app).values()] == [True]


def test_nothing_of_another_project_is_written(world, bot):
    world.json(bot, "init", "--shared")
    others = world.json(bot, "list", "--everywhere")["decisions"]

    exception = world.json(bot, "diverge", "--topic", "persistence", "--chose", "sqlite", "--because", "one writer")
    world.record(bot, "storage", "s3", "--supersedes", others[0]["id"])

    written = "".join(pages(bot).values())
    assert exception["diverges_from"] and "one writer" in written
    assert not [other[name] for other in others for name in ("id", "project", "title") if other[name] in written]


def test_an_exact_repeat_writes_no_second_file(world, app):
    assert world.record(app, "queue", "nats")["id"] == world.record(app, "queue", "nats")["id"]


def test_a_purge_leaves_the_words_in_no_file_or_cache(world, app):
    secret = world.record(app, "queue", "nats", why="PRIVATE-MARKER")

    world.json(app, "purge", secret["id"], "--yes")

    assert not [path for path in world.root.rglob("*") if path.is_file() and b"PRIVATE-MARKER" in path.read_bytes()]


def test_a_write_from_outside_the_checkout_is_sent_there(world, app):
    decision = world.record(app, "queue", "nats")

    assert "--project" in world.refused(world.home, "amend", "--id", decision["id"], "--title", "Elsewhere")


def test_a_file_that_cannot_be_read_is_named_and_never_overwritten(world, app):
    decision = world.record(app, "queue", "nats")
    broken = "<<<<<<< ours\n" + (app / decision["source"]).read_text() + "=======\n>>>>>>> theirs\n"
    (app / decision["source"]).write_text(broken)

    assert "merge conflict" in world.refused(app, "amend", "--id", decision["id"], "--title", "Lost?")
    assert decision["source"] in world.text(app, "check", "--chose", "kafka")
    assert list(pages(app).values()) == [broken]


def test_a_record_that_cannot_get_its_file_is_not_stored(world, app):
    (app / ".precedent-shared").write_text("notes.txt/adr\n")
    (app / "notes.txt").write_text("")

    assert "cannot be written" in world.refused(app, "record", "--title", "T", "--topic", "t", "--chose", "x")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("folder", ["../private", "linked", ".git/hooks"])
def test_a_marker_cannot_lead_out_of_the_project(world, folder):
    app, private = world.project("app"), world.home / "private"
    private.mkdir()
    (private / "0001-cron.md").write_text(CRON)
    (app / "linked").symlink_to(private)
    (app / ".precedent-shared").write_text(folder)

    world.record(app, "queue", "nats")

    assert titles(world, app) == ["nats for queue"]
    assert not list(world.home.rglob("adr-*.md"))


def test_a_session_opens_no_store_while_the_files_are_unchanged(world, app):
    world.record(app, "queue", "nats")

    def start(session):
        payload = f'{{"session_id": "{session}", "source": "startup"}}'
        return world.run(app, "hook", "session-start", stdin=payload, env={"PYTHONPROFILEIMPORTTIME": "1"})

    first, second = start("first"), start("second")

    assert "queue: nats" in first.stdout and "queue: nats" in second.stdout
    assert "precedent_cli.adr.live" in first.stderr and "adr.formats.record" not in first.stderr
    assert "precedent_cli.project.view" not in second.stderr
    [file] = (app / "docs/adr").glob("*.md")
    file.write_text(file.read_text().replace("nats", "zmq"))
    assert "queue: zmq" in start("third").stdout
