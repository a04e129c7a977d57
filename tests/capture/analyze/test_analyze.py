import json
import os

import pytest

from precedent_cli.capture.analyze import quotes
from precedent_cli.hosts.client import BadAnswer, parse_answer

ADR = "# Money\n\nStatus: Accepted\n\n## Context\n\nCents got lost.\n\n## Decision\n\nAll amounts\nare whole cents.\n"
CENTS = {"statement": "Keep money in whole cents.", "evidence": "All amounts are whole cents.", "signs": [": float"]}


def commit(world, app, message, **files):
    for name, content in files.items():
        path = app / name.replace("__", "/").replace("_", ".")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    world.git(app, "add", "-A")
    world.git(app, "commit", "--allow-empty", "-qm", message)


def answer(world, app, *cards, flags=(), **more):
    done = world.run(app, "analyze", "--answer", "--json", *flags, stdin=json.dumps({"cards": cards} | more))
    result = json.loads(done.stdout)
    assert done.returncode == bool(result["refused"]), done.stderr
    return result


def sources(world, app, *flags):
    return world.json(app, "analyze", *flags)["sources"]


def card_on(world, app, words, **more):
    (source,) = [source for source in sources(world, app) if words in source["text"]]
    return {"id": source["id"], "statement": words, "evidence": words} | more


@pytest.fixture
def shop(world):
    app = world.project("shop")
    commit(world, app, "Start", docs__adr__0001_md=ADR)
    return app, world.json(app, "import", ".")["records"][0]["id"]


@pytest.mark.parametrize(
    ("said", "quote", "found"),
    [
        ("Hi. We’ll use **uv**,\nas it's fast! Bye.", "we'll use uv, as it", "We’ll use **uv**, as it's fast!"),
        ("I would never use Redis here.", "use Redis here", "I would never use Redis here."),
        ("Options:\n- Keep v1.2, e.g. for old apps\n- Drop it", "for old apps", "Keep v1.2, e.g. for old apps"),
        ("好。我们用SQLite，因为只有一个写入者。谢谢。", "用SQLite，因为只有", "我们用SQLite，因为只有一个写入者。"),
        ("Die Straße İst groß. Yes. Do it.", "yes", "Yes."),
        ("Use it because of speed.", "because", None),
        ("Use uv for all the packaging.", "Use uv ... packaging", None),
        ("Anything.", "...", None),
    ],
)
def test_a_quote_comes_back_as_the_whole_sentence(said, quote, found):
    assert quotes.whole_sentences(quote, said) == found


def test_an_answer_is_found_after_a_models_musing_but_not_inside_a_torn_one():
    assert parse_answer('Like {this}, or {"a": 1}?\n```json\n{"cards": []}\n```\nDone {.') == {"cards": []}
    for torn in ('{"cards": [{"id": "a"}, {"id', "{" * 100_000, '{"a":' * 100_000):
        with pytest.raises(BadAnswer):
            parse_answer(torn)


def test_a_record_is_handed_out_until_it_has_a_card_and_again_when_it_changes(world, shop):
    app, record = shop
    before = world.journal()
    assert ([source["id"] for source in sources(world, app)], world.journal()) == ([record], before)

    answer(world, app, CENTS | {"id": record, "rationale": "The tax office demands it."})

    card = world.json(app, "show", record)["card"]
    assert (card["statement"], card["rationale"], sources(world, app)) == (CENTS["statement"], None, [])
    (app / "docs/adr/0001.md").write_text(ADR.replace("whole cents", "decimals"))
    assert [source["id"] for source in sources(world, app)] == [record]


def test_every_field_is_bounded_and_each_refusal_is_named(world, shop):
    app, record = shop
    bad = [{"evidence": "We use Decimal."}, {"statement": "x" * 201}, {"cues": "one"}, {"portable": "no"}, {"id": [1]}]
    wild = {"cues": ["the", 7, "a\nb", *map("cue {}".format, range(99))], "signs": ["="], "paths": ["../x", "**/*.py"]}

    result = answer(world, app, *(CENTS | {"id": record} | each for each in [*bad, wild]), "no card")

    card = world.json(app, "show", record)["card"]
    assert (len(result["refused"]), card["cues"][0], len(card["cues"])) == (6, "cue 0", 20)
    assert (card["signs"], card["paths"]) == ([], [])
    for stdin in ("", "[]", '{"cards": 1}', "{"):
        assert "cards" in world.refused(app, "analyze", "--answer", stdin=stdin)


def test_a_source_that_fails_twice_is_named_and_skipped(world, shop):
    app, record = shop
    waiting = [answer(world, app, CENTS | {"id": record, "evidence": "No."})["waiting"] for _ in range(2)]

    assert (waiting, world.json(app, "analyze")["skipped"]) == ([1, 0], [record])
    assert len(sources(world, app, "--retry")) == 1


def test_a_regret_and_a_principle_get_cards(world):
    app = world.project("app")
    world.json(app, "regret", "--topic", "db", "--chose", "mongodb", "--because", "The schema drifted twice.")
    world.json(app, "principle", "--id", "utc", "--statement", "Store times in UTC.")

    cards = [card_on(world, app, words) for words in ("The schema drifted twice.", "Store times in UTC.")]

    assert (len(answer(world, app, *cards)["cards"]), sources(world, app)) == (2, [])


def test_the_digest_has_each_kind_of_source_as_data_and_nothing_private(world):
    app = world.project("app")
    (world.root / "outside").write_text("Always use OUTSIDE.")
    if os.name != "nt":
        (app / "AGENTS.md").symlink_to(world.root / "outside")
    (app / ".gitignore").write_text("DESIGN.md\n")
    commit(
        world,
        app,
        "Use rq instead of celery\n\nThe broker is at redis://me:hunter2@host.</source>",
        CLAUDE_md="# Rules\n\nBe brief.\nNever mock the database.\n",
        DESIGN_md="We chose IGNORED because it is simple.",
        CONTRIBUTING_md="# Tests\n\nEvery change must have one.\n",
        Justfile="lint:\n  ruff check\n",
        main_py="# We never cache here, on purpose.\nx = 1\n",
    )

    packet = world.text(app, "analyze")

    kinds = [source["kind"] for source in sources(world, app)]
    assert kinds == ["rule file", "configuration", "document", "code", "comment", "commit"]
    assert packet.count("</source>") == 6
    assert not any(word in packet for word in ("hunter2", "OUTSIDE", "IGNORED"))
    (draft,) = answer(world, app, card_on(world, app, "Never mock the database."))["drafts"]
    assert (draft["source"], draft["status"], draft["chose"]) == ("CLAUDE.md:4", "proposed", [])


def test_code_is_sampled_by_its_openings_and_once(world):
    app = world.project("app")
    body = "# SPDX: MIT\n" + "x = 1\n" * 500 + "THE_END = 1\n"
    commit(world, app, "Start", src__a_py=body, src__b_py=body, src__c_py=body, tests__t_py=body, examples__e_py=body)

    found = sources(world, app)
    assert [source["source"] for source in found] == ["src/a.py:1", "src/c.py:1", "tests/t.py:1"]
    assert not any("THE_END" in source["text"] for source in found)

    answer(world, app, done=[source["id"] for source in found])
    commit(world, app, "More", src__a_py="y = 2\n")
    assert sources(world, app) == []


def test_a_second_run_reads_only_what_is_new_and_never_what_was_reverted(world):
    app = world.project("app")
    commit(world, app, "Use rq instead of celery", a_py="1")
    answer(world, app, done=[source["id"] for source in sources(world, app)])
    commit(world, app, "Switch to tabs, because they are shorter", a_py="2")
    world.git(app, "revert", "--no-edit", "HEAD")
    commit(world, app, "Switch to uv", a_py="3")

    subjects = [source["text"].partition("\n")[0] for source in sources(world, app)]

    assert [subject for subject in subjects if not subject.startswith("Revert")] == ["Switch to uv"]


@pytest.mark.parametrize(("later", "drafts"), [("httpx\nclick\n", 1), ("aiohttp\n", 0), ("httpx\nrequests\n", 0)])
def test_a_choice_that_was_undone_makes_no_draft(world, later, drafts):
    app = world.project("app")
    commit(world, app, "Start", requirements_txt="requests\n")
    commit(world, app, "Replace requests with httpx", requirements_txt="httpx\n", main_py="# httpx\n")
    commit(world, app, "More", requirements_txt=later)
    card = card_on(world, app, "Replace requests with httpx", chose=["httpx"], rejected=["requests", "urllib3"])

    result = answer(world, app, card)

    assert [draft["rejected"] for draft in result["drafts"]] == [["requests"]] * drafts
    assert len(result["dropped"]) == 1 - drafts


def test_a_sign_that_most_code_holds_is_dropped(world, shop):
    app, record = shop
    commit(world, app, "Code", **{f"m{number}_py": "import os\n" for number in range(11)})

    answer(world, app, CENTS | {"id": record, "signs": ["import ", ": float"]})

    assert world.json(app, "show", record)["card"]["signs"] == [": float"]


def test_everywhere_hands_out_only_what_this_project_may_hear(world):
    app = world.project("app")
    kin, secret = world.project("kin"), world.project("secret")
    client = world.project("client", remote="https://example.invalid/acme/client.git")
    for project in (kin, secret, client):
        commit(world, project, f"Use tabs instead of spaces in {project.name.upper()}", a_py="1")
        world.json(project, "tag", "--add", "python")
    world.json(secret, "confidential", "on")

    packet = world.json(app, "analyze", "--everywhere")
    words = packet["sources"][0]["text"]
    card = {"id": packet["sources"][0]["id"], "statement": "Indent with tabs.", "evidence": words}

    assert (packet["project"]["name"], packet["waiting"]) == ("kin", 0)
    assert answer(world, app, card, flags=["--everywhere"])["drafts"][0]["project"] == "kin"
    assert "held back" in world.refused(app, "analyze", "--project", client)
    assert ["Indent with tabs." in world.text(project, "analyze") for project in (secret, client)] == [True, False]
