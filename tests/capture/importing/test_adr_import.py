import json
import os
import sys

import pytest


def adr(title, status="Accepted", more=""):
    return (
        f"# {title}\n\nDate: 2021-04-09\n\n## Status\n\n{status}\n\n## Context\n\nJobs get lost.\n\n"
        f"## Decision\n\nWe will do so.\n{more}"
    )


OPTIONS = "\n## Considered Options\n\n* RabbitMQ\n* Redis\n\n"
OPTIONS += "## Decision Outcome\n\nChosen option: RabbitMQ, because it routes\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture
def app(world):
    project = world.project("app")
    write(
        project / "doc/adr",
        {"0001-cron.md": adr("1. Cron"), "0002-queue.md": adr("2. Queue", "Accepted\n\nSupersedes ADR-1", OPTIONS)},
    )
    return project


def listed(world, app):
    return {d["id"]: (d["title"], d["status"]) for d in world.json(app, "list", "--all")["decisions"]}


def test_imported_records_are_briefed_and_checked(world, app):
    write(app, {"README.md": "# App", "docs/setup.md": "# Setup\n\n## Context\n\nRun it."})

    answer = world.json(app, "import", ".")

    assert [(r["source"], r["status"], r["superseded_by"]) for r in answer["records"]] == [
        ("doc/adr/0001-cron.md", "superseded", "ADR-0002"),
        ("doc/adr/0002-queue.md", "accepted", None),
    ]
    assert answer["skipped"] == [
        {"file": "README.md", "reason": "it is an index or a readme"},
        {"file": "docs/setup.md", "reason": "it is not a decision record"},
    ]
    assert [d["title"] for d in world.json(app, "brief")["here"]] == ["Queue"]
    assert world.verdict(app, None, "redis") == "conflict"


def test_a_dry_run_shows_the_same_and_makes_no_store(world, app):
    preview = world.json(app, "import", "doc/adr", "--dry-run")

    assert not world.store.exists()
    assert preview["records"] == world.json(app, "import", "doc/adr")["records"]


def test_importing_again_by_any_path_adds_nothing(world, app):
    world.json(app, "import", ".")
    before = world.journal()

    for path in (".", "doc/adr", "doc/adr/0002-queue.md", "doc/adr/0001-cron.md"):
        assert {record["change"] for record in world.json(app, "import", path)["records"]} == {"unchanged"}
    assert world.journal() == before


def test_a_changed_file_is_picked_up_and_an_amendment_outlasts_it(world, app):
    world.json(app, "import", ".")
    world.json(app, "amend", "--id", "ADR-0002", "--topic", "jobs")
    (app / "doc/adr/0002-queue.md").unlink()
    write(app, {"doc/adr/0002-broker.md": adr("2. Broker", more=OPTIONS)})

    assert "1 updated, 1 unchanged" in world.text(app, "import", ".")

    assert listed(world, app) == {"ADR-0001": ("Cron", "accepted"), "ADR-0002": ("Broker", "accepted")}
    assert world.verdict(app, "jobs", "redis") == "conflict"


def test_a_proposed_successor_supersedes_nothing(world, app):
    write(app, {"doc/adr/0002-queue.md": adr("2. Queue", "Proposed\n\nSupersedes [1](0001-cron.md)")})

    world.json(app, "import", ".")

    assert listed(world, app) == {"ADR-0001": ("Cron", "accepted"), "ADR-0002": ("Queue", "proposed")}


def test_numbers_that_repeat_stay_apart_and_a_link_means_its_neighbour(world, app):
    write(app / "web/adr", {"0001-jquery.md": adr("jQuery", "Superseded by ADR-3"), "0003-vue.md": adr("Vue")})
    write(app, {"doc/adr/0003-logs.md": adr("Logs", "Accepted\n\nSupersedes ADR-40")})

    answer = world.json(app, "import", ".")

    assert world.json(app, "show", "0001-jquery")["superseded_by"] == "0003-vue"
    assert [warning["reason"] for warning in answer["warnings"]] == [
        'it supersedes "ADR-40", which names no record or more than one'
    ]


def test_line_ends_and_a_byte_order_mark_give_the_same_record(world):
    text = "---\nstatus: rejected\ndate: 2021-04-09\n---\n# Queue\n" + OPTIONS
    project = world.project("app")
    records = []
    for saved in (text.encode(), text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig")):
        write(project, {"0001-queue.md": saved})
        records += world.json(project, "import", "0001-queue.md", "--dry-run")["records"]

    assert records == [records[0]] * 3
    assert (records[0]["created"], records[0]["status"]) == ("2021-04-09", "rejected")


def test_an_ambiguous_date_is_reported_until_the_order_is_given(world, app):
    write(app, {"doc/adr/0001-cron.md": adr("Cron").replace("2021-04-09", "04/09/2021")})

    assert 'doc/adr/0001-cron.md: it is left undated: the date "04/09/2021"' in world.text(app, "import", ".")
    assert world.json(app, "show", "ADR-0001")["created"] is None
    assert world.json(app, "import", ".", "--date-order", "mdy")["records"][0]["created"] == "2021-04-09"


def test_bad_files_are_named_and_the_rest_go_in(world, app):
    bad = {
        "0003-yaml.md": ("---\ntitle: [open\n---\n" + adr("Y"), "not valid YAML"),
        "0004-latin.md": (adr("Café").encode("latin-1"), "not UTF-8"),
        "0005-huge.md": (adr("H", more="x" * 1_000_000), "limit of 1,000,000 bytes"),
        "0006-topics.md": (f"---\ntopics: {list(range(40))}\n---\n" + adr("T"), "the limit is 30"),
        "0007-merge.md": (adr("M", "<<<<<<< ours\nAccepted\n=======\nRejected\n>>>>>>> theirs"), "merge conflict"),
    }
    write(app / "doc/adr", {name: text for name, (text, _) in bad.items()})

    answer = world.json(app, "import", "doc/adr")

    assert len(answer["records"]) == 2
    reasons = {skip["file"]: skip["reason"] for skip in answer["skipped"]}
    assert all(cause in reasons[name] for name, (_, cause) in bad.items())
    assert "not valid YAML" in world.refused(app, "import", "doc/adr/0003-yaml.md")
    assert "no file or folder" in world.refused(app, "import", "nowhere")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_no_link_out_of_the_folder_is_followed(world, app):
    write(world.home / "private", {"0009-secret.md": adr("Secret")})
    (app / "doc/adr/0009-secret.md").symlink_to(world.home / "private/0009-secret.md")
    (app / "doc/adr/more").symlink_to(world.home / "private")
    os.mkfifo(app / "doc/adr/0010-pipe.md")

    answer = world.json(app, "import", "doc/adr")

    assert len(answer["records"]) == 2
    assert {skip["file"] for skip in answer["skipped"]} == {"0009-secret.md", "more", "0010-pipe.md"}


def test_a_purged_record_does_not_come_back(world, app):
    world.json(app, "import", ".")
    world.json(app, "purge", "ADR-0002", "--yes")

    answer = world.json(app, "import", ".")

    assert answer["skipped"] == [{"file": "doc/adr/0002-queue.md", "reason": "its decision was purged"}]
    assert b"RabbitMQ" not in world.journal()


def test_export_then_import_loses_nothing(world, app):
    first = world.record(app, "queue", "redis", why="One.\n\n## Numbers\n\nTwo --> `three`.")
    more = ["--rejected", r"SQS\, FIFO", "--why-not", "SQS, FIFO=lock-in", "--considered", "NATS", "--path", "jobs/**"]
    world.record(app, "queue", "rabbitmq", "--supersedes", first["id"], "--body", "## Status\n\nmine", *more)
    world.record(app, "cache", "memcached", "--status", "proposed", "--id", "cache-1", "--confidence", "low")
    out = world.root / "out"

    assert world.json(app, "export", "--format", "madr", "--out", out)["written"] == 3

    assert world.json(app, "export", "--format", "madr", "--out", out)["written"] == 0
    assert {record["change"] for record in world.json(app, "import", out)["records"]} == {"unchanged"}
    again = world.json(app, "--home", world.root / "second", "import", out)["records"]
    originals = world.json(app, "list", "--all")["decisions"]
    by_id = {record["id"]: record for record in again}
    assert [d | {"source": by_id[d["id"]]["source"], "change": "new"} for d in originals] == [
        by_id[d["id"]] for d in originals
    ]


def test_exported_files_do_not_take_a_decision_from_its_project(world, app):
    world.record(app, "queue", "redis")
    other = world.project("other")
    world.json(app, "export", "--format", "madr", "--out", other / "adr")

    world.json(other, "import", "adr")

    assert [d["project"] for d in world.json(app, "list", "--everywhere")["decisions"]] == ["app", "other"]


def test_the_entries_of_a_log_keep_their_identity_through_edits(world):
    app = world.project("app")
    poll = "## ADR-001: Poll\n\nStatus: superseded by [ADR-002](#adr-002)\n\nWe poll hourly.\n\n"
    push = "## ADR-002: Push\n\nWe push events.\n\n"
    write(app, {"DECISIONS.md": "# Decisions\n\n" + poll + push})
    world.json(app, "import", ".")
    world.json(app, "amend", "--id", "ADR-0002", "--topic", "ingest")
    write(
        app,
        {"DECISIONS.md": "# Decisions\n\n## ADR-003: Cache\n\nWe cache.\n\n" + push.replace("Push", "Hooks") + poll},
    )

    records = world.json(app, "import", ".")["records"]

    assert [(r["id"], r["title"], r["change"], r["topics"], r["superseded_by"]) for r in records] == [
        ("ADR-0002", "Hooks", "updated", ["ingest"], None),
        ("ADR-0001", "Poll", "unchanged", [], "ADR-0002"),
        ("ADR-0003", "Cache", "new", [], None),
    ]


def test_samples_and_summaries_add_no_records(world, app):
    made_up = ("tool/test-fixtures/adr", "examples/adr", "src/__tests__/adr", "docs/sample_adrs")
    write(app, {f"{folder}/0001-sample.md": adr("Sample") for folder in made_up})
    write(app, {"doc/adr/tests/0003-pytest.md": adr("Pytest"), "DECISIONS.md": "- ADR-1: Run cron\n- ADR-2: Queue\n"})

    assert [r["title"] for r in world.json(app, "import", ".")["records"]] == ["Cron", "Queue", "Pytest"]
    assert len(world.json(app, "import", "examples", "--dry-run")["records"]) == 1


def test_an_ambiguous_date_is_read_as_its_neighbours_are_written(world):
    app = world.project("app")
    (app / "adr").mkdir()
    for number, date in enumerate(["06/01/2023", "06/15/2023"], 1):
        (app / f"adr/000{number}-a.md").write_text(f"# Part {number}\n\nDate: {date}\n\n## Decision\n\nWe split it.\n")

    assert [record["created"] for record in world.json(app, "import", ".")["records"]] == ["2023-06-01", "2023-06-15"]


@pytest.mark.parametrize(("rejected_then", "kept"), [("Kafka", True), ("NATS", False)])
def test_what_an_earlier_release_read_from_the_same_text_stays_unless_it_is_reversed(world, rejected_then, kept):
    app, text = world.project("app"), "# Queue\n\n## Decision\n\nChosen option: NATS\n"
    (app / "0001-queue.md").write_text(text)
    world.json(app, "import", "0001-queue.md")
    export = world.json(app, "export")
    [stored] = [operation for operation in export["operations"] if operation["op"] == "record"]
    read_then = {"rationale": "It is small.", "rejected": [rejected_then], "details": {"digest": "0" * 16}}
    earlier = stored | read_then | {"id": "0" * 16, "clock": stored["clock"] + 1}
    (app / "old.json").write_text(json.dumps(export | {"operations": [earlier]}))
    world.json(app, "import", "old.json")

    told = ["`precedent analyze`" in world.hook(app, "session-start", session=session) for session in "ab"]
    [record] = world.json(app, "import", "0001-queue.md")["records"]

    assert told == [True, False]
    assert (record["rationale"], record["rejected"]) == (("It is small.", ["Kafka"]) if kept else (None, []))
    assert world.json(app, "import", "0001-queue.md")["records"][0]["change"] == "unchanged"
