"""Real git against a bare repository, with a home and a store for each machine."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.machines import Machine, holders, machines
from tests.world import World

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs shell scripts")


@pytest.fixture
def pair(tmp_path):
    return machines(tmp_path, 2)


def counts(result):
    return result["received"], result["sent"]


def test_two_machines_exchange_their_records(pair):
    one, two = pair
    one.decide("queue", "nats")
    two.decide("cache", "valkey")

    assert [counts(m.sync()) for m in (one, two, one, one)] == [(0, 1), (1, 1), (1, 0), (0, 0)]
    assert one.chosen() == two.chosen() == {"nats", "valkey"}
    assert one.text(one.app, "sync") == f"Up to date with {one.remote}\n"


def test_offline_edits_of_one_record_converge(pair):
    one, two = pair
    first = one.decide("persistence", "mongo")
    one.sync(), two.sync()

    one.json(one.app, "amend", "--id", first, "--title", "from one", "--rationale", "kept from one")
    two.json(two.app, "amend", "--id", first, "--title", "from two")
    successors = {one.decide("persistence", "postgres", "--supersedes", first)}
    successors.add(two.decide("persistence", "mysql", "--supersedes", first))
    two.json(two.app, "regret", "--topic", "persistence", "--chose", "mongo", "--because", "joins")
    one.sync(), two.sync(), one.sync()

    assert one.decisions() == two.decisions()
    old = one.json(one.app, "show", first)
    assert (old["title"], old["rationale"], old["status"]) == ("from two", "kept from one", "superseded")
    assert one.chosen() == {"postgres", "mysql"}
    assert one.verdict(one.app, "persistence", "mongo") == "regret"
    report = one.text(one.app, "maintain")
    assert all(successor in report for successor in successors)


def test_a_purge_reaches_every_file_of_every_machine(pair):
    one, two = pair
    secret = one.decide("auth", "oidc", why="PRIVATE-MARKER")
    one.decide("queue", "nats")
    one.sync(), two.sync(), one.sync()
    two.json(two.app, "amend", "--id", secret, "--title", "PRIVATE-MARKER again")
    assert holders(two, "PRIVATE-MARKER")

    said = one.text(one.app, "purge", secret, "--yes")

    assert "git history keeps it" in said
    assert holders(one, "PRIVATE-MARKER") == []
    assert one.sync("--dry-run")["erased_there"] == 1
    assert holders(one, "PRIVATE-MARKER") == []
    assert "history still holds" in one.text(one.app, "sync")
    assert two.sync()["erased_here"] == 2
    for machine in (one, two, one):
        machine.sync()
        assert holders(machine, "PRIVATE-MARKER") == []
        assert machine.chosen() == {"nats"}
    assert "PRIVATE-MARKER" not in one.remote_text()


def test_a_remote_that_was_emptied_is_filled_again(pair):
    one, two = pair
    one.decide("queue", "nats")
    one.sync()
    one.git(one.remote, "update-ref", "-d", "refs/heads/precedent")

    assert counts(one.sync()) == (0, 1)
    assert counts(two.sync()) == (1, 0)


def test_a_journal_that_was_deleted_is_fetched_again(pair):
    one, two = pair
    one.decide("queue", "nats")
    one.sync()
    for _ in range(2):
        assert counts(two.sync()) == (1, 0)
        shutil.rmtree(two.store / "journal")


def test_a_dry_run_changes_nothing(pair):
    one, two = pair
    one.decide("queue", "nats")
    one.sync()
    two.decide("cache", "valkey")
    before = two.journal(), two.remote_text()

    said = two.text(two.app, "sync", "--remote", two.remote, "--dry-run")

    assert said == f"Would receive 1 and send 1 operation(s), with {two.remote}\n"
    assert (two.journal(), two.remote_text()) == before
    assert "no remote is set" in two.refused(two.app, "sync")
    assert counts(two.sync()) == (1, 1)


@posix
def test_a_lost_push_race_is_retried(pair):
    one, two = pair
    one.decide("queue", "nats")
    two.decide("cache", "valkey")
    hooks = one.root / "hooks"
    hooks.mkdir()
    rival = f"HOME='{two.home}' PRECEDENT_HOME='{two.store}' {' '.join(two.cli)} sync --remote '{two.remote}'"
    (hooks / "pre-push").write_text(f'#!/bin/sh\nrm "$0"\n{rival}\n')
    (hooks / "pre-push").chmod(0o755)
    one.git(one.home, "config", "--global", "core.hooksPath", hooks)

    assert counts(one.sync()) == (1, 1)
    assert counts(two.sync()) == (1, 0)


def test_machines_that_sync_at_once_all_get_through(tmp_path):
    five = machines(tmp_path, 5)
    for number, machine in enumerate(five):
        machine.decide(f"topic{number}x", f"option{number}x")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(Machine.sync, [*five, five[0]]))

    five[0].sync()
    assert len(five[0].chosen()) == len(five[0].remote_text().splitlines()) == 5


def test_a_missing_remote_fails_and_loses_nothing(pair):
    one, _ = pair
    one.decide("queue", "nats")
    away = one.remote.rename(one.remote.with_name("away"))

    assert "nothing is lost" in one.refused(one.app, "sync", "--remote", one.remote)
    away.rename(one.remote)
    assert counts(one.json(one.app, "sync")) == (0, 1)


@posix
def test_a_refused_push_still_takes_in_what_was_fetched(pair):
    one, two = pair
    one.decide("queue", "nats")
    one.sync()
    two.decide("cache", "valkey")
    (one.remote / "hooks").mkdir(exist_ok=True)
    (one.remote / "hooks/pre-receive").write_text("#!/bin/sh\necho read only today; exit 1\n")
    (one.remote / "hooks/pre-receive").chmod(0o755)

    done = two.run(two.app, "sync", "--remote", two.remote)

    assert (done.returncode, "read only today" in done.stderr) == (1, True)
    assert two.chosen() == {"nats", "valkey"}


@posix
def test_a_silent_remote_is_given_up_and_could_not_have_asked(pair):
    one, _ = pair
    ssh, seen = one.root / "ssh", one.root / "seen"
    ssh.write_text(f"#!/bin/sh\necho $$ $GIT_TERMINAL_PROMPT $SSH_ASKPASS_REQUIRE > '{seen}'\nexec sleep 600\n")
    ssh.chmod(0o755)
    one.env |= {"GIT_SSH_COMMAND": str(ssh)}

    assert "did not answer for 10 seconds" in one.refused(one.app, "sync", "--remote", "git@example.invalid:me/d.git")
    assert seen.read_text().split()[1:] == ["0", "never"]


@posix
def test_ssh_may_ask_only_a_user_at_a_terminal(pair):
    one, _ = pair
    ssh = one.root / "ssh"
    ssh.write_text('#!/bin/sh\n[ "$SSH_ASKPASS_REQUIRE" = never ] && echo denied >&2 && exit 255\nexec sh -c "$2"\n')
    ssh.chmod(0o755)
    one.env |= {"GIT_SSH_COMMAND": str(ssh), "GIT_SSH_VARIANT": "simple"}
    one.decide("queue", "nats")
    words = ["sync", "--remote", f"example.invalid:{one.remote}"]

    assert "denied" in one.refused(one.app, *words)
    with ExitStack() as stack:
        _, terminal = (stack.enter_context(open(end)) for end in os.openpty())
        subprocess.run([*one.cli, *words], cwd=one.app, env=one.env, stdin=terminal, check=True)
    assert "nats" in one.remote_text()


def test_a_credential_is_never_stored_or_printed(pair):
    one, _ = pair
    one.git(one.home, "config", "--global", f"url.{one.remote.parent.as_uri()}/.insteadOf", "https://example.invalid/")
    one.decide("queue", "nats")

    for name, code in (("missing.git", 1), (one.remote.name, 0)):
        done = one.run(one.app, "sync", "--remote", f"https://me:s3cr3t@example.invalid/{name}")
        assert done.returncode == code
        assert "s3cr3t" not in done.stdout + done.stderr
        assert "neither used nor saved" in done.stdout + done.stderr
        assert holders(one, "s3cr3t") == []


def test_only_our_journal_travels_and_only_on_its_own_branch(pair):
    one, _ = pair
    one.git(one.app, "commit", "-q", "--allow-empty", "-m", "other work")
    one.git(one.app, "push", "-q", one.remote, "HEAD:refs/heads/main")
    one.decide("queue", "nats")
    theirs = {one.store / name: f"theirs: {name}" for name in ("journal.jsonl", "graph.db", "location")}
    for path, content in theirs.items():
        path.write_text(content)
    one.env["GIT_DIR"] = str(one.app / ".git")  # as inside a git hook

    one.sync()

    del one.env["GIT_DIR"]
    assert all(path.read_text() == content for path, content in theirs.items())
    assert one.git(one.remote, "ls-tree", "--name-only", "precedent") == "journal\n"
    assert one.git(one.remote, "log", "--format=%s", "main") == "other work\n"


def test_a_newer_versions_lines_travel_and_torn_ones_stay(pair):
    one, two = pair
    one.decide("queue", "nats")
    newer = b'{"v": 2, "id": "n1", "clock": 5, "op": "teleport"}\n'
    (one.store / "journal/other.jsonl").write_bytes(newer + b'{"v": 1, "op": "record", "title": "cut sho')

    assert counts(one.sync()) == (0, 2)
    assert counts(two.sync()) == (2, 0)
    assert newer in two.journal()
    assert b"cut sho" not in two.journal()


def test_sync_needs_no_git_identity_and_mends_a_killed_clone(pair):
    one, _ = pair
    (one.home / ".gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    one.decide("queue", "nats")
    one.sync()
    assert not list(one.home.rglob("sync.git"))
    clone = next(one.home.rglob("settings.json")).with_name("sync.git")
    (clone / "refs/heads").mkdir(parents=True)
    (clone / "refs/heads/precedent.lock").touch()
    one.decide("cache", "valkey")

    assert counts(one.sync()) == (0, 1)


def test_a_relative_path_works_from_anywhere_and_can_be_forgotten(pair):
    one, _ = pair
    one.json(one.app, "sync", "--remote", os.path.relpath(one.remote, one.app))

    assert one.json(one.root, "sync")["remote"] == str(one.remote)
    assert one.text(one.root, "sync", "--forget") == "This machine does not sync.\n"
    assert "no remote is set" in one.refused(one.root, "sync", "--background", "on")


def test_a_synced_folder_with_a_conflict_copy_and_a_half_copied_file(pair):
    one, two = pair
    one.decide("queue", "nats")
    two.decide("cache", "valkey")
    two.decide("search", "tantivy")
    own, other = next(one.store.glob("journal/*")), next(two.store.glob("journal/*"))
    shutil.copy(own, own.with_name(f"{own.stem} (conflicted copy 2026-01-01).jsonl"))
    arriving = own.with_name(other.name)

    arriving.write_bytes(other.read_bytes()[:-40])
    assert [d["chose"] for d in one.decisions()] == [["nats"], ["valkey"]]
    assert counts(one.sync()) == (0, 2)
    arriving.write_bytes(other.read_bytes())
    assert one.chosen() == {"nats", "valkey", "tantivy"}
    assert counts(one.sync()) == (0, 1)


def test_an_old_copy_in_a_synced_folder_does_not_bring_purged_text_back(pair):
    one, _ = pair
    secret = one.decide("auth", "oidc", why="PRIVATE-MARKER")
    old = one.journal()
    one.json(one.app, "purge", secret, "--yes")
    (one.store / "journal/a.sync-conflict-20260101-ABCDEFG.jsonl").write_bytes(old)

    assert one.decisions() == []
    one.decide("queue", "nats")
    assert holders(one, "PRIVATE-MARKER") == []


def test_a_purge_through_a_synced_folder_empties_the_other_machines_caches(pair):
    one, two = pair
    two.env["PRECEDENT_HOME"] = str(one.store)
    secret = one.decide("auth", "oidc", why="PRIVATE-MARKER")
    two.sync()
    assert two.chosen() == {"oidc"}

    one.json(one.app, "purge", secret, "--yes")

    assert two.chosen() == set()
    assert holders(two, "PRIVATE-MARKER") == []


def test_taking_in_older_operations_does_not_rebuild_the_graph(pair):
    one, two = pair
    one.decide("queue", "nats")
    one.sync()
    two.decide("cache", "valkey")
    graph = next(two.home.rglob("graph-*.db"))
    os.link(graph, two.root / "the-same-graph")

    assert counts(two.sync()) == (1, 1)
    assert graph.samefile(two.root / "the-same-graph")
    assert [d["chose"] for d in two.decisions()] == [["nats"], ["valkey"]]


def test_without_git_it_says_so(pair):
    one, _ = pair
    one.env["PATH"] = str(one.root)

    assert "needs git" in one.refused(one.app, "sync", "--remote", one.remote)


@posix
def test_the_users_own_git_settings_and_a_mistyped_remote_do_no_harm(tmp_path):
    [machine] = machines(tmp_path, 1)
    machine.decide("ci", "drone")
    hooks = machine.home / "hooks"
    hooks.mkdir()
    (hooks / "pre-push").write_text("#!/bin/sh\ntest -f package.json\n")
    (hooks / "pre-push").chmod(0o755)
    for setting, value in (("core.hooksPath", "~/hooks"), ("push.gpgSign", "true"), ("push.pushOption", "ci.skip")):
        machine.git(machine.home, "config", "--global", setting, value)

    refusal = machine.refused(machine.app, "sync", "--remote", machine.remote)
    assert f"your git hook {hooks / 'pre-push'} stopped the push" in refusal
    assert "check the address" not in refusal
    assert machine.json(machine.app, "sync", "--git-hooks", "off")["sent"] == 1

    assert "still syncs with" in machine.refused(machine.app, "sync", "--remote", tmp_path / "mistyped.git")
    assert machine.json(machine.app, "sync")["remote"] == str(machine.remote)


@pytest.mark.parametrize(("theirs", "ours"), [("sha256", "sha1"), ("sha1", "sha256")])
def test_the_remotes_hash_format_is_used_and_an_old_secret_stays_behind(world, tmp_path, theirs, ours):
    remote, other, token = tmp_path / "hashed.git", World(tmp_path / "second"), "ghp_" + "a1B2" * 9
    world.git(tmp_path, "init", "-q", "--bare", f"--object-format={theirs}", remote)
    (world.store / "journal").mkdir(parents=True)
    old = {"v": 1, "id": "1", "clock": 1, "op": "record", "target": "old", "project": "/app", "title": token}
    (world.store / "journal/older.jsonl").write_text(json.dumps(old) + "\n")
    for machine in (world, other):
        machine.env["GIT_DEFAULT_HASH"] = ours
        machine.json(machine.home, "sync", "--remote", remote)

    assert json.loads(other.journal())["title"] == "[secret]"
    assert token not in world.git(remote, "log", "-p", "precedent")
    assert world.json(world.home, "sync")["sent"] == 0


def test_a_clients_repository_is_refused_as_the_remote(world):
    world.project("blog", "web")
    client = world.project("shop", "web", remote="https://example.invalid/acme/shop")
    world.env["GIT_ALLOW_PROTOCOL"] = "file"

    assert "own repository" in world.refused(client, "sync", "--remote", "git@example.invalid:acme/shop.git")
