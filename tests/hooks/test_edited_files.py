from tests.hooks.calls import write


def test_the_first_edit_of_a_governed_path_brings_its_decision(world):
    app = world.project("app")
    assert write(world, app, "main.py", "") == ""
    world.record(app, "migrations", "alembic", "--path", "db/,*.sql", why="hand-written ones drifted")

    assert write(world, app, "main.py", "") + write(world, app, "dbx/a.py", "") == ""
    said = write(world, app, "db/new/a.py", "")
    assert said.count('migrations, decided in this project: use alembic. Why: "hand-written ones drifted"') == 1
    assert write(world, app, "db/b.py", "") == ""
    assert "use alembic" in write(world, app, "deep/seed.sql", "", session="s2")


def test_a_decision_that_has_ended_governs_nothing(world):
    app = world.project("app")
    old = world.record(app, "migrations", "alembic", "--path", "db")
    world.json(app, "deprecate", old["id"], "--because", "no database now")

    assert write(world, app, "db/a.py", "") == ""


def test_importing_an_observed_package_invites_its_reason_once(world):
    app = world.project("app")
    (app / "requirements.txt").write_text("PyYAML\nflask\n")
    (app / "package.json").write_text('{"dependencies": {"zod": "3", "yaml": "2"}}')
    world.json(app, "observe")

    assert write(world, app, "a.py", "# import yaml\nimport zod\n") == ""
    assert write(world, app, "a.py", "import yaml\n").count("imports PyYAML, in use with no reason recorded") == 1
    assert write(world, app, "b.py", "import yaml\n") == ""
    assert "promote zod --topic" in write(world, app, "a.ts", 'import { z } from "zod"\n')
    world.json(app, "promote", "flask", "--rationale", "small")
    assert write(world, app, "c.py", "import flask\n") == ""
    assert world.faults() == ""
