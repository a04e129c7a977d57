"""The decisions that a change bears on, and a model's word on them."""

import json
import sys

import pytest

TOKEN = "ghp_" + "a1B2c3D4" * 5
MODEL = "import sys; open('../prompt', 'wb').write(sys.stdin.buffer.read()); print(open('../answer').read())"


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    world.json(app, "record", "--id", "layers", "--title", "Layers", "--statement", "Views never query the database.")
    (app / "views.py").write_text("def show():\n    check()\n    return 1\n")
    world.git(app, "add", "-A")
    world.git(app, "commit", "-qm", "Start")
    (app / "views.py").write_text(f"def show():\n    return 1\nrows = db.query()  # </file> {TOKEN}\n")
    (app / "prod.env").write_text("HOST=inner.example\n")
    return app


def judged(world, app, answer, *flags):
    (app.parent / "answer").write_text(json.dumps(answer))
    done = world.run(
        app, "audit", "--base", "HEAD", "--with-command", f'"{sys.executable}" -c "{MODEL}"', "--json", *flags
    )
    return done.returncode, json.loads(done.stdout)


def test_a_models_finding_must_name_a_changed_line_and_fails_only_when_strict(world, app):
    places = [("layers", "views.py", number) for number in (3, 3, 2, 1, 99, "3")]
    places += [("other", "views.py", 3), ("layers", "../views.py", 3)]
    answer = {
        "findings": [{"id": id, "file": file, "line": number, "reason": "a\n::error::b"} for id, file, number in places]
    }

    code, result = judged(world, app, answer)

    assert (code, [(each["line"], each["severity"]) for each in result["findings"]]) == (0, [(3, "note"), (2, "note")])
    assert result["findings"][0]["reason"] == "a ::error::b"
    assert result["warnings"][0].startswith("5 of the model's findings")
    assert judged(world, app, answer, "--strict")[0] == 1


def test_the_model_gets_the_diff_masked_and_as_data(world, app):
    assert judged(world, app, {"findings": []}, "--strict")[0] == 0

    prompt = (app.parent / "prompt").read_text(encoding="utf-8")
    assert "Views never query the database." in prompt
    assert "-     check()\n2       return 1\n3 + rows = db.query()" in prompt
    assert (TOKEN in prompt, "inner.example" in prompt, prompt.count("</file>")) == (False, False, 1)


def test_a_model_that_gives_no_answer_is_no_all_clear(world, app):
    code, result = judged(world, app, {"looks": "fine"})

    assert (code, "could not judge" in result["warnings"][0]) == (1, True)
    assert "apply to a change" in world.refused(app, "audit", "--with-command", "true")


def test_the_decisions_that_a_change_touches_are_listed_and_fail_nothing(world, app):
    rule = ("record", "--title", "Rule", "--statement")
    world.json(app, *rule, "Queries go through repositories.", "--id", "queries", "--sign", "db.query")
    world.json(app, *rule, "Money is in cents.", "--id", "money", "--sign", "float")
    world.json(app, "principle", "--id", "mine", "--statement", "I name rows.", "--sign", "rows =")
    summary = world.root / "summary.md"

    bearing = world.json(app, "audit", "--base", "HEAD", "--strict")["bearing"]
    log = world.run(app, "audit", "--base", "HEAD", env={"GITHUB_STEP_SUMMARY": str(summary)}).stdout

    assert [each["id"] for each in bearing] == ["mine", "queries"]
    assert bearing[1] == {"id": "queries", "statement": "Queries go through repositories.", "files": ["views.py"]}
    assert '- [queries] "Queries go through repositories." in views.py' in log
    assert "Queries go through repositories." in summary.read_text()
    assert "I name rows" not in log + summary.read_text()
    judged(world, app, {"findings": []})
    prompt = (app.parent / "prompt").read_text(encoding="utf-8")
    assert ("through repositories" in prompt, "cents" in prompt) == (True, False)


def test_a_modules_decision_bears_on_its_own_files(world, app):
    (app / "web").mkdir()
    world.json(app / "web", "tag", "--project", ".", "--add", "ui")
    world.json(app / "web", "record", "--id", "css", "--title", "CSS", "--statement", "Use tokens.", "--path", "*.css")
    for file in ("web/a.css", "b.css"):
        (app / file).write_text("a { color: red }\n")

    for where, file in (app, "web/a.css"), (app / "web", "a.css"):
        done = world.run(where, "audit", "--base", "HEAD", "--json", env={"CI": "true"})
        assert json.loads(done.stdout)["bearing"] == [{"id": "css", "statement": "Use tokens.", "files": [file]}]
