"""Moving in from other tools, through the CLI."""

import json

import pytest

from tests.machines import holders
from tests.world import World

APP = {"portable": "example.invalid/me/app", "project_id": "example.invalid/me/app", "tags": ["bot"]}
JOURNAL = [
    {"op": "record", "id": "mongo-1", "title": "Mongo", "topics": ["db"], "chose": ["mongo"], **APP},
    {"op": "record", "id": "poll-2", "title": "Poll", "topics": ["ingest"], "chose": ["polling"], **APP},
    {"op": "regret", "id": "r", "topic": "db", "option": "mongo", "because": "joins", "decisions": ["mongo-1"]},
    {"op": "principle", "id": "small", "statement": "Keep services small."},
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def journal(path, lines=JOURNAL):
    return write(path, "".join(json.dumps({"ts": "2026-01-05T08:00:00"} | line) + "\n" for line in lines))


def titles(world, where):
    return {d["title"]: d["status"] for d in world.json(where, "list", "--all", "--everywhere")["decisions"]}


def test_the_originals_journal_moves_in_once_from_the_folder_we_share(world):
    app = world.project("app", remote="git@example.invalid:Me/App.git")
    source = journal(world.store / "journal.jsonl")
    before = source.read_bytes()

    assert len(world.json(app, "import", world.store)["records"]) == 2
    stored = world.journal()
    world.json(app, "import", source)

    assert (world.journal(), source.read_bytes()) == (stored, before)
    assert world.json(app, "show", "poll-2")["created"] == "2026-01-05"
    assert world.json(app, "tag")["tags"] == ["bot"]
    assert world.verdict(app, "db", "mongo") == "regret"
    assert "Keep services small." in world.text(app, "standing-orders")


def test_a_journal_that_grew_updates_its_records_and_keeps_what_was_said_here(world):
    app, source = world.project("app"), journal(world.root / "journal.jsonl")
    world.json(app, "import", source)
    world.json(app, "amend", "--id", "poll-2", "--rationale", "mine")
    world.json(app, "purge", "mongo-1", "--yes")
    more = [
        {"op": "amend", "id": "poll-2", "title": "Poll slowly", "rationale": "theirs"},
        {"op": "amend", "id": "mongo-1", "title": "PRIVATE-MARKER"},
        {"op": "principle_retire", "id": "small", "because": "grew"},
    ]

    world.json(app, "import", journal(source, JOURNAL + more))
    world.json(app, "import", journal(source, JOURNAL[:2]))

    assert titles(world, app) == {"Poll slowly": "accepted"}
    assert world.json(app, "show", "poll-2")["rationale"] == "mine"
    assert world.json(app, "standing-orders")["principles"] == []
    assert holders(world, "PRIVATE-MARKER") == []


def test_a_location_file_is_followed(world):
    app = world.project("app")
    write(world.root / "old/location", f"{journal(world.root / 'moved/journal.jsonl').parent}\r\n")

    assert len(world.json(app, "import", world.root / "old")["records"]) == 2


def test_a_bom_crlf_and_blank_lines_change_nothing(world):
    app, source = world.project("app"), journal(world.root / "journal.jsonl")
    world.json(app, "import", source)
    stored = world.journal()
    write(source, "\ufeff" + source.read_text().replace("\n", "\r\n\r\n"))

    assert world.json(app, "import", source)["skipped"] == []
    assert world.journal() == stored


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("journal.jsonl", '{"op": "record", "id": "a", "project_id": "/a"}\n{"op": "record", "v": 2}', "format 2"),
        ("journal.jsonl", "dear diary", "none of its first lines is an operation"),
        ("backup.json", '{"format": "precedent-export", "version": 1, "operat', "cut short"),
        ("backup.json", '{"format": "precedent-export", "version": 2, "operations": []}', "upgrade"),
        ("package.json", '{"name": "app"}', "not an export"),
    ],
)
def test_a_store_that_cannot_be_read_is_refused_whole(world, name, text, cause):
    assert cause in world.refused(world.project("app"), "import", write(world.root / name, text))


def test_an_export_restores_the_store_with_its_stamps(world, bot):
    first = world.record(bot, "queue", "nats")["id"]
    world.json(bot, "amend", "--id", first, "--title", "Amended")
    secret = world.record(bot, "auth", "oidc", why="PRIVATE-MARKER")["id"]
    backup, other = world.root / "backup.json", World(world.root / "other")
    world.json(bot, "export", "--out", backup)
    other.json(other.home, "import", backup)
    world.json(bot, "purge", secret, "--yes")

    world.json(bot, "import", backup)
    world.json(bot, "export", "--out", backup)
    other.json(other.home, "import", backup)

    assert sorted(other.journal().splitlines()) == sorted(world.journal().splitlines())
    assert titles(other, other.home) == titles(world, bot)
    assert holders(world, "PRIVATE-MARKER") == []


def test_a_copy_of_our_store_is_joined(world, bot):
    other = World(world.root / "other")
    other.json(other.home, "import", world.store)

    assert other.journal() == world.journal()


def test_one_broken_file_stops_nothing_and_no_source_changes(world):
    app = world.project("app")
    folder = app / ".adr-agent/decisions"
    write(folder / "ADR-0001-a.md", "---\r\nid: ADR-0001\r\ntitle: Log as JSON\r\nstatus: accepted\r\n---\r\n")
    write(folder / "ADR-0002-b.md", "---\nid: ADR-0002\ntitle: 'Cut sho")
    write(folder / "ADR-0003-c.md", "---\nid: ADR-0003\ntitle: [unclosed\n---\n")
    write(folder / "ADR-0004-d.md", "---\nid: ADR-0004\ntitle: Ship weekly\nsupersedes: [adr-0001]\n---\n")
    write(app / "journal.jsonl", '{"op": "weigh", "v": 7}\n')
    before = {path: path.read_bytes() for path in folder.iterdir()}

    warnings = world.json(app, "import", ".")["warnings"]

    assert [warning["file"].rpartition("/")[2] for warning in warnings] == ["ADR-0002-b.md", "ADR-0003-c.md"]
    assert titles(world, app) == {"Log as JSON": "superseded", "Ship weekly": "accepted"}
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_passive_record_that_moves_to_the_archive_stays_one_decision(world):
    app = world.project("app")
    text = "---\nid: {}\nstatus: {}\nsupersedes: {}\ndecided_by: user\nlast_read: 3\n---\n## Decision\n{}\n"
    first = write(app / ".adr/0010-poll.md", text.format("0010", "accepted", "", "Poll."))
    write(app / ".adr/INDEX.md", "- 0010 Poll\n")
    world.json(app, "import", ".adr")
    first.unlink()
    write(app / ".adr/archive/0010-poll.md", text.format("0010", "superseded", "", "Poll."))
    write(app / ".adr/0011-push.md", text.format("0011", "accepted", "0010", "Push."))

    world.json(app, "import", ".")

    assert len(world.json(app, "list", "--all")["decisions"]) == 2
    old = world.json(app, "show", "0010")
    assert (old["superseded_by"], old["decided_by"]) == ("0011", "user")


def test_priors_of_another_folder_are_copied_once_and_are_no_decisions(world):
    app, old = world.project("app"), world.root / "old"
    write(
        old / ".claude/priors/mail.md", "# Mail\n\n### Bounces arrive late\n<!-- Learned: 2026-02-02 -->\nWait a day.\n"
    )

    assert [len(world.json(app, "import", old)["priors"]) for _ in range(2)] == [1, 0]
    assert [prior["text"] for prior in world.json(app, "prior", "list")["priors"]] == ["Wait a day."]
    assert titles(world, app) == {}


def test_projects_that_the_original_merged_arrive_as_one(world):
    app = world.project("app")
    old = {"portable": "example.invalid/me/old", "project_id": "example.invalid/me/old", "tags": ["python"]}
    lines = [
        JOURNAL[0],
        JOURNAL[1] | old,
        {"op": "project_merge", "from": old["portable"], "into": APP["portable"], "portable": APP["portable"]},
    ]

    world.json(app, "import", journal(world.root / "theirs/journal.jsonl", lines))

    assert sorted(decision["title"] for decision in world.json(app, "list")["decisions"]) == ["Mongo", "Poll"]
    assert sorted(world.json(app, "tag")["tags"]) == ["bot", "python"]
