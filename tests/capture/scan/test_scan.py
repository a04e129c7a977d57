import os
import subprocess

import pytest

from tests.capture.scan.repositories import ADR, commit, node, python, scan, service, snapshot, write


def on_a_terminal(world, where, typed, *words):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen([*world.cli, *words], cwd=where, env=world.env, **streams) as process:
        os.close(terminal)
        shown = b""
        try:
            while piece := os.read(keyboard, 4096):
                shown += piece
        except OSError:  # how Linux says that the terminal was closed
            pass
    os.close(keyboard)
    assert process.returncode == 0, shown
    return shown.decode()


needs_a_terminal = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def statuses(world, folder):
    return {each["title"]: each["status"] for each in world.json(folder, "list", "--all")["decisions"]}


def test_a_look_stores_nothing_and_ends_on_habits_and_the_next_command(world):
    for name in ("shop", "blog"):
        service(world, name)
    commit(world, world.project("code/old"), "Start", python("flask", "requests"))

    shown = world.text(world.home, "scan", "code")

    assert "2 of 3 Python services use httpx (http client)" in shown
    assert "http client in Python projects: httpx (blog, shop); requests (old)" in shown
    assert "--apply` stores tags for 3 projects, 2 ADRs and 2 drafts" in shown
    assert not world.store.exists()


def test_adrs_lend_at_once_and_drafts_only_when_accepted(world):
    service(world, "shop")
    new = world.project("code/new")
    commit(world, new, "Start", python("fastapi"))

    scan(world, "--apply")
    before_review = world.text(new, "brief")
    world.json(new, "review", "--everywhere", "--accept-all")

    assert "PostgreSQL" in before_review and "httpx" not in before_review
    assert 'http client: httpx, not requests  "We need async calls."' in world.text(new, "brief")


def test_a_second_run_adds_only_what_is_new_and_a_dismissal_sticks(world):
    shop = service(world, "shop")
    (draft,) = scan(world, "--apply")["shop"]["drafts"]
    world.json(shop, "review", "--reject", draft["id"])
    journal = world.journal()

    assert "Nothing is new." in world.text(world.home, "scan", "code", "--apply")
    assert world.journal() == journal
    assert world.verdict(shop, "http-client", "requests") != "conflict"

    commit(world, shop, "Move from FastAPI to Litestar", python("litestar", "httpx"))
    assert [each["title"] for each in scan(world, "--apply")["shop"]["drafts"]] == ["litestar over fastapi"]


def test_it_writes_nothing_into_a_repository_even_a_shared_one(world):
    shop = service(world, "shop")
    world.json(shop, "init", "--shared")
    stray = ADR.format(title="Use Redis", decision="We use Redis for the cache.")
    commit(world, shop, "Add a record", {"ops/decisions/0002-cache.md": stray})
    before = snapshot(shop)

    assert scan(world, "--apply")["shop"]["records"] == 2
    assert snapshot(shop) == before


def test_it_runs_nothing_that_a_repository_names(world):
    shop = service(world, "shop")
    trace = world.root / "ran"
    for setting in ("core.fsmonitor", "core.pager", "diff.external", "filter.x.clean"):
        world.git(shop, "config", setting, f"touch {trace.as_posix()}")
    write(shop, {".gitattributes": "* filter=x\n", "setup.py": f"open({str(trace)!r}, 'w')\n"})

    assert scan(world, "--apply")["shop"]["new_drafts"] == 1
    assert not trace.exists()


def test_clones_and_worktrees_are_one_project(world):
    shop = service(world, "shop")
    world.git(shop, "worktree", "add", "-q", "../shop-fix")
    world.git(shop, "clone", "-q", ".", "../copy")
    world.git(shop.parent / "copy", "remote", "set-url", "origin", "git@example.invalid:me/code/shop.git")

    (project,) = scan(world).values()

    assert (project["name"], len(project["clones"])) == ("shop", 2)


def test_programs_in_one_repository_are_modules_with_their_own_tags_drafts_and_adrs(world):
    app = world.project("code/app")
    adr = ADR.format(title="Use Redux", decision="We use Redux.")
    files = {"api/pyproject.toml": python("django")["pyproject.toml"], "web/docs/adr/0001-state.md": adr}
    commit(world, app, "Start", files | node("react-dom", "moment", folder="web/"))
    commit(world, app, "Replace moment with dayjs", node("react-dom", "dayjs", folder="web/"))

    looked, applied = scan(world), scan(world, "--apply")

    for projects in (looked, applied):
        assert projects["app/api"]["tags"] == ["python", "django", "service"]
        assert projects["app/web"]["tags"] == ["javascript", "react", "frontend"]
        assert [(each["records"], each["new_drafts"]) for each in projects.values()] == [(0, 0), (0, 0), (1, 1)]
    assert statuses(world, app / "web") == {"Use Redux": "accepted", "dayjs over moment": "proposed"}
    assert "Nothing is new." in world.text(world.home, "scan", "code", "--apply")


def test_a_broken_shallow_or_empty_repository_is_named_and_the_rest_go_on(world):
    shop = service(world, "shop")
    world.project("code/empty")
    (world.home / "code/broken/.git").mkdir(parents=True)
    world.git(shop, "clone", "-q", "--depth=1", shop.as_uri(), "../shallow")
    write(world.project("code/typo"), {"package.json": "{"})

    result = world.json(world.home, "scan", "code", "--apply")

    reasons = [(problem["name"], problem["reason"]) for problem in result["problems"]]
    for name, words in [("broken", "broken"), ("empty", "no commits"), ("shop", "shallow"), ("typo", "package.json")]:
        assert any(name == named and words in reason for named, reason in reasons), reasons
    assert statuses(world, shop)["httpx over requests"] == "proposed"


def test_a_skipped_repository_stays_out_until_it_is_scanned_by_its_own_folder(world):
    service(world, "shop")
    client = service(world, "clients/acme")

    assert list(scan(world, "--skip", "clients", "--apply")) == ["shop"]
    assert list(scan(world, "--apply")) == ["shop"]
    assert b"acme" not in world.journal()

    world.json(client, "scan", "--apply")
    assert sorted(scan(world)) == ["acme", "shop"]


def test_a_confidential_repository_is_stored_and_quoted_nowhere_else(world):
    client = service(world, "acme")
    commit(world, world.project("code/mine"), "Start", python("fastapi"))
    mine = world.home / "code/mine"

    shown = world.text(world.home, "scan", "code", "--confidential", "ACME", "--apply")
    shown += world.text(mine, "review", "--everywhere") + world.text(mine, "brief")

    assert not any(word in shown.lower() for word in ("httpx", "postgres", "2 of 2"))
    assert statuses(world, client) == {"Use PostgreSQL": "accepted", "httpx over requests": "proposed"}
    assert scan(world)["acme"]["confidential"]


def test_bad_input_is_refused(world):
    service(world, "acme")
    (world.home / "plain").mkdir()

    assert "no repository here is named" in world.refused(world.home, "scan", "code", "--confidential=acne", "--apply")
    assert "is not a folder" in world.refused(world.home, "scan", "nowhere")
    assert "no git repository" in world.refused(world.home, "scan", "plain")


def test_tags_reuse_the_words_in_use_and_never_replace_the_users(world):
    world.project("code/api", "backend,Python")
    service(world, "shop")

    projects = scan(world, "--apply")

    assert projects["shop"]["tags"] == ["Python", "fastapi", "backend"]
    assert sorted(projects["api"]["tags"]) == ["Python", "backend"]


def test_bare_tag_proposes_and_sets_nothing(world):
    shop = service(world, "shop")

    assert "`tag --add python,fastapi,service`" in world.text(shop, "tag")
    assert world.json(shop, "tag")["tags"] == []
    world.json(shop, "tag", "--add", "python")
    assert world.json(shop, "tag")["proposed"] == ["fastapi", "service"]


def test_the_hint_on_an_empty_store_leads_with_scan(world):
    shop, other = service(world, "shop"), world.project("other")

    assert "`scan " in world.hook(shop, "session-start")
    world.record(shop, "queue", "rq")
    assert "`scan " not in world.hook(other, "session-start", session="s2")


@needs_a_terminal
def test_a_terminal_is_asked_first_and_can_skip_or_mark_a_repository(world):
    shop, blog, acme = (service(world, name) for name in ("shop", "blog", "acme"))

    assert "Nothing was stored" in on_a_terminal(world, world.home, "\n", "scan", "code")
    assert not world.store.exists()
    shown = on_a_terminal(world, world.home, "skip nobody\ns blog\nc acme\ny\n", "scan", "code")

    assert 'no repository here is named "nobody"' in shown and "Stored tags for 2 projects" in shown
    assert (len(statuses(world, shop)), statuses(world, blog)) == (2, {})
    assert world.json(acme, "confidential")["confidential"]


@needs_a_terminal
def test_a_terminal_reviews_many_drafts_of_many_projects(world):
    blog, shop = service(world, "blog"), service(world, "shop")
    write(blog, {"CLAUDE.md": "- Use uv, not Poetry.\n- Use pytest, never unittest.\n"})
    scan(world, "--apply")

    shown = on_a_terminal(world, world.home, "a 9\nr 1\na 2-3\nq\n", "review", "--everywhere")

    assert statuses(world, blog) == {
        "Use PostgreSQL": "accepted",
        "httpx over requests": "retracted",
        "uv over Poetry": "accepted",
        "pytest over unittest": "accepted",
    }
    assert statuses(world, shop)["httpx over requests"] == "proposed" and "1 draft(s) still wait" in shown


def test_accept_all_spares_what_is_rejected_and_what_a_person_proposed(world):
    blog, shop = service(world, "blog"), service(world, "shop")
    world.record(shop, "queue", "kafka", "--status", "proposed")
    (unwanted,) = scan(world, "--apply")["blog"]["drafts"]

    assert "shows 3 in other projects" in world.text(world.home, "review")
    world.refused(world.home, "review", "--everywhere", "--accept-all", "--reject", "nosuchid")
    result = world.json(world.home, "review", "--everywhere", "--accept-all", "--reject", unwanted["id"])

    assert [(each["project"], each["title"]) for each in result["drafts"]] == [("shop", "kafka for queue")]
    assert [statuses(world, folder)["httpx over requests"] for folder in (blog, shop)] == ["retracted", "accepted"]


def test_a_draft_accepted_from_elsewhere_reaches_its_projects_shared_files(world):
    shop = service(world, "shop")
    world.json(shop, "init", "--shared")
    scan(world, "--apply")

    world.json(world.home, "review", "--everywhere", "--accept-all")

    assert any("httpx" in path.read_text() for path in (shop / "docs/adr").glob("*.md"))


def test_init_yes_observes_wires_and_says_so(world):
    shop = service(world, "shop")

    shown = world.text(shop, "init", "--yes")

    assert "now observed (2): fastapi, httpx" in shown and "Wired claude" in shown
    assert "session-start" in (shop / ".claude/settings.json").read_text()
    assert world.json(shop, "init", "--yes")["wiring"]["changed"] == []
    assert "this folder is in none" in world.refused(world.home, "init", "--yes")


def test_init_yes_adds_no_second_set_of_hooks_and_stops_at_broken_settings(world):
    shop = service(world, "shop")
    write(shop, {".claude/settings.json": "{,"})
    assert "settings.json" in world.refused(shop, "init", "--yes")

    world.json(shop, "install", "--agent", "claude-code")

    assert "already runs precedent" in world.text(shop, "init", "--yes")
    assert (shop / ".claude/settings.json").read_text() == "{,"


def test_a_swap_between_strangers_settles_no_question_for_other_projects(world):
    old, new = world.project("code/old"), world.project("code/new")
    commit(world, old, "Start", python("pyyaml", "pytest-foo"))
    commit(world, old, "Replace pyyaml with acme-pipeline", python("acme-pipeline", "pytest-foo"))
    commit(world, old, "Switch from pytest-foo to pytest-postgresql", python("acme-pipeline", "pytest-postgresql"))
    commit(world, new, "Start", python())

    assert scan(world, "--apply")["old"]["new_drafts"] == 2
    world.json(old, "review", "--accept-all")

    assert world.json(new, "brief")["precedent"] == []


def test_a_linter_file_that_cannot_be_read_is_named_and_the_rest_is_drafted(world):
    write(service(world, "shop"), {"ruff.toml": "[lint.flake8-tidy-imports.banned-api\n"})

    shown = world.text(world.home, "scan", "code")

    assert ("ruff.toml" in shown, "1 draft" in shown) == (True, True), shown
