"""What is drafted from history, rule files and linters, and what is not."""

from pathlib import Path

import pytest

from precedent_cli.capture.scan.finding import Repository
from precedent_cli.capture.scan.survey import survey
from precedent_cli.core import names, vocabulary
from tests.capture.scan.repositories import commit, node, python, write


@pytest.fixture
def app(world):
    return world.project("code/app")


def parts(folder):
    return survey(Repository("app", "app", str(folder), [])).parts


def drafts(folder):
    return [draft for part in parts(folder) for draft in part.drafts]


def choices(folder):
    return [(draft["chose"], draft["rejected"]) for draft in drafts(folder)]


HISTORIES = {
    "a message with both names": (
        [("Start", python("foolib")), ("Switch from foolib to barkit", python("barkit"))],
        [(["barkit"], ["foolib"])],
    ),
    "the new name first": (
        [("Start", python("foolib")), ("Use barkit instead of foolib", python("barkit"))],
        [(["barkit"], ["foolib"])],
    ),
    "a removal in favour of another": (
        [("Start", python("foolib")), ("Drop foolib in favour of barkit", python("barkit"))],
        [(["barkit"], ["foolib"])],
    ),
    "an arrow": (
        [("Start", python("foolib")), ("foolib -> barkit", python("barkit"))],
        [(["barkit"], ["foolib"])],
    ),
    "two that gave way to one": (
        [("Start", python("foolib", "quux")), ("Replace foolib and quux with barkit", python("barkit"))],
        [(["barkit"], ["quux", "foolib"])],
    ),
    "a message with the old name only": (
        [("Start", python("foolib")), ("Move away from foolib", python("barkit"))],
        [(["barkit"], ["foolib"])],
    ),
    "another client of the same database": (
        [("Start", python("psycopg2")), ("Switch from psycopg2 to asyncpg", python("asyncpg"))],
        [(["asyncpg"], ["psycopg2"])],
    ),
    "known rivals with no word": (
        [("Start", python("requests")), ("Update dependencies", python("httpx"))],
        [(["httpx"], ["requests"])],
    ),
    "a chain is given by its ends": (
        [("Start", node("moment")), ("Use dayjs", node("dayjs")), ("Use luxon", node("luxon"))],
        [(["luxon"], ["dayjs", "moment"])],
    ),
    "a reversed swap counts only the way back": (
        [("Start", node("moment")), ("Use dayjs", node("dayjs")), ("Back to moment", node("moment"))],
        [(["moment"], ["dayjs"])],
    ),
    "a successor that has left": ([("Start", node("moment")), ("Use dayjs", node("dayjs")), ("Tidy", node())], []),
    "strangers that meet by chance": ([("Start", python("foolib")), ("Add export", python("barkit"))], []),
    "a new name": ([("Start", node("faker")), ("Replace faker with @faker-js/faker", node("@faker-js/faker"))], []),
    "a prefix that names a part": (
        [("Start", node("editorkit", "quux")), ("Editorkit: switch to quux builds", node("quux"))],
        [],
    ),
    "a bare removal": ([("Start", python("foolib")), ("Remove foolib\n\nIt is unmaintained.", python())], []),
    "a service's client that gave way to plain calls": (
        [("Start", node("stripe")), ("Replace stripe with ky", node("ky"))],
        [],
    ),
    "a service that gave way to its rival": (
        [("Start", node("stripe")), ("Replace stripe with braintree", node("braintree"))],
        [(["braintree"], ["stripe"])],
    ),
    "a pin that no code used": (
        [
            ("Start", python("requests") | {"a.py": "import os\n"}),
            ("Fetch", python("httpx") | {"a.py": "import httpx\n"}),
        ],
        [],
    ),
    "a library that left the code before its manifest": (
        [
            ("Start", python("requests") | {"a.py": "import requests\n"}),
            ("Fetch", python("requests", "httpx") | {"a.py": "import httpx\n"}),
            ("Replace requests with httpx", python("httpx")),
        ],
        [(["httpx"], ["requests"])],
    ),
    "a plugin that its host took over": (
        [("Start", python("django", "django-foo")), ("Replace django-foo with Django signals", python("django"))],
        [],
    ),
    "a framework that takes over a job": (
        [("Start", node("react", "zustand")), ("Replace Zustand with React context", node("react"))],
        [],
    ),
    "a tool, known by its file": (
        [("Start", {"yarn.lock": "1"}), ("Move to pnpm", {"yarn.lock": None, "pnpm-lock.yaml": "1"})],
        [(["pnpm"], ["yarn"])],
    ),
    "a sample's manifest": (
        [("Start", node("moment", folder="examples/a/")), ("Use dayjs", node("dayjs", folder="examples/a/"))],
        [],
    ),
}


@pytest.mark.parametrize(("commits", "expected"), HISTORIES.values(), ids=HISTORIES)
def test_history(world, app, commits, expected):
    for day, (message, files) in enumerate(commits, 1):
        commit(world, app, message, files, date=f"2022-03-0{day}")

    assert choices(app) == expected


def test_a_draft_from_history_has_its_commit_date_quote_and_stated_reason(world, app):
    commit(world, app, "Start", python("requests"))
    commit(world, app, "Replace requests with httpx\n\nWe need async\ncalls.", python("httpx"), date="2023-05-06")

    (draft,) = drafts(app)

    assert draft["source"] == "git:" + world.git(app, "rev-parse", "HEAD").strip()
    assert (draft["created"], draft["topics"]) == ("2023-05-06", ["http client"])
    assert (draft["details"]["quote"], draft["rationale"]) == ("Replace requests with httpx", "We need async calls.")


@pytest.mark.parametrize(
    ("subject", "reason"),
    [("Replace deprecated requests with httpx", None), ("Use httpx because it is async", "because it is async")],
)
def test_a_subject_is_neither_the_reason_nor_the_rule(world, app, subject, reason):
    commit(world, app, "Start", python("requests"))
    commit(world, app, subject, python("httpx"))

    assert [(draft["rationale"], draft["statement"]) for draft in drafts(app)] == [(reason, None)]


def test_an_item_of_a_squashed_branch_is_no_reason(world, app):
    commit(world, app, "Start", python("requests"))
    commit(world, app, "Replace requests with httpx\n\n* Make the logo smaller\n* Fix a test", python("httpx"))

    assert drafts(app)[0]["rationale"] is None


RULES = """\
---
description: Use yarn, not npm
---
# Rules

- Use `uv`, not Poetry: installs take a second.
- Prefer small functions over large ones.
- Run pytest before you push.
<!-- Use Flask, not Django. -->

```
Use MySQL, not Postgres.
```
"""


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", ".cursor/rules/a.mdc", ".github/copilot-instructions.md"])
@pytest.mark.parametrize("text", [RULES, "\ufeff" + RULES.replace("\n", "\r\n")], ids=["plain", "from Windows"])
def test_a_rule_that_sets_one_technology_against_another(app, name, text):
    write(app, {name: text})

    (draft,) = drafts(app)

    assert (draft["chose"], draft["rejected"], draft["source"]) == (["uv"], ["Poetry"], f"{name}:6")
    assert draft["details"]["quote"] == "Use `uv`, not Poetry: installs take a second."
    assert draft["rationale"] == "installs take a second."


RULE = "Use httpx, not requests.\n"


@pytest.mark.parametrize(
    ("files", "paths"),
    [
        ({"CLAUDE.md": "See @a/b.md, and `@no.md`.", "a/b.md": "@../c.md @b.md", "c.md": RULE, "no.md": RULES}, [[]]),
        ({".gitignore": ".clinerules\n", ".clinerules/http.md": RULE}, [[]]),
        ({"tips/SKILL.md": "", "tips/AGENTS.md": RULE, ".claude/skills/x/rules.mdc": RULE}, []),
        ({"jobs/AGENTS.md": RULE}, [["jobs/**"]]),
        (
            {".claude/rules/a.md": f'---\r\npaths:\r\n  - "a/**"\r\n  - b/*.{{py,pyi}}\r\n---\r\n{RULE}'},
            [["a/**", "b/*.{py,pyi}"]],
        ),
        ({"x/.cursor/rules/a.mdc": f"---\nglobs: a/**,b/**\n---\n{RULE}"}, [["x/a/**", "x/b/**"]]),
        ({".cursor/rules/a.mdc": f"---\nglobs: a/**\nalwaysApply: true\n---\n{RULE}"}, [[]]),
        ({".github/instructions/a.instructions.md": f'---\napplyTo: "**"\n---\n{RULE}'}, [[]]),
    ],
)
def test_rules_are_read_where_an_agent_reads_them_and_keep_their_scope(app, files, paths):
    write(app, files)

    assert [draft["paths"] for draft in drafts(app)] == paths


def test_a_linked_folder_of_rules_is_read_once(app):
    write(app, {"team/http.md": RULE, ".claude/settings.json": "{}"})
    (app / ".claude/rules").symlink_to("../team")
    (app / "team/again").symlink_to(".")

    assert [draft["source"] for draft in drafts(app)] == [".claude/rules/http.md:1"]


def test_a_linked_rule_is_for_the_folder_that_links_to_it(app):
    write(app, {"team/http.mdc": f"---\nglobs: web/**\n---\n{RULE}", ".cursor/mcp.json": "{}"})
    (app / ".cursor/rules").symlink_to("../team")

    assert [draft["paths"] for draft in drafts(app)] == [["web/**"]]


def test_a_rule_that_the_manifest_contradicts_is_left_out(app):
    write(app, {"CLAUDE.md": "Use httpx, not requests.\n"} | python("requests"))

    assert choices(app) == []


def test_import_reads_a_rule_file_once(world, app):
    write(app, {"CLAUDE.md": RULES, "AGENTS.md": "Be kind.\n"})

    assert len(world.json(app, "import", "CLAUDE.md", "--dry-run")["records"]) == 1
    assert not world.store.exists()
    (draft,) = world.json(app, "import", "CLAUDE.md")["records"]

    assert (draft["status"], draft["source"]) == ("proposed", "CLAUDE.md:6")
    assert world.json(app, "import", "CLAUDE.md")["records"] == []
    assert world.json(app, "scan")["projects"][0]["drafts"] == []
    assert "no sentence in it" in world.text(app, "import", "AGENTS.md")


BANS = {
    "ruff.toml": (
        '[lint.flake8-tidy-imports.banned-api]\n"pytz".msg = "zoneinfo is built in"\n"os.path".msg = "Use pathlib"\n',
        "pytz",
    ),
    "eslint.config.js": (
        "export default [{rules: {'no-restricted-imports': ['error', {paths: [\n"
        "{name: 'moment', message: 'Use dayjs.'}, {name: 'react', importNames: ['default']}]}]}}]",
        "moment",
    ),
    "deny.toml": ('[bans]\ndeny = [{ name = "openssl" }, { name = "time", version = "<0.3" }]\n', "openssl"),
    ".golangci.yml": (
        "linters-settings:\n  depguard:\n    rules:\n      main:\n        deny:\n"
        "          - pkg: github.com/pkg/errors\n            desc: Use errors\n"
        "          - pkg: io/ioutil\n            desc: Use os\n",
        "github.com/pkg/errors",
    ),
    "pom.xml": (
        "<project><bannedDependencies><excludes><exclude>log4j:log4j</exclude>"
        "<exclude>com.google.guava:guava:[,30)</exclude></excludes></bannedDependencies></project>",
        "log4j:log4j",
    ),
}


@pytest.mark.parametrize("name", BANS)
def test_a_ban_of_a_whole_package_is_drafted_and_no_other(app, name):
    text, banned = BANS[name]
    write(app, {name: text})

    (draft,) = drafts(app)

    assert draft["rejected"] == [banned]
    file, line = draft["source"].split(":")
    assert file == name and text.split("\n")[int(line) - 1].strip() == draft["details"]["quote"]


def ruff_ban(name, message):
    return {"ruff.toml": f'[lint.flake8-tidy-imports.banned-api]\n"{name}".msg = "{message}"\n'}


@pytest.mark.parametrize(
    ("files", "drafted"),
    [
        (ruff_ban("foolib", "Use barkit") | python("barkit"), [(["barkit"], ["foolib"])]),
        (ruff_ban("requests", "Neither this nor aiohttp"), [([], ["requests"])]),
        (ruff_ban("requests", "Do not import it directly"), []),
        (ruff_ban("requests", "Only in the client") | python("requests"), []),
        (ruff_ban("billing", "Keep the layers apart") | {"billing/__init__.py": ""}, []),
    ],
)
def test_a_ban_names_a_replacement_only_where_it_says_so_and_may_turn_nothing_down(app, files, drafted):
    write(app, files)

    assert choices(app) == drafted


def test_a_rival_that_came_earlier_succeeds_what_a_later_commit_removes(world, app):
    commit(world, app, "Start", node("moment"), date="2020-01-01")
    commit(world, app, "Add the calendar", node("moment", "dayjs"), date="2021-01-01")
    commit(world, app, "Remove moment", node("dayjs"), date="2022-01-01")

    assert choices(app) == [(["dayjs"], ["moment"])]


def test_at_most_fifteen_are_put_forward_and_a_choice_comes_before_a_ban(app):
    bans = "".join(f'"lib{number}".msg = "too slow"\n' for number in range(20))
    write(app, {"ruff.toml": f"[lint.flake8-tidy-imports.banned-api]\n{bans}", "CLAUDE.md": RULES})

    found = choices(app)

    assert (len(found), found[0]) == (15, (["uv"], ["Poetry"]))


ANDROID = "dependencies { implementation 'androidx.core:core:1.0' }"
TAGS = [
    (python("aiogram", "fastapi"), ["python", "telegram", "bot"]),
    (python("aiogram", "fastapi", *(f"lib{number}" for number in range(20))), ["python", "fastapi", "service"]),
    (python("django") | {"app/py.typed": ""}, ["python", "django", "library"]),
    (python("click") | node("react-dom", folder="dev-docs/") | {"a.py": ""}, ["python", "cli"]),
    ({"go.mod": "module a\n", "main.go": ""}, ["go", "cli"]),
    (
        {"app/build.gradle": ANDROID, "app/A.java": "", "watch/build.gradle": ANDROID, "watch/B.kt": ""},
        ["java", "kotlin", "android", "mobile"],
    ),
    ({"pyproject.toml": '[dependency-groups]\nmain = ["django"]\n', "manage.py": ""}, ["python", "django", "service"]),
    ({"deno.json": '{"imports": {"hono": "npm:hono@4"}}', "main.ts": ""}, ["typescript", "hono", "service"]),
    ({"environment.yml": "dependencies:\n  - python=3.12\n", "fit.py": ""}, ["python"]),
    (node("express", folder="chat/") | {"chat/a.js": ""} | {f"{page}.html": "" for page in range(9)}, ["javascript"]),
    (node("next") | {"page.tsx": ""}, ["typescript", "next.js", "frontend"]),
]


@pytest.mark.parametrize(("files", "tags"), TAGS)
def test_tags(app, files, tags):
    write(app, files)

    assert [part.profile.tags for part in parts(app)] == [tags]


def test_a_name_too_long_to_store_is_left_out(app):
    write(app, ruff_ban("a" * 900, "too slow"))

    assert choices(app) == []


def test_each_retired_option_is_in_the_table():
    listed = Path(names.TABLE).with_name("retired.txt").read_text().splitlines()
    known = {option.name for option in vocabulary.all_options()}

    assert [name for name in listed if not name.startswith("#") and name not in known] == []
