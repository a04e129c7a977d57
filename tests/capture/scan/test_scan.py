import json

from tests.capture.scan.repositories import ADR, commit, node, python, scan, service, snapshot, write


def statuses(world, folder):
    return {each["title"]: each["status"] for each in world.json(folder, "list", "--all")["decisions"]}


def test_a_look_stores_nothing_and_ends_on_habits_and_the_next_command(world):
    for name in ("shop", "blog"):
        service(world, name)
    commit(world, world.project("code/old"), "Start", python("flask", "requests"))

    shown = world.text(world.home, "scan", "code")

    assert "Python: 2 of 3 use httpx (http client)" in shown
    assert "Python, http client: httpx (blog, shop); requests (old)" in shown
    assert "--apply` stores tags for 3 projects, the tools of 3 projects, 2 ADRs and 2 drafts" in shown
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
        assert any(named.endswith(name) and words in reason for named, reason in reasons), reasons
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


def test_accept_all_spares_what_is_rejected_and_what_a_person_proposed(world):
    blog, shop = service(world, "blog"), service(world, "shop")
    world.record(shop, "queue", "kafka", "--status", "proposed")
    (unwanted,) = scan(world, "--apply")["blog"]["drafts"]

    assert "shows 2 in other projects" in world.text(world.home, "review")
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


def tool(world, name, *packages, files=None, remote=None):
    folder = world.project(f"code/{name}", remote=remote and f"https://example.invalid/{remote}.git")
    commit(world, folder, "Start", python(*packages) | (files or {}))
    return folder


def habits(world, folder):
    return {habit["option"] for habit in world.json(folder, "brief")["habits"]}


def test_habits_follow_the_repositories_and_end_with_a_skip(world):
    first, _ = tool(world, "a", "click", "httpx"), tool(world, "b", "click", "httpx")
    new = world.project("new")
    scan(world, "--apply")
    assert habits(world, new) == {"click", "httpx"}

    commit(world, first, "Rework", python("typer", "httpx"))
    world.hook(first, "session-end")
    assert habits(world, new) == {"httpx"}

    scan(world, "--skip", "a", "--apply")
    assert habits(world, new) == set()
    world.json(first, "scan", "--apply")
    assert habits(world, new) == {"httpx"}


def test_what_comes_with_python_answers_its_question(world):
    for name in "ab":
        tool(world, name, "click", "pytest", "httpx")
    sources = {"cli.py": "import argparse\n", "tests/test_a.py": "class A(unittest.TestCase): ...\n"}
    plain = tool(world, "plain", files=sources)

    scan(world, "--apply")

    assert habits(world, plain) == {"httpx"}


def test_an_owner_with_no_commit_of_the_users_is_a_stranger_and_so_is_a_fork_of_theirs(world):
    world.env["GIT_AUTHOR_NAME"], world.env["GIT_AUTHOR_EMAIL"] = "Latest", "latest@example.invalid"
    for name in "ab":
        tool(world, name, "click", remote=f"stranger/{name}")
    del world.env["GIT_AUTHOR_NAME"], world.env["GIT_AUTHOR_EMAIL"]
    fork = tool(world, "fork", "click")
    world.git(fork, "remote", "add", "upstream", "https://example.invalid/famous/fork.git")
    mine = tool(world, "mine")
    world.project("code/fresh", remote="https://example.invalid/employer/fresh.git")

    shown = world.text(world.home, "scan", "code", "--apply")

    assert "You have no commit there" in shown and "`precedent owner NAME mine`" in shown
    owners = {each["name"].partition("/")[2]: each["kind"] for each in world.json(world.home, "owner")["owners"]}
    assert owners == {"stranger": "other", "famous": "other", "me": "work", "employer": "work"}
    assert habits(world, mine) == set()
    world.json(world.home, "owner", "stranger", "mine")
    scan(world, "--apply")
    assert habits(world, mine) == {"click"}


def test_a_strangers_clone_that_an_earlier_release_stored_is_a_stranger_unless_the_user_decided_there(world):
    world.env["GIT_AUTHOR_NAME"], world.env["GIT_AUTHOR_EMAIL"] = "Latest", "latest@example.invalid"
    clone, advised = tool(world, "a", remote="stranger/a"), tool(world, "b", remote="client/b")
    del world.env["GIT_AUTHOR_NAME"], world.env["GIT_AUTHOR_EMAIL"]
    world.json(clone, "tag", "--add", "python")
    world.record(advised, "queue", "rq")

    owners = world.json(world.home, "scan", "code", "--apply")["owners"]

    assert [owner["kind"] for owner in owners] == ["other", "work"]


def test_a_named_folder_covers_later_clones_and_links(world):
    tool(world, "mine")
    for folder in ("clients", "old"):
        (world.home / "code" / folder).mkdir()
    scan(world, "--confidential", "clients", "--skip", "old", "--apply")
    for name in ("clients/one", "clients/open", "old/two", "vendor", "../disk/ledger"):
        tool(world, name, remote=f"me/{name.rpartition('/')[2]}")
    (world.home / "code/clients/linked").symlink_to(world.home / "disk/ledger")
    (world.home / "code/loop").symlink_to(world.home / "code")
    world.json(world.home / "code/clients/open", "confidential", "off")

    found = {name: project["confidential"] for name, project in scan(world, "--apply").items()}

    assert found == {"mine": False, "one": True, "open": False, "ledger": True, "vendor": False}


def test_removed_tags_and_purged_drafts_do_not_come_back(world):
    app = tool(world, "app", files={"CLAUDE.md": "Use uv, not Poetry, because Initech pays for it.\n"})
    (draft,) = scan(world, "--apply")["app"]["drafts"]
    world.json(app, "tag", "--remove", "python")
    world.json(app, "purge", draft["id"], "--yes")
    write(app, {"CLAUDE.md": "# Rules\n\nUse uv, not Poetry,\nbecause Initech pays for it.\n"})

    again = scan(world, "--apply")["app"]

    assert (again["tags"], again["drafts"], b"Initech" in world.journal()) == ([], [], False)


def test_another_machine_gives_a_draft_the_same_id(world):
    service(world, "shop")
    here, there = (scan(world, "--apply", "--home", world.root / store)["shop"]["drafts"] for store in ("a", "b"))
    assert here[0]["id"] == there[0]["id"]


def test_a_blobless_clone_is_named(world):
    shop = service(world, "shop")
    world.git(shop, "config", "uploadpack.allowFilter", "true")
    world.git(world.home, "clone", "-q", "--filter=blob:none", shop.as_uri(), "thin")

    assert "partial clone" in world.text(world.home, "scan", "thin")


def test_a_decision_in_several_projects_is_one_line_and_one_answer_and_reasons_come_first(world):
    for name in "abc":
        tool(world, name, files={"CLAUDE.md": "Use uv, not Poetry.\n"})
    tool(world, "d", files={"CLAUDE.md": "Use pytest, not nose2.\n\nUse Ruff, not Pylint: it takes a second.\n"})
    scan(world, "--apply")

    lines = [row for row in world.text(world.home, "review", "--everywhere").splitlines() if ", not " in row[:40]]
    lines = [row for row in lines if not row.startswith(" ")]

    assert [row.partition(":")[0] for row in lines] == ["linter", "package manager", "test framework"]
    done = world.json(world.home, "review", "--accept", lines[1].rpartition("[")[2].strip("]"))
    assert sorted(each["project"] for each in done["accepted"]) == ["a", "b", "c"]


def test_accepting_all_leaves_out_what_would_only_crowd_or_fight_a_habit(world):
    for name in "ab":
        tool(world, name, "click")
    swaps = [("docopt", "click"), ("nose", "pytest"), ("arrow", "pendulum")]
    app = tool(world, "c", *(old for old, _ in swaps))
    commit(world, app, "Modernise", python(*(new for _, new in swaps)))
    commit(world, tool(world, "d", "docopt"), "Switch from docopt to fire", python("fire"))
    scan(world, "--apply")

    done = world.json(world.home, "review", "--everywhere", "--accept-all")

    assert ([each["chose"] for each in done["accepted"]], done["drafts"]) == ([["pendulum"]], [])


def test_drafted_conventions_are_grouped_by_their_rule_and_keep_their_cues_when_edited(world):
    rules = {
        "a": "Keep money in whole cents.",
        "b": "Always keep money in whole cents.",
        "c": "Keep money in decimals.",
    }
    for name, rule in rules.items():
        app = tool(world, name, files={"AGENTS.md": f"{rule}\n"})
        source = next(each for each in world.json(app, "analyze")["sources"] if rule in each["text"])
        card = {"id": source["id"], "statement": rule, "evidence": rule, "cues": ["discount code"]}
        assert world.run(app, "analyze", "--answer", stdin=json.dumps({"cards": [card]})).returncode == 0

    listed = world.json(world.home, "review", "--everywhere")
    assert [len(group) for group in listed["alike"]] == [2]
    world.json(app, "review", "--accept", listed["drafts"][-1]["id"], "--rationale", "Taxes need four places")

    assert rules["c"] in world.hook(app, "user-prompt-submit", prompt="Add a discount code")
