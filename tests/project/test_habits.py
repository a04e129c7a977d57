"""What a project's files say that it uses."""

import json

import pytest

from precedent_cli.core.uses import Use
from precedent_cli.manifests.uses import Uses
from precedent_cli.project.habits import Usage, shared_by
from tests.capture.scan.repositories import commit, python, scan, write

WORKFLOW = ".github/workflows/test.yml"
PLAIN = {"pyproject.toml": "[project]\nname = 'x'\n"}


@pytest.mark.parametrize(
    ("files", "question", "options"),
    [
        (python("click", "asgiref", "itsdangerous"), "cli framework", ["click"]),
        ({"requirements.txt": "click==8\nflask==3\nitsdangerous==2\nMarkupSafe==3\n"}, "cli framework", []),
        (python("click", "typer"), "cli framework", ["typer"]),
        (python("psycopg2-binary"), "database", ["postgres"]),
        (python("pyyaml"), "configuration format", []),
        (
            {"pyproject.toml": '[build-system]\nbuild-backend = "flit_core.buildapi"\n', "setup.py": ""},
            "build backend",
            ["flit"],
        ),
        ({"pyproject.toml": "[tool.hatch.build]\n[tool.uv]\n"}, "package manager", ["uv"]),
        ({"pyproject.toml": "[tool.ruff.lint]\r\n[tool.black]\r\n"}, "code formatter", ["black"]),
        ({"setup.cfg": "[tool:pytest]\n"}, "test framework", ["pytest"]),
        (PLAIN | {WORKFLOW: "steps:\n  - run: pip install uv\n  - run: uv run mypy .\n"}, "package manager", ["uv"]),
        (PLAIN | {WORKFLOW: "steps:\r\n  - name: pyright\r\n    run: python -m mypy\r\n"}, "type checker", ["mypy"]),
        (PLAIN | {".pre-commit-config.yaml": "hooks:\n  - id: ruff-check\n"}, "linter", ["ruff"]),
        (PLAIN | {"Justfile": "test:\n  @pytest\n", "docs/Makefile": ""}, "task runner", ["just"]),
        (PLAIN | {"src/x/__init__.py": "", "tests/__init__.py": ""}, "package layout", ["src layout"]),
        (
            {"package.json": json.dumps({"packageManager": "pnpm@9"}, indent=2), "yarn.lock": ""},
            "package manager",
            ["pnpm"],
        ),
        ({"package.json": json.dumps({"scripts": {"test": "tsc && vitest"}}, indent=2)}, "test framework", ["vitest"]),
        ({"go.mod": "module x\n", WORKFLOW: "- run: pip install x\n"}, "package manager", []),
        ({"LICENSE": "  Apache License\n  Version 2.0"}, "license", ["apache 2.0"]),
    ],
)
def test_the_files_answer_a_question(tmp_path, files, question, options):
    write(tmp_path, files)
    assert [use.option for use in Uses(str(tmp_path)).found if use.question == question] == options


def test_a_habit_needs_most_of_the_live_repositories_that_answer_in_its_ecosystem():
    def habits(*projects):
        usages = {
            key: Usage(date, [], [Use(ecosystem, "package manager", option)])
            for key, date, ecosystem, option in projects
        }
        return [(habit.use.option, len(habit.users), habit.of) for habit in shared_by(usages)]

    uv = [(f"h/me/{name}", "2025-06-01", "pypi", "uv") for name in "ab"]
    assert habits(*uv, *((f"h/me/{name}", "2025-01-01", "pypi", "pdm") for name in "cd")) == []
    assert habits(*uv, *((f"h/me/{name}", "2022-05-01", "pypi", "pdm") for name in "cde")) == [("uv", 2, 2)]
    assert habits(*uv, ("h/me/c", "2025-01-01", "npm", "bun"), ("h/me/d", "2025-01-01", "pypi", "pdm")) == [
        ("uv", 2, 3)
    ]
    assert habits(*((f"h/me/mono#{name}", "2025-06-01", "pypi", "uv") for name in "ab")) == []


def test_a_new_project_hears_what_else_most_projects_have_but_only_from_its_own_owner(world):
    for name in "abcd":
        folder = world.project(f"code/{name}")
        files = python("click", "zzinhouse", f"only-{name}") | {".editorconfig": "", "README.md": ""}
        commit(world, folder, f"Start {name}", files | {WORKFLOW: "steps:\r\n  - uses: 'acme/check@v1'\r\n"})
        write(folder, {".env": ""})
    scan(world, "--apply")
    begun, foreign = world.project("begun"), world.project("foreign", remote="https://example.invalid/client/x.git")
    write(begun, PLAIN)

    assert world.json(world.project("new"), "brief")["staples"] == [".editorconfig", "acme/check", "zzinhouse"]
    assert world.json(begun, "brief")["staples"] == []
    said = world.hook(foreign, "session-start")
    assert "click" in said and "zzinhouse" not in said
