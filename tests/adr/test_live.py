import pytest


def adr(title, decision, status="Accepted"):
    return f"# {title}\n\nStatus: {status}\n\n## Context\n\nLoad grew.\n\n## Decision\n\n{decision}\n"


MYSQL = adr("Use MySQL", "We use MySQL.")
POSTGRES = adr("Use PostgreSQL", "We use PostgreSQL.", "Accepted\n\nSupersedes [1](0001-db.md)")


def write(app, name, text):
    (app / name).parent.mkdir(parents=True, exist_ok=True)
    (app / name).write_text(text)


def titles(world, app):
    return [decision["title"] for decision in world.json(app, "list")["decisions"]]


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    write(app, "docs/adr/0001-db.md", MYSQL)
    world.json(app, "import", ".")
    return app


def test_a_new_file_counts_here_at_once_and_elsewhere_after_import(world, app):
    kin = world.project("kin", "web")
    assert "MySQL" in world.hook(app, "session-start")
    journal = world.journal()

    write(app, "docs/adr/0002-db.md", POSTGRES)

    brief = world.hook(app, "session-start", session="s2")
    assert ("PostgreSQL" in brief, "MySQL" in brief) == (True, False)
    assert [world.verdict(app, "database", name) for name in ("mysql", "postgres")] == ["divergence", "consistent"]
    assert world.verdict(kin, "database", "mysql") == "consistent"
    assert world.journal() == journal
    [live] = world.json(app, "list")["decisions"]

    world.json(app, "import", ".")

    assert [decision["uid"] for decision in world.json(app, "list")["decisions"]] == [live["uid"]]
    assert world.verdict(kin, "database", "postgres") == "consistent"


def test_a_changed_file_counts_until_it_is_changed_back(world, app):
    write(app, "docs/adr/0001-db.md", adr("Use MySQL", "We use MySQL.", "Deprecated"))
    assert titles(world, app) == []

    write(app, "docs/adr/0001-db.md", MYSQL)
    assert titles(world, app) == ["Use MySQL"]


def test_amendments_and_purges_outlast_a_change(world, app):
    world.json(app, "amend", "--id", "ADR-0001", "--title", "My words")
    write(app, "docs/adr/0001-db.md", MYSQL + "\nIt is hosted.\n")
    [decision] = world.json(app, "list")["decisions"]
    assert (decision["title"], "hosted" in decision["body"]) == ("My words", True)

    world.json(app, "purge", "ADR-0001", "--yes")

    assert titles(world, app) == []


def test_a_file_that_is_not_stored_can_be_retracted(world, app):
    write(app, "docs/adr/0002-db.md", POSTGRES)

    world.json(app, "retract", "ADR-0002", "--because", "a stranger's")

    assert titles(world, app) == ["Use MySQL"]


def test_a_renamed_file_is_the_same_decision(world, app):
    (app / "docs/adr/0001-db.md").rename(app / "docs/adr/0001-mysql.md")

    assert titles(world, app) == ["Use MySQL"]


def test_what_import_skips_is_skipped(world, app):
    write(app, "docs/adr/template.md", adr("Title", "We use Oracle."))
    write(app, "docs/adr/examples/0009-x.md", adr("Use Oracle", "We use Oracle."))
    write(app, "docs/0003-elsewhere.md", adr("Use Redis", "We use Redis."))

    assert titles(world, app) == ["Use MySQL"]


def test_a_file_that_cannot_be_read_is_named(world, app):
    write(app, "docs/adr/0002-db.md", "<<<<<<< ours\n# A\n=======\n# B\n>>>>>>> theirs\n")

    assert "docs/adr/0002-db.md" in world.text(app, "check", "--chose", "oracle")


def test_importing_one_file_does_not_bring_its_neighbours(world):
    app = world.project("app")
    write(app, "docs/adr/0001-db.md", MYSQL)
    write(app, "docs/adr/0002-db.md", POSTGRES)

    world.json(app, "import", "docs/adr/0001-db.md")

    assert titles(world, app) == ["Use MySQL"]


def test_a_new_entry_in_an_imported_log_counts(world):
    def entry(number, title):
        return f"## ADR-00{number}: {title}\n\nStatus: Accepted\n\nDecision: {title}.\n\n"

    app = world.project("app")
    log = "# Decisions\n\n" + entry(1, "Use MySQL") + entry(2, "Use Redis")
    write(app, "DECISIONS.md", log)
    world.json(app, "import", ".")

    write(app, "DECISIONS.md", log + entry(3, "Use httpx"))

    assert titles(world, app) == ["Use MySQL", "Use Redis", "Use httpx"]


def test_the_guards_see_a_new_file_within_the_session(world, app):
    edit = {"tool_name": "Write", "tool_input": {"file_path": str(app / "a.py"), "content": "import requests\n"}}
    world.hook(app, "session-start")
    assert world.hook(app, "pre-tool", **edit) == ""

    write(app, "docs/adr/0002-http.md", adr("Use httpx instead of requests", "We use httpx instead of requests."))

    assert "httpx" in world.hook(app, "pre-tool", **edit)
