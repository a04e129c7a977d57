"""What must not reach a team's files."""

import json

from tests.team.people import clone, pages, titles

TOKEN = "ghp_" + "a1B2" * 9


def test_a_secret_reaches_neither_a_file_nor_the_store_and_the_file_is_named(world, app):
    done = world.run(app, "record", "--title", "NATS", "--topic", "queue", "--chose", "nats", "--rationale", TOKEN)

    [(name, text)] = pages(app).items()
    assert TOKEN not in text + world.journal().decode() + done.stdout
    assert (name in done.stderr, done.stderr.count("[secret]")) == (True, 1)


def test_a_draft_from_an_ignored_file_binds_here_and_gets_no_file(world, app):
    (app / ".gitignore").write_text("CLAUDE.md\n")
    draft = {"v": 1, "id": "1", "clock": 1, "op": "record", "project": "example.invalid/me/app", "status": "proposed"}
    (world.store / "journal").mkdir(parents=True, exist_ok=True)
    with open(world.store / "journal/scan.jsonl", "w") as journal:
        for uid, file in (("hidden", "CLAUDE.md"), ("open", "AGENTS.md")):
            words = {"target": uid, "title": uid, "source": f"{file}:1", "details": {"quote": uid}}
            print(json.dumps(draft | words), file=journal)

    assert "git ignores" in world.run(app, "review", "--accept", "hidden,open").stderr
    world.json(app, "init", "--shared")
    world.text(app, "export", "--format", "madr", "--out", world.root / "out")

    assert sorted(titles(world, app)) == ["hidden", "open"]
    assert ["hidden" in text for text in pages(app).values()] == [False]
    assert len(list((world.root / "out").iterdir())) == 1


def test_a_regret_made_elsewhere_is_shared_without_its_reason(world, app):
    world.record(app, "queue", "celery")
    regret = world.json(world.project("other"), "regret", "--topic", "queue", "--chose", "celery", "--because", "NDA")

    world.json(app, "regret", "--share", regret["id"])

    assert ["NDA" in text for text in pages(app).values()] == [False, False]


def test_a_card_on_a_teammates_decision_is_kept_and_changes_no_file(world, app, mate):
    decision = world.record(app, "queue", "nats", why="it needs no broker of ours")
    theirs = clone(world, app, mate)
    before = pages(theirs)
    [source] = [each for each in mate.json(theirs, "analyze")["sources"] if each["kind"] == "record"]
    card = {"id": source["id"], "statement": "Send jobs through NATS.", "evidence": "it needs no broker of ours"}

    done = mate.run(theirs, "analyze", "--answer", stdin=json.dumps({"cards": [card]}))

    assert done.returncode == 0, done.stdout + done.stderr
    assert b"Send jobs through NATS." in mate.journal()
    assert "record" not in [each["kind"] for each in mate.json(theirs, "analyze")["sources"]]
    assert (pages(theirs), titles(mate, theirs)) == (before, [decision["title"]])


def test_sharing_starts_in_a_folder_that_git_does_not_ignore(world):
    project = world.project("site")
    (project / ".gitignore").write_text("/docs\n")

    assert world.json(project, "init", "--shared")["shared"] == "doc/adr"


def test_an_import_with_a_secret_is_masked_and_then_counts_as_unchanged(world):
    project = world.project("site")
    (project / "docs/adr").mkdir(parents=True)
    (project / "docs/adr/0001-rq.md").write_text(f"# Use RQ\n\nStatus: accepted\n\n## Decision\n\nUse {TOKEN}.\n")
    world.json(project, "import", ".")
    stored = world.journal()

    said = world.text(project, "import", ".", "--json") + world.text(project, "list", "--json")

    assert (world.journal(), TOKEN in stored.decode() + said) == (stored, False)
