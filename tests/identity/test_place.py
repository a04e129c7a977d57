import json
import os

import pytest

from precedent_cli.core.project_keys import distinct_names, remote_key
from precedent_cli.identity.accounts import own_accounts
from precedent_cli.identity.workspace import Workspace


def here(world, folder):
    return sorted(decision["chose"][0] for decision in world.json(folder, "brief")["here"])


@pytest.mark.parametrize(
    "url",
    [
        "https://git.example/Me/app.git",
        "https://GIT.example:8443/Me/app/",
        "git@git.example:Me/app.git",
        "git.example:/Me/app",
        "ssh://git.example/~/Me/app",
        "ssh://git@git.example:2222/Me/app.git/",
        "https://me:s3cr3t@git.example/Me/app",
        "https://me:s3/c@r#t@git.example/Me/app",
        "https://git.example/Me/app.git?token=s3cr3t",
    ],
)
def test_every_way_of_writing_a_remote_is_one_project(url):
    assert remote_key(url) == "git.example/Me/app"


def test_a_credential_is_stored_nowhere(world):
    world.record(world.project("app", "web", remote="https://me:hunter2@git.example/me/app.git"), "ci", "buildkite")

    files = [path for path in world.root.rglob("*") if path.is_file() and ".git" not in path.parts]
    assert files
    assert not [path for path in files if b"hunter2" in path.read_bytes()]


def test_worktrees_and_subfolders_belong_to_their_repository_and_namesakes_do_not(world):
    first, second = world.project("a/api"), world.project("b/api")
    (first / "src").mkdir()
    world.git(first, "commit", "-q", "--allow-empty", "-m", "start")
    world.git(first, "worktree", "add", "-q", world.home / "fix")

    world.record(first / "src", "ci", "buildkite")
    world.record(world.home / "fix", "queue", "nats")

    assert (here(world, first), here(world, second)) == (["buildkite", "nats"], [])


def test_a_worktree_of_a_repository_with_no_remote_is_that_project(world):
    app = world.project("app", remote="")
    world.git(app, "commit", "-q", "--allow-empty", "-m", "start")
    world.git(app, "worktree", "add", "-q", world.home / "fix")

    world.record(app, "ci", "buildkite")

    assert here(world, world.home / "fix") == ["buildkite"]


def test_the_worktrees_of_a_bare_repository_are_one_project(world):
    app = world.project("app", remote="")
    world.git(app, "commit", "-q", "--allow-empty", "-m", "start")
    bare = (app / ".git").rename(world.home / "tool.git")
    world.git(bare, "config", "core.bare", "true")
    for name in ("one", "two"):
        world.git(bare, "worktree", "add", "-q", world.home / name)

    world.record(world.home / "one", "ci", "buildkite")

    assert here(world, world.home / "two") == ["buildkite"]


def test_the_letter_case_of_a_path_matters(world):
    world.record(world.project("one", remote="https://git.example/me/app"), "ci", "buildkite")

    assert here(world, world.project("two", remote="https://git.example/Me/App")) == []


def test_a_clone_that_moves_keeps_its_decisions(world):
    app = world.project("app")
    world.record(app, "ci", "buildkite")

    assert here(world, app.rename(world.home / "elsewhere")) == ["buildkite"]


def test_a_project_that_gains_a_remote_keeps_its_decisions_and_then_shares_them(world):
    app = world.project("app", "web", remote="")
    world.record(app, "ci", "buildkite")
    world.git(app, "remote", "add", "upstream", "git@git.example:me/app.git")
    before = world.journal()

    assert (here(world, app), world.journal()) == (["buildkite"], before)

    world.record(app, "queue", "nats")
    clone = world.project("clone", remote="https://git.example/me/app")
    assert (here(world, clone), world.json(clone, "tag")["tags"]) == (["buildkite", "nats"], ["web"])
    app.rename(world.home / "moved")
    assert here(world, world.project("app", remote="")) == []


def test_a_moved_project_with_no_remote_is_offered_a_merge(world):
    old = world.project("app", "web", remote="")
    world.record(old, "ci", "buildkite")
    new = old.rename(world.home / "renamed")

    assert "merge-project --from" in world.text(new, "maintain")
    world.json(new, "merge-project", "--from", old, "--into", ".")

    assert (here(world, new), world.json(new, "tag")["tags"]) == (["buildkite"], ["web"])
    assert world.json(new, "maintain")["findings"] == []


def test_a_remote_written_with_insteadof_or_in_an_include_is_found(world):
    world.record(world.project("app", remote="https://git.example/me/app"), "ci", "buildkite")
    short = world.project("short", remote="ex:me/app")
    world.git(short, "config", "url.https://git.example/.insteadOf", "ex:")
    included = world.project("included", remote="")
    (included / ".git" / "more").write_text('[remote "origin"]\nurl = "git@git.example:me/app" ; ours\n')
    world.git(included, "config", "include.path", "more")

    assert here(world, short) == here(world, included) == ["buildkite"]


def test_a_module_inherits_decisions_but_not_tags_and_nothing_from_a_sibling(world):
    repo = world.project("mono", "monorepo")
    for name in ("api", "api-bot"):
        (repo / name / "src").mkdir(parents=True)
        world.json(repo, "tag", "--project", name, "--add", name)
    world.record(repo, "ci", "buildkite")
    world.record(repo / "api" / "src", "build", "gradle")

    brief = world.json(repo / "api-bot", "brief")

    assert brief["project"] == {"name": "mono/api-bot", "tags": ["api-bot"]}
    assert ([d["chose"] for d in brief["inherited"]], brief["here"], brief["precedent"]) == ([["buildkite"]], [], [])
    assert here(world, repo / "api") == ["gradle"]


def test_the_home_directory_contains_nothing(world):
    world.git(world.home, "init", "-q")
    world.record(world.home, "shell", "fish")
    (world.home / "notes").mkdir()

    brief = world.json(world.home / "notes", "brief")

    assert (brief["project"]["name"], brief["here"], brief["inherited"]) == ("notes", [], [])


def test_a_changed_remote_joins_nothing_until_the_user_says_so(world):
    app = world.project("app", "web")
    (app / "api").mkdir()
    world.json(app, "tag", "--project", "api", "--add", "api")
    world.record(app, "ci", "buildkite")
    world.record(app / "api", "build", "gradle")
    world.git(app, "remote", "set-url", "origin", "https://git.example/team/shop")
    world.record(app, "queue", "nats")
    assert here(world, app) == ["nats"]
    assert "merge-project" in world.hook(app, "session-start")

    world.json(app, "merge-project", "--from", "app", "--into", ".")

    clone = world.project("clone", remote="git@git.example:team/shop.git")
    (clone / "api").mkdir()
    assert (here(world, clone), here(world, clone / "api")) == (["buildkite", "nats"], ["gradle"])
    assert "merge-project" not in world.hook(app, "session-start", session="s2")


def test_a_clone_does_not_take_over_what_another_repository_decided_in_its_folder(world):
    app = world.project("app", remote="")
    world.record(app, "ci", "buildkite")
    app.rename(world.home / "old")

    assert here(world, world.project("app", remote="https://git.example/acme/shop")) == []


def test_azures_addresses_are_one_project(world):
    world.record(world.project("one", remote="https://acme.visualstudio.com/DefaultCollection/P/_git/R"), "ci", "drone")

    addresses = ["acme@vs-ssh.visualstudio.com:v3/acme/P/R", "https://dev.azure.com/acme/P/_git/R"]
    for number, address in enumerate(addresses):
        assert here(world, world.project(f"clone{number}", remote=address)) == ["drone"]
    assert here(world, world.project("other", remote="globex@vs-ssh.visualstudio.com:v3/globex/P/R")) == []


def test_projects_of_one_name_print_apart():
    keys = ["x.example/acme/api", "x.example/globex/API", "y.example/acme/api", "x.example/acme/web"]

    assert list(distinct_names(keys).values()) == ["x.example/acme/api", "globex/API", "y.example/acme/api", "web"]


def test_gits_identity_names_the_users_accounts(world, monkeypatch):
    app = world.project("app")
    monkeypatch.setattr(os, "environ", world.env)
    assert own_accounts(Workspace(project=str(app))) == set()

    world.git(app, "config", "--global", "github.user", "Ann")
    world.git(app, "config", "user.email", "12-ann-lee@users.noreply.gitlab.com")

    assert own_accounts(Workspace(project=str(app))) == {"github.com/ann", "gitlab.com/ann-lee"}


def test_another_repository_in_the_same_folder_inherits_nothing(world):
    app = world.project("app")
    world.record(app, "ci", "buildkite")
    app.rename(world.home / "old")

    assert "buildkite" not in world.hook(world.project("app", remote="https://git.example/me/shop"), "session-start")


def test_a_fresh_clone_of_a_moved_repository_or_a_fork_is_offered_a_merge(world):
    world.record(world.project("app"), "ci", "buildkite")
    moved = world.project("moved", remote="https://git.example/team/app")
    fork = world.project("fork")
    world.git(fork, "remote", "add", "upstream", "https://example.invalid/me/app")

    for clone, old_remote in ((moved, "OLD_REMOTE"), (fork, "example.invalid/me/app")):
        said = world.hook(clone, "session-start")
        assert f"merge-project --from {old_remote}" in said
        assert "buildkite" not in said


def test_without_git_a_checkout_is_still_its_project(world):
    world.record(world.project("app"), "ci", "buildkite")
    clone = world.project("clone", remote="git@example.invalid:me/app.git")
    world.env["PATH"] = str(world.root)

    assert here(world, clone) == ["buildkite"]


def test_halves_that_were_stored_under_an_alias_or_in_other_letters_are_joined(world):
    spellings = {"drone": "github.com/Me/Shop", "nats": "github.com/me/shop", "uv": "work/me/shop"}
    (world.store / "journal").mkdir(parents=True)
    with open(world.store / "journal/older.jsonl", "w") as journal:
        for option, key in spellings.items():
            stamp = {"v": 1, "id": option, "clock": 1, "op": "record", "target": option, "project": key}
            print(json.dumps(stamp | {"title": option, "topics": [f"t-{option}"], "chose": [option]}), file=journal)
    (world.home / ".ssh").mkdir()
    (world.home / ".ssh/config").write_text("Host work\n  HostName ssh.github.com\n")
    by_alias = world.project("one", remote="git@work:me/shop.git")
    by_web = world.project("two", remote="https://github.com/ME/SHOP")

    assert (here(world, by_alias), here(world, by_web)) == (["drone", "nats", "uv"], ["drone", "nats"])

    assert world.record(by_alias, "cache", "valkey")["project"] == "Shop"
    (world.home / ".ssh/config").unlink()
    assert here(world, by_alias) == here(world, by_web) == ["drone", "nats", "uv", "valkey"]
