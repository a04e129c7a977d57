"""Tables, seen through a real pseudo-terminal."""

import os
import re
import subprocess

import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")

TABLES = [("list",), ("show", "db"), ("maintain",), ("report",)]
MARKUP = "[bold red]loud[/] [/oops] :smile:"


def on_terminal(world, where, *words, columns=120, **env):
    ours, theirs = pty.openpty()
    settings = {"TERM": "xterm-256color", "COLUMNS": str(columns), "NO_COLOR": ""} | env
    process = subprocess.Popen([*world.cli, *words], cwd=where, env=world.env | settings, stdout=theirs)
    os.close(theirs)
    chunks = []
    try:
        while chunk := os.read(ours, 65536):
            chunks.append(chunk)
    except OSError:  # how Linux says that the other end has closed
        pass
    os.close(ours)
    assert process.wait() == 0
    return b"".join(chunks).decode().replace("\r\n", "\n")


def plain(screen):
    return re.sub(r"\x1b\[[\d;]*m", "", screen)


@pytest.fixture
def app(world):
    """Two decisions that clash, so that `maintain` has something to say."""
    app = world.project("app", "web")
    world.record(app, "persistence", "postgres", "--id=db", "--why-not=sqlite=It locks up", "--considered=mysql")
    world.record(app, "persistence", "dynamodb")
    return app


@pytest.mark.parametrize("words", TABLES, ids=" ".join)
def test_colour_only_on_a_terminal_and_never_under_no_color(world, app, words):
    coloured, uncoloured = on_terminal(world, app, *words), on_terminal(world, app, *words, NO_COLOR="1")
    piped = world.text(app, *words)

    assert re.search(r"\x1b\[[\d;]*3\dm", coloured)
    assert "\x1b" not in uncoloured + piped
    assert uncoloured.splitlines()[0] == plain(coloured).splitlines()[0]
    assert uncoloured != piped


def test_the_tables_hold_the_facts(world, app):
    listed, shown, findings, report = (plain(on_terminal(world, app, *words)) for words in TABLES)

    assert re.search(r"^db +postgres for persistence +postgres +accepted +\d{4}-", listed, re.M)
    assert re.search(r"reason +it fits\s+rejected +sqlite +It locks up\s+also viable +mysql", shown)
    assert re.search(r"clash \(1\)\napp +persistence is settled more than one way", findings)
    assert re.search(r"writes +3 ", report)


@pytest.mark.parametrize("words", TABLES[:3], ids=" ".join)
def test_stored_words_are_neither_markup_nor_escape_codes(world, app, words):
    world.json(app, "amend", "--id=db", "--title", f"{MARKUP}\x1b[2J", "--rationale", "a\x1b]0;b\x07", "--body", MARKUP)

    screen = plain(on_terminal(world, app, *words, columns=250))

    assert MARKUP in screen
    assert "\x1b" not in screen and "\x07" not in screen


def test_a_narrow_terminal_keeps_each_id_whole(world, app):
    added = world.record(app, "a-topic-with-a-long-name", "an option whose name is longer still")

    screen = plain(on_terminal(world, app, "list", "--everywhere", columns=60))

    assert added["id"] in screen
    assert max(map(len, screen.splitlines())) <= 60


def test_json_empty_results_and_other_commands_stay_plain(world, app):
    for words in (("list", "--json"), ("list", "--topic=unknown"), ("brief",)):
        assert on_terminal(world, app, *words) == world.text(app, *words)
