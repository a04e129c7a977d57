import json

import pytest


@pytest.fixture
def app(world):
    world.record(world.project("shop", "web"), "queue", "rq", "--rejected", "celery", why="lost 5% of\njobs")
    app = world.project("app", "web")
    (app / "requirements.txt").write_text("# no celery\nflask\ncelery\n")
    return app


def exits(world, app):
    return [world.run(app, "audit", *flags).returncode for flags in ([], ["--strict"])]


def test_a_comparable_projects_rejection_is_a_note_until_a_decision_clears_it(world, app):
    world.json(app, "observe")

    assert world.text(app, "audit").startswith("requirements.txt:3: note: celery was rejected for queue in shop")
    assert exits(world, app) == [0, 1]
    world.record(app, "scheduling", "celery")
    assert exits(world, app) == [0, 0]


def test_a_regret_fails_even_what_was_chosen_here(world, app):
    world.record(app, "web", "flask")
    regret = world.json(app, "regret", "--topic", "web", "--chose", "flask", "--because", "no async")

    done = world.run(app, "audit", "--json")

    first = json.loads(done.stdout)["findings"][0]
    assert (done.returncode, first["name"], first["verdict"], first["id"]) == (1, "flask", "regret", regret["id"])


def test_each_module_is_judged_by_what_binds_it(world, app):
    world.record(app, "dates", "date-fns", "--rejected", "moment")
    for module in "old", "new":
        (app / module).mkdir()
        (app / module / "package.json").write_text('{"devDependencies": {"moment": "2"}}')
        world.json(app / module, "tag", "--project", ".", "--add", "ui")
    world.json(app / "old", "diverge", "--topic", "dates", "--chose", "moment", "--because", "frozen")

    found = json.loads(world.run(app, "audit", "--json").stdout)["findings"]

    assert [each["manifest"] for each in found if each["severity"] == "error"] == ["new/package.json"]


def test_github_annotations_are_escaped_and_name_skipped_files(world, app):
    world.record(app, "queue", "rq", "--rejected", "celery", why="lost 5% of\njobs")
    (app / "a,b").mkdir()
    (app / "a,b/package.json").write_text("{")

    first, second, *_ = world.run(app, "audit", "--strict", "--format", "github").stdout.splitlines()

    assert first.startswith("::error file=requirements.txt,line=3,title=precedent::requirements.txt:3: celery was")
    assert '"lost 5%25 of jobs"' in first
    assert second.startswith(
        "::warning file=a%2Cb/package.json,title=precedent::a,b/package.json: skipped: it is not valid JSON"
    )


def test_with_no_store_it_gives_no_all_clear(world):
    assert "no decisions are on record" in world.text(world.project("app"), "audit")


def commit(world, app, files):
    for name, text in files.items():
        (app / name).write_text(text)
    world.git(app, "add", "-A")
    world.git(app, "commit", "-qm", "Work")


def findings(world, app, *flags):
    done = world.run(app, "audit", *flags, "--json")
    found = json.loads(done.stdout)["findings"]
    return done.returncode, [(each["file"], each["line"], each["kind"], each["severity"]) for each in found]


def test_a_branch_is_judged_by_what_it_adds_since_it_left_its_base(world, app):
    world.record(app, "http-client", "httpx", "--rejected", "requests")
    commit(world, app, {"old.py": "import requests\nx = 1\n"})
    world.git(app, "branch", "base")
    world.git(app, "mv", "old.py", "moved.py")
    commit(world, app, {"requirements.txt": "flask\ncelery\naiohttp\n", "größe 1.py": "\nimport requests as r\n"})
    (app / "untracked.py").write_text("from requests import get\n")

    assert findings(world, app, "--base", "base") == (
        1,
        [
            ("größe 1.py", 2, "rejected", "error"),
            ("untracked.py", 1, "rejected", "error"),
            ("requirements.txt", 3, "rival", "note"),
        ],
    )
    assert findings(world, app, "--staged") == (0, [])
    assert "shares history with" in world.refused(app, "audit", "--base", "no-such-branch")
    assert "pass one of them" in world.refused(app, "audit", "--staged", "--everywhere")


def test_a_question_never_fails_and_a_move_between_manifests_is_no_change(world, app):
    world.record(app, "web", "flask")
    commit(world, app, {})
    (app / "requirements.txt").unlink()
    (app / "pyproject.toml").write_text('[project]\ndependencies = ["flask", "celery"]\n')
    world.git(app, "add", "-A")
    assert findings(world, app, "--staged", "--strict") == (0, [])

    commit(world, app, {})
    (app / "pyproject.toml").write_text('[project]\ndependencies = ["celery"]\n')
    world.git(app, "add", "-A")

    assert findings(world, app, "--staged", "--strict") == (0, [("pyproject.toml", 2, "removed", "note")])


def test_amend_sets_and_clears_forbidden_text(world, app):
    logs = world.record(app, "logs", "structlog")["id"]
    (app / "a.py").write_bytes(b"\xef\xbb\xbf# print(a)\r\nprint(a, b)\r\n")
    world.git(app, "add", "a.py")

    assert world.json(app, "amend", "--id", logs, "--forbid", "print(a, b")["forbid"] == ["print(a, b"]
    assert "::error file=a.py,line=2," in world.run(app, "audit", "--staged", "--format", "github").stdout
    world.json(app, "amend", "--id", logs, "--forbid", "")
    assert findings(world, app, "--staged") == (0, [])


def test_everywhere_says_which_projects_still_use_it_and_which_it_could_not_find(world, app):
    world.json(world.home, "regret", "--topic", "web", "--chose", "flask", "--because", "no async")
    (world.home / "shop").rename(world.home / "moved")

    result = json.loads(world.run(world.home, "audit", "--everywhere", "--json").stdout)

    assert [(each["project"], each["name"]) for each in result["findings"]] == [("app", "flask"), ("app", "celery")]
    assert result["warnings"][0].endswith("is known for them: shop")


def test_moving_versions_to_a_central_list_adds_no_package(world, app):
    world.record(app, "mocking", "NSubstitute", "--rejected", "Moq")
    commit(world, app, {"App.csproj": '<Project><PackageReference Include="Moq" Version="4" /></Project>'})
    (app / "App.csproj").write_text('<Project><PackageReference Include="Moq" /></Project>')
    (app / "Directory.Packages.props").write_text('<Project><PackageVersion Include="Moq" Version="4" /></Project>')
    world.git(app, "add", "-A")

    assert findings(world, app, "--staged") == (0, [])


def test_a_branch_that_mends_a_manifest_is_judged_by_what_it_adds(world, app):
    world.record(app, "dates", "dayjs", "--rejected", "moment,luxon")
    commit(world, app, {"package.json": '{"dependencies": {"luxon": "3",'})
    commit(world, app, {"package.json": '{"dependencies": {"luxon": "3", "moment": "2"}}'})

    found = json.loads(world.run(app, "audit", "--base", "HEAD~1", "--json").stdout)["findings"]

    assert [each["name"] for each in found] == ["moment"]


def test_a_changed_file_that_cannot_be_read_is_named(world, app):
    commit(world, app, {"package.json": "{}", "data.py": ""})
    commit(world, app, {"package.json": '{"dependencies": ', "data.py": "\0import celery"})

    skipped = json.loads(world.run(app, "audit", "--base", "HEAD~1", "--json").stdout)["skipped"]

    assert sorted(each["file"] for each in skipped) == ["data.py", "package.json"]


def test_an_import_over_several_lines_is_new_when_its_package_is(world, app):
    world.record(app, "http-client", "httpx", "--rejected", "requests")
    commit(world, app, {"a.py": "from httpx import (\n    get,\n)\n", "b.py": "from requests import (\n    put,\n)\n"})
    (app / "a.py").write_text("from requests import (\n    get,\n)\n")
    (app / "b.py").write_text("from requests import (\n    put,\n    post,\n)\n")

    assert findings(world, app, "--base", "HEAD") == (1, [("a.py", 1, "rejected", "error")])


def test_a_scoped_package_stands_for_its_library_and_not_for_a_service(world, app):
    world.record(app, "editor", "lexical", "--rejected", "tiptap")
    world.record(app, "mobile", "html", "--rejected", "ionic")
    world.record(app, "hosting", "netlify", "--rejected", "vercel")
    packages = dict.fromkeys(["@tiptap/core", "@ionic/vue", "@vercel/ncc"], "1")
    (app / "package.json").write_text(json.dumps({"dependencies": packages}))

    found = json.loads(world.run(app, "audit", "--json").stdout)["findings"]

    assert [each["option"] for each in found if each["severity"] == "error"] == ["tiptap", "ionic"]
