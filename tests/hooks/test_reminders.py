"""Cues and signs bring a record's rule, here and in comparable projects."""

import json

import pytest

from tests.hooks.calls import write

RULE = "Keep money in whole cents, never in floats."
ADR = "# Money\n\nStatus: Accepted\n\n## Context\n\nRounding lost cents.\n\n## Decision\n\nAmounts are whole cents.\n"
CARD = {
    "id": "ADR-0001",
    "statement": RULE,
    "evidence": "Amounts are whole cents.",
    "rationale": "Rounding lost cents.",
    "topics": ["money"],
    "cues": ["discount", "sales tax"],
    "signs": [": float", "FloatField"],
    "paths": ["billing/**/*.py"],
}


def answer(world, folder, **changes):
    assert world.run(folder, "analyze", "--answer", stdin=json.dumps({"cards": [CARD | changes]})).returncode == 0


def say(world, folder, prompt, session=None):
    return world.hook(folder, "user-prompt-submit", session=session or f"s{abs(hash(prompt))}", prompt=prompt)


@pytest.fixture
def shop(world):
    shop = world.project("shop", "web")
    (shop / "docs/adr").mkdir(parents=True)
    (shop / "docs/adr/0001-money.md").write_text(ADR)
    world.json(shop, "import", ".")
    answer(world, shop)
    return shop


def test_a_cue_or_a_sign_gives_the_whole_rule_once_a_session(world, shop):
    assert RULE in world.hook(shop, "session-start")

    said = say(world, shop, "Give members a discount", "s1")

    assert f'[ADR-0001] decided in this project: "{RULE}" Why: "Rounding lost cents."' in said
    assert write(world, shop, "billing/a.py", "price: float\n") == ""
    assert RULE in write(world, shop, "billing/b.py", "price: float\n", session="s2")
    assert RULE in say(world, shop, "Work out the taxes on each sale")
    assert say(world, shop, "Fix the typo in the discount page") == ""


def test_a_sign_counts_in_new_lines_within_its_paths(world, shop):
    (shop / "billing").mkdir()
    (shop / "billing/old.py").write_text("rate: float\n")

    assert write(world, shop, "geo/a.py", "latitude: float\n") == ""
    assert write(world, shop, "billing/old.py", "rate: float\nshare: float\n") == ""
    assert write(world, shop, "billing/b.py", "class MyFloatFields: ...\n") == ""


@pytest.mark.parametrize(
    ("folder", "held", "is_brought"),
    [("billing", "x: float", False), ("geo", "x: float", True), ("billing", "x: floaty", True)],
)
def test_a_sign_is_usual_only_by_the_files_where_it_would_count(world, shop, folder, held, is_brought):
    (shop / folder).mkdir()
    for name in "abcd":
        (shop / folder / f"{name}.py").write_text(held)
    world.git(shop, "add", "-A")

    assert (RULE in write(world, shop, "billing/new.py", "price: float\n")) == is_brought


def test_a_project_with_no_tags_is_briefed_once_on_a_rule_that_three_projects_have(world, shop):
    new, counts = world.project("new"), []
    for name in ("till", "ledger"):
        other = world.project(name, "web")
        (other / "docs/adr").mkdir(parents=True)
        (other / "docs/adr/0001-money.md").write_text(ADR)
        world.json(other, "import", ".")
        answer(world, other, topics=["money", "rounding"], chose=["cents"])
        counts.append(world.hook(new, "session-start", session=name).count(RULE))

    assert counts == [0, 1]
    assert world.text(world.project("tagged", "web"), "brief").count(RULE) == 1
    assert world.text(new, "check", "--topic", "money", "--chose", "cents").count(RULE) == 1
    (rule,) = world.json(new, "suggest")["rules"]
    assert (rule["statement"], rule["projects"]) == (RULE, ["ledger", "shop", "till"])


def test_a_sister_project_borrows_what_is_portable_and_plainly_at_stake(world, shop):
    sister = world.project("sister", "web")

    assert RULE in world.text(sister, "brief")
    assert RULE in write(world, sister, "a.py", "price: float\n")
    assert write(world, sister, "notes.md", "price: float\n", session="s2") == ""
    assert [RULE in say(world, sister, prompt) for prompt in ("Add sales tax", "Add a discount")] == [True, False]

    answer(world, shop, portable=False)

    assert RULE not in world.text(sister, "brief") + write(world, sister, "a.py", "price: float\n", session="s3")


def test_a_projects_own_answer_beats_a_borrowed_one(world, shop):
    decided, written, rust = (world.project(name, "web") for name in ("decided", "written", "rust"))
    world.record(decided, "money", "decimal")
    (written / "models.py").write_text("price: float\n")
    world.git(written, "add", "-A")
    (rust / "Cargo.toml").write_text("")

    for folder in (decided, written, rust):
        assert write(world, folder, "a.py", "cost: float\n", session=folder.name) == ""


def test_a_convention_a_principle_and_a_regret_have_cues_too(world):
    app = world.project("app")
    made = ("record", "--title", "Tenants", "--statement", "One schema a tenant.", "--cue", "new customer")
    assert world.json(app, *made)["id"] == world.json(app, *made)["id"]
    world.json(app, "principle", "--id", "tls", "--statement", "Verify certificates.", "--sign", "verify=False")
    world.json(app, "regret", "--topic", "jobs", "--chose", "cron", "--because", "silent failures", "--cue", "nightly")

    assert "One schema a tenant." in say(world, app, "Onboard new customers")
    assert "Verify certificates." in write(world, app, "a.py", "get(url, verify=False)\n")
    assert "silent failures" in say(world, app, "Send a nightly digest")
    assert "--statement" in world.refused(app, "record", "--title", "Nothing")


def test_a_plan_gets_reminders_and_no_notice(world, shop):
    plan = {"tool_name": "ExitPlanMode", "tool_input": {"plan": "1. Add the sales tax.\n2. Apply the discount."}}

    reply = world.hook_reply(shop, "pre-tool", **plan)

    assert RULE in reply["hookSpecificOutput"]["additionalContext"] and "systemMessage" not in reply
