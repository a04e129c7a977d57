"""Marked words are planted in several owners' projects, and no command or hook may show them elsewhere."""

import argparse
import json
import random
import shlex

import pytest

from precedent_cli import cli, commands
from precedent_cli.hosts.dialect import EVENTS

# These serve, install, download or move things, or work on a store of their own. Every other command is tried.
NOT_RUN = {"mcp", "hook", "install", "uninstall", "semantic", "init", "sync", "demo", "selftest"}
CHOICES = [("queue", "rq", "celery"), ("persistence", "postgres", "sqlite"), ("http client", "httpx", "requests")]
ADR = "# {0} title\n\nStatus: Accepted\n\n## Context\n\n{0} context\n\n## Decision\n\nUse uv, not Poetry, for {0}.\n"


def repository(world, owner, name, tags="python"):
    folder = world.project(f"{owner}-{name}", remote=f"https://example.invalid/{owner}/{name}.git")
    (folder / "requirements.txt").write_text("fastapi\n")
    world.json(folder, "tag", "--add", tags)
    return folder


def plant(world, dice, mark, owner):
    """A project with `mark` in its name, and in every field of each kind of record. Returns it and the uids."""
    folder = repository(world, owner, f"{mark}name", f"python,{mark}tag")
    topic, chose, rejected = dice.choice(CHOICES)
    texts = ("title", "statement", "rationale", "body", "constraint", "path", "forbid", "sign", "decided-by", "id")
    flags = [word for field in texts for word in (f"--{field}", f"{mark}{field}")]
    names = ("--topic", f"{topic},{mark}topic", "--chose", f"{chose},{mark}chose", "--rejected", f"{rejected},{mark}no")
    made = [world.json(folder, "record", *flags, *names, "--cue", "send invoices", "--why-not", f"{rejected}={mark}")]
    made.append(world.json(folder, "record", "--title", mark, "--statement", f"Always {mark}", "--sign", ": float"))
    made.append(world.json(folder, "record", "--title", mark, "--chose", "celery", "--status", "proposed"))
    regret = ("--topic", f"cache,{mark}topic", "--chose", f"memcached,{mark}no", "--instead", f"redis,{mark}yes")
    world.json(folder, "regret", *regret, "--because", mark, "--id", f"{mark}regret", "--cue", "send invoices")
    (folder / "docs/adr").mkdir(parents=True)
    (folder / "docs/adr/0001-tools.md").write_text(ADR.format(mark))
    made += world.json(folder, "import", ".")["records"]
    world.json(folder, "check", "--topic", f"{mark}topic", "--chose", rejected)
    return folder, [record["uid"] for record in made]


def command_lines(name, dice, ids, folders):
    """The command's own example, then lines that fill each of its arguments with what could bring a record up."""
    yield shlex.split(commands.load(name).EXAMPLE)[1:]
    for topic, _, rejected in [*CHOICES, ("cache", "", "memcached"), ("package manager", "", "poetry")]:
        values = {"topic": topic, "chose": rejected, "id": dice.choice(ids), "diverges_from": dice.choice(ids)}
        line = [name]
        for action in commands.parser_for(name)._actions:
            is_positional = not action.option_strings
            if action.choices or isinstance(action, argparse._SubParsersAction):
                continue
            if action.dest in ("everywhere", "all", "strict") and (action.dest, name) != ("everywhere", "audit"):
                line += action.option_strings[:1]
            elif is_positional or action.required or action.dest in ("topic", "chose", "because", "title"):
                line += [*action.option_strings[:1], values.get(action.dest, rejected)]
        yield line + dice.choice([[], ["--json"]])
    yield [*line, "--project", dice.choice(folders)]


def hook_answers(world, where, folders):
    prompt = "Send invoices with Celery, requests, SQLite, Poetry and memcached. Always add a job queue."
    calls = [
        {"tool_name": "Bash", "tool_input": {"command": "pip install celery requests poetry pymemcache aiosqlite"}},
        {"tool_name": "Write", "tool_input": {"file_path": str(where / "a.py"), "content": "import celery\nx: float"}},
        {"tool_name": "ExitPlanMode", "tool_input": {"plan": prompt}},
    ]
    for event in EVENTS:
        for call in calls if event.endswith("tool") else calls[:1]:
            yield world.hook_reply(where, event, prompt=prompt, **call)
    for folder in folders:  # the session's shell goes there
        call = {"tool_name": "Bash", "tool_input": {"command": f"cd {folder} && pip install celery requests"}}
        for cwd in (where, folder):
            yield from (world.hook_reply(cwd, event, **call) for event in ("pre-tool", "post-tool"))
        yield world.hook_reply(folder, "user-prompt-submit", prompt=prompt)
        yield world.hook_reply(folder, "session-start", source="compact")


def test_no_marked_word_is_shown_where_it_does_not_belong(world):
    dice = random.Random(1)
    places = {"zzwork": "zzworkowner", "zzstranger": "zzstrangerowner", "zzsecret": "globex", "zzmine": "me"}
    planted = {mark: plant(world, dice, mark, owner) for mark, owner in places.items()}
    world.json(planted["zzsecret"][0], "confidential", "on")
    world.json(world.home, "owner", "example.invalid/zzstrangerowner", "other")
    world.json(world.home, "owner", "me", "mine")
    reader = repository(world, "globex", "shop")
    (reader / "requirements.txt").write_text("fastapi\ncelery\n")
    ids = [uid.rpartition("~")[2] for _, uids in planted.values() for uid in uids]
    folders = []
    for number, (folder, _) in enumerate(planted.values()):  # under names that give nothing away
        folders.append(folder.rename(world.home / f"elsewhere{number}"))

    heard = {"hooks": json.dumps(list(hook_answers(world, reader, folders[:3])))}
    for name in sorted(set(commands.NAMES) - NOT_RUN, key=lambda name: name in commands.GROUPS["Cost and control"]):
        for line in command_lines(name, dice, ids, folders[:2] if name in cli.FOR_THE_USER else folders[:3]):
            done = world.run(reader, *line)
            assert "Traceback" not in done.stderr, (line, done.stderr)
            heard[shlex.join(map(str, line))] = done.stdout + done.stderr

    for asked, said in heard.items():
        marks = ["zzsecret"] if asked.split()[0] in cli.FOR_THE_USER else ["zzsecret", "zzwork", "zzstranger"]
        assert [mark for mark in marks if mark in said] == [], f"{asked}\n{said}"
    assert "zzmine" in heard["hooks"]
    assert [fault for fault in world.faults().splitlines() if "OutOfReach" not in fault] == []


@pytest.fixture
def consultant(world):
    """A new project of one client, beside two of another that chose rq over celery."""
    for name in ("payroll", "ledger"):
        world.record(repository(world, "acme", name), "queue", "rq", "--rejected", "celery", "--id", name, why="NDA")
    return repository(world, "globex", "shop")


def test_the_bare_choice_crosses_and_the_brief_says_once_what_does_not(world, consultant):
    first, second = (world.text(consultant, "brief") for _ in range(2))

    assert "queue: rq, not celery  [2x]" in second
    assert ["held back" in said for said in (first, second)] == [True, False]
    answer = world.json(consultant, "check", "--chose", "celery")
    assert (answer["verdict"], answer["held_back"], answer["findings"][0]["reason"]) == ("conflict", True, None)
    assert "rejected in 2 project(s)" in world.text(consultant, "check", "--chose", "celery")


def test_an_exception_to_a_held_back_decision_is_linked_to_it(world, consultant):
    made = world.json(consultant, "diverge", "--topic", "queue", "--chose", "celery", "--because", "they run it")

    assert not {"payroll", "ledger"} & set(made["diverges_from"])
    assert sorted(world.json(world.home, "show", made["id"])["diverges_from"]) == ["ledger", "payroll"]
    assert "held back" in world.refused(consultant, "retract", made["diverges_from"][0], "--because", "no")


@pytest.mark.parametrize(
    ("words", "verdict", "is_quoted"),
    [
        (["acme", "mine"], "conflict", True),
        (["example.invalid/ACME", "other"], "clear", False),
        (["https://example.invalid/acme", "--same-as", "globex"], "conflict", True),
    ],
)
def test_an_owners_kind_takes_effect_at_once(world, consultant, words, verdict, is_quoted):
    assert "NDA" not in world.hook(consultant, "session-start")

    world.json(world.home, "owner", *words)

    assert world.verdict(consultant, "queue", "celery") == verdict
    assert ("NDA" in world.hook(consultant, "session-start", session="s2")) == is_quoted


def test_joining_two_owners_can_be_undone(world, consultant):
    world.json(world.home, "owner", "acme", "--same-as", "globex")

    owners = world.json(world.home, "owner", "acme", "--same-as", "acme")["owners"]

    assert [(owner["name"], owner["kind"], owner["projects"]) for owner in owners] == [
        ("example.invalid/acme", "work", ["ledger", "payroll"]),
        ("example.invalid/globex", "work", ["shop"]),
    ]


def test_the_user_sees_every_owner_from_outside_any_project(world, consultant):
    assert ["NDA" in world.text(where, "search", "celery") for where in (world.home, consultant)] == [True, False]


def test_a_regret_with_no_known_origin_reaches_those_whose_decisions_it_names(world, consultant):
    old = {"v": 1, "id": "ab", "clock": 1, "op": "regret", "target": "r1", "topics": ["queue"], "chose": ["rq"]}
    (world.store / "journal/old.jsonl").write_text(json.dumps(old | {"rationale": "OUTAGE"}) + "\n")

    def hears(folder):
        return "OUTAGE" in world.text(folder, "brief")

    assert (hears(world.home / "acme-payroll"), hears(consultant)) == (True, False)
    world.json(world.home, "owner", "globex", "mine")
    assert hears(consultant)
