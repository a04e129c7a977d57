"""Whatever a journal holds, commands answer, and a graph that caught up says what a new one does."""

import contextlib
import json
import os
import shutil
from unittest import mock

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from precedent_cli import cli
from precedent_cli.core.operations import ENTRY_FIELDS, STATUSES
from precedent_cli.store.journal import decode, encode
from precedent_cli.store.sync.join import Join

APP = "example.invalid/me/app"
NAMES = st.sampled_from(["pg", "postgres 16", "psycopg2", "db", "Db", "", " ", "-", "\x1f", "\0", "é\u2028"])
TARGETS = st.sampled_from(["a", "b", "c~1", "~"])
PROJECTS = st.sampled_from([APP, f"{APP}#sub", "/other", "#"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES | st.just("name"), inner, max_size=2),
    max_leaves=3,
)
SOUND = st.fixed_dictionaries(
    {
        "v": st.just(1),
        "clock": st.integers(0, 9),
        "op": st.sampled_from(["record"] * 4 + ["amend", "regret", "principle", "purge", "tag", "setting", "alias"]),
        "target": TARGETS,
        "project": PROJECTS,
        "title": st.just("t"),
        "statement": st.just("s"),
        "kind": st.sampled_from(["option", "topic", "tag", "project"]),
        **dict.fromkeys(("name", "to"), NAMES | PROJECTS | st.just("decay")),
        **dict.fromkeys(("topics", "chose", "add"), st.lists(NAMES, min_size=1, max_size=2)),
    },
    optional={"status": st.sampled_from(STATUSES), "supersedes": st.lists(TARGETS), "rejected": st.lists(NAMES)},
)
FIELDS = st.sampled_from([*ENTRY_FIELDS, "v", "clock", "op", "target", "value", "remove", "topic", "kind"])
LINES = st.builds(dict.__or__, SOUND, st.dictionaries(FIELDS, ANYTHING, max_size=1))
QUESTIONS = [["list", "--all", "--everywhere"], ["check", "--chose", "pg", "--topic", "db"], ["brief"], ["tag"]]


def fuzz(examples):
    """Without shrinking, which would build thousands of graphs."""
    quick = {"deadline": None, "phases": [Phase.generate], "suppress_health_check": list(HealthCheck)}
    return settings(derandomize=True, max_examples=examples, **quick)


def test_any_lines_in_any_batches_give_one_state(world, size):
    app = world.project("app")

    def ask(name, *words):
        return cli.execute(*cli.parse(name, list(words))).data

    @fuzz(size(40, 3000))
    @given(st.lists(st.lists(LINES, min_size=1, max_size=5), min_size=1, max_size=3))
    def play(batches):
        for folder in (world.store, world.home / ".cache", world.home / "AppData"):
            shutil.rmtree(folder, ignore_errors=True)
        (world.store / "journal").mkdir(parents=True)
        for number, batch in enumerate(batches):
            lines = (json.dumps(line | {"id": f"{number}.{at}"}) + "\n" for at, line in enumerate(batch))
            (world.store / f"journal/{9 - number}.jsonl").write_text("".join(lines))
            caught_up = [ask(*question) for question in QUESTIONS]
        ask("rebuild")
        assert [ask(*question) for question in QUESTIONS] == caught_up

    with mock.patch.dict(os.environ, world.env, clear=True), contextlib.chdir(app):
        play()


@fuzz(200)
@given(LINES, st.integers(0, 300), st.integers(0, 9), st.binary(max_size=4))
def test_a_mangled_line_is_read_or_named_and_syncs_at_most_once(fields, at, length, junk):
    whole = json.dumps(fields | {"id": "x"}).encode()
    line = whole[:at] + junk + whole[at + length :]
    join = Join([line, line], [])

    assert join.outgoing in ([], [line])
    assert Join([line], join.outgoing).outgoing == []
    try:
        operation = decode(line)
    except ValueError as error:
        assert str(error)
    else:
        assert join.outgoing == [line]
        assert encode(operation).count(b"\n") == 1
