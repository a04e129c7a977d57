import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.capture.importing.original import journal
from precedent_cli.capture.importing.original.replay import STEPS
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError

NOW = 1_800_000_000_000
REMOTE = "example.invalid/me/app"


def record(name, **fields):
    return {"op": "record", "id": name, "title": name, "project_id": "/code/app", "topics": ["db"]} | fields


def read(*lines):
    raw = [json.dumps({"ts": "2026-03-01T10:00:00"} | line).encode() for line in lines]
    return journal.read(raw, "journal.jsonl", NOW)


def entries(*lines):
    return {operations.id_of(op["target"]): op for op in read(*lines).operations if "target" in op}


def tags(*lines):
    return {op["project"]: op["add"] for op in read(*lines).operations if op["op"] == "tag"}


def test_a_repeated_id_rewords_adds_options_and_revives():
    found = entries(
        record("a", chose=["pg"], rationale="first"),
        record("b", supersedes=["a", "nobody"]),
        record("a", chose=["redis"], topics=["cache"], title="again"),
    )

    assert (found["a"]["title"], found["a"]["chose"], found["a"]["topics"]) == (
        "again",
        ["pg", "redis"],
        ["db", "cache"],
    )
    assert "rationale" not in found["a"]
    assert "supersedes" not in found["b"]


def test_amend_and_refile_touch_only_what_they_name():
    found = entries(
        record("a", rationale="why"),
        {"op": "amend", "id": "a", "title": "new"},
        {"op": "refile", "id": "a", "topics": ["storage"]},
        {"op": "amend", "id": "nobody", "title": "creates nothing"},
    )

    assert [(op["title"], op["rationale"], op["topics"]) for op in found.values()] == [("new", "why", ["storage"])]


def test_a_regretted_decision_that_was_refiled_lends_nothing():
    regret = {"op": "regret", "id": "r", "topic": "db", "option": "mongo", "because": "joins", "decisions": ["a", "b"]}
    refile = {"op": "refile", "id": "b", "topics": ["storage"]}
    found = entries(record("a", chose=["MongoDB"]), record("b", chose=["mongo"]), regret, refile)

    assert "status" not in found["a"]
    assert (found["b"]["status"], found["b"]["because"]) == ("deprecated", "Regretted: joins")


def test_a_principle_accumulates_retires_and_revives():
    first = {"op": "principle", "id": "p", "statement": "one", "topics": ["db"]}
    retire = {"op": "principle_retire", "id": "p", "because": "stale"}

    assert entries(first, retire)["p"]["status"] == "deprecated"
    revived = entries(first, retire, first | {"statement": "two", "topics": ["ci"]})["p"]
    assert (revived["statement"], revived["topics"], "status" in revived) == ("two", ["db", "ci"], False)


@pytest.mark.parametrize(
    ("later", "key"),
    [
        (record("b", portable=REMOTE, project_path="/code/app"), REMOTE),
        ({"op": "project_portable", "project_id": "/code/app", "portable": f"{REMOTE}#/a/b"}, f"{REMOTE}#a/b"),
        ({"op": "project_portable", "project_id": "/elsewhere", "portable": REMOTE}, "/code/app"),
        ({"op": "project_merge", "from": "/code/app", "into": "D:\\code\\app"}, "D:/code/app"),
        ({"op": "project_merge", "from": "/code/app", "into": REMOTE, "portable": REMOTE}, REMOTE),
        ({"op": "project_merge", "from": "/elsewhere", "into": "/code/app"}, "/code/app"),
        ({"op": "project_merge", "from": "/code/app", "into": "/code/app"}, "/code/app"),
    ],
)
def test_decisions_and_tags_follow_their_project(later, key):
    first = record("a", project_type="bot")

    assert entries(first, later)["a"]["project"] == key
    assert tags(first, later) == {key: ["bot"]}


def test_a_path_that_got_another_remote_keeps_two_projects():
    found = entries(record("a", portable=REMOTE), record("b"), record("c", portable=f"{REMOTE}2"))

    assert [op["project"] for op in found.values()] == [REMOTE, REMOTE, f"{REMOTE}2"]


def test_a_tag_merge_is_no_lasting_alias():
    found = tags(
        record("a", tags=["chat"], project_type="unclassified"),
        {"op": "tag_merge", "from": "chat", "to": "bot"},
        {"op": "project_tags", "project_id": "/code/later", "add": ["chat", "draft"]},
        {"op": "project_tags", "project_id": "/code/later", "remove": ["draft"]},
    )

    assert found == {"/code/app": ["bot"], "/code/later": ["chat"]}


def test_each_bad_line_is_named_and_the_rest_is_read():
    reading = read({"op": "dance"}, record("a", chose="pg"), record("b", title="x" * 1001), record("c"))

    assert [remark.reason for remark in reading.skipped] == [
        'line 1: the operation "dance" is unknown',
        "line 2: chose is not a list of text",
        '"b": title has 1,001 characters, and the limit is 1,000',
    ]
    assert [op["title"] for op in reading.operations] == ["c"]


def test_a_date_is_read_in_any_clear_spelling_and_never_guessed():
    reading = read(record("a", created="9 Apr 2021"), record("b", created="04/09/2021"))

    assert [op.get("created") for op in reading.operations] == ["2021-04-09", None]
    assert [(remark.file, "left undated" in remark.reason) for remark in reading.warnings] == [
        ("journal.jsonl:2", True)
    ]


def test_a_newer_format_is_refused():
    with pytest.raises(UserError, match="format 2"):
        read(record("a"), record("b", v=2))


def test_a_wrong_date_does_not_move_the_clock():
    assert entries(record("a", ts="9999-01-01T00:00:00"))["a"]["clock"] < NOW


NAMES = st.sampled_from(["a", "b", "/p", "D:\\q", REMOTE, "#", "~", "", "\n", "\ud800", "0001-01-01T00:00:00"])
TEXTS = ["id", "ts", "title", "created", "project_id", "project_path", "portable", "from", "into", "to", "type"]
LISTS = ["add", "remove", "tags", "topics", "chose", "supersedes", "decisions", "derived_from", "diverges_from"]
FIELDS = st.sampled_from(TEXTS + LISTS)
USUAL = {"id": "a", "project_id": "/p", "statement": "s", "topic": "t", "option": "o", "from": "/p", "into": "b"}
LINES = st.builds(
    lambda op, fields: USUAL | fields | {"op": op},
    st.sampled_from(sorted(STEPS)),
    st.dictionaries(FIELDS, NAMES | st.lists(NAMES, max_size=2) | st.none() | st.integers(), max_size=3),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(LINES, max_size=15))
def test_any_journal_gives_storable_operations_and_the_same_ones_again(lines):
    found = read(*lines).operations

    assert not any(map(operations.fault, found))
    assert len({op["id"] for op in found}) == len(found)
    assert read(*lines).operations == found
