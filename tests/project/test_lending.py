"""A project is lent only what it can use, and its own choices stand."""

import pytest

from precedent_cli.core.gate import Gate
from precedent_cli.identity.workspace import Workspace
from precedent_cli.manifests import ecosystems, triggers
from precedent_cli.project.lending import Lending


def service(world, name, manifest=None, text=""):
    app = world.project(name, "web")
    if manifest:
        (app / manifest).parent.mkdir(parents=True, exist_ok=True)
        (app / manifest).write_text(text)
    return app


@pytest.fixture
def sharp(world):
    """A C# service beside a Python one."""
    lender = service(world, "lender", "requirements.txt", "acme-flags==1.0\n")
    world.record(lender, "package manager", "uv", "--rejected", "poetry")
    world.record(lender, "persistence", "postgres")
    world.record(lender, "toggles", "acme-flags")
    return service(world, "sharp", "src/Api/Api.csproj", "<Project></Project>")


def test_packages_stay_in_their_ecosystem_and_services_cross(world, sharp):
    def lent(where):
        return sorted(line["option"] for line in world.json(where, "brief")["precedent"])

    assert lent(sharp) == ["postgres"]
    assert [each["topic"] for each in world.json(sharp, "suggest")["open"]] == ["persistence"]
    assert world.json(sharp, "plan", "pick a package manager")["decisions"] == []
    assert world.verdict(sharp, "package manager", "poetry") == "related"
    assert lent(service(world, "empty")) == ["acme-flags", "postgres", "uv"]


def test_an_unknown_answer_to_a_question_about_packages_is_suggested_only_in_the_lenders_ecosystem(world, sharp):
    world.record(world.home / "lender", "http client", "acme-http", "--rejected", "acme-fetch")
    world.record(world.home / "lender", "hosting", "acme-cloud")

    brief = world.text(sharp, "brief")

    assert ("acme-http" in brief, "acme-cloud" in brief) == (False, True)
    assert world.verdict(sharp, "http client", "acme-fetch") == "conflict"
    assert "acme-http" in world.text(service(world, "snake", "requirements.txt"), "brief")


def test_a_kept_brief_follows_a_new_manifest(world, sharp):
    assert "acme-flags" not in world.hook(sharp, "session-start")

    (sharp / "pyproject.toml").write_text("")

    assert "acme-flags" in world.hook(sharp, "session-start", session="s2")


def test_an_act_is_lent_what_its_own_ecosystem_has(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    lending = Lending(Workspace(str(tmp_path / "store"), str(tmp_path)), [str(tmp_path)], Gate())

    assert [lending.may_lend("other", "celery", act) for act in ("", "pypi", "npm")] == [False, True, False]


def test_ecosystems_come_from_the_projects_own_manifests(tmp_path):
    for path in ("go.mod", "web/package.json", "docs/requirements.txt", "node_modules/x/Gemfile", "api/main.go"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text("")

    assert ecosystems.ecosystems_of_project([str(tmp_path)]) == {"go", "npm"}
    assert ecosystems.ecosystems_of_project([str(tmp_path / "api"), str(tmp_path)]) == {"go"}
    for pattern, reader in triggers.MANIFESTS.items():
        assert reader == "compose" or ecosystems.ecosystem_of_manifest(pattern.replace("*", "x")), pattern


def test_a_sibling_reopens_no_choice_made_here(world, bot):
    world.record(bot, "persistence", "sqlite")

    answer = world.json(bot, "check", "--topic", "db", "--chose", "sqlite")
    plan = world.json(bot, "plan", "change persistence")

    assert (answer["verdict"], [found["kind"] for found in answer["findings"]]) == (
        "consistent",
        ["consistent", "conflict", "conflict"],
    )
    assert world.verdict(bot, None, "sqlite") == "consistent"
    assert [len(plan[name]) for name in ("in_force", "overruled", "precedent", "rejected")] == [1, 1, 0, 0]


def test_a_plan_keeps_borrowed_decisions_out_of_those_in_force(world, bot):
    plan = world.json(bot, "plan", "change persistence")

    assert [len(plan[name]) for name in ("in_force", "precedent", "rejected")] == [0, 1, 1]


def test_maintain_sees_a_clash_only_between_rivals(world):
    app = world.project("app")
    uv = world.record(app, "package manager", "uv")
    world.record(app, "package manager", "bun")
    assert world.json(app, "maintain")["findings"] == []

    poetry = world.record(app, "dependency management", "poetry")
    assert [found["ids"] for found in world.json(app, "maintain")["findings"]] == [[uv["id"], poetry["id"]]]
