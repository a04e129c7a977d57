import subprocess
import sys

import pytest

from precedent_cli.system import git


@pytest.fixture
def repository(world, monkeypatch):
    monkeypatch.setenv("HOME", str(world.home))
    folder = world.project("stranger")
    (folder / ".gitattributes").write_text("*.txt diff=own filter=own\n")
    for text in ("one\n", "two\n"):
        (folder / "notes.txt").write_text(text)
        world.git(folder, "add", "-A")
        world.git(folder, "commit", "-qm", text)
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="the planted programs are shell commands")
def test_no_program_that_a_repository_names_is_run(world, repository):
    mark = repository.parent / "ran"
    for setting in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "filter.own.clean"):
        world.git(repository, "config", setting, f"touch {mark}; false")
    world.git(repository, "config", "filter.own.required", "true")
    (repository / "notes.txt").write_text("six\n")

    assert b"-two\n+six\n" in git.run(str(repository), "diff", "HEAD")
    assert b"-one\n+two\n" in git.run(str(repository), "log", "-p")
    assert git.run(str(repository), "status", "--porcelain") == b" M notes.txt\n"
    assert git.run(str(repository), "ls-files", "-m") == b"notes.txt\n"
    assert b"six" in git.run(str(repository), "blame", "notes.txt")
    assert not mark.exists()


def test_a_partial_clone_fetches_nothing(world, repository):
    world.git(repository, "config", "uploadpack.allowFilter", "true")
    world.git(world.home, "clone", "-q", "--no-checkout", "--filter=blob:none", repository.as_uri(), "partial")

    with pytest.raises(git.NotFetched, match="partial clone"):
        git.run(str(world.home / "partial"), "cat-file", "blob", "HEAD:notes.txt")


def test_a_stream_takes_much_input_and_can_be_left_early(repository):
    rows = list(git.stream(str(repository), "cat-file", "--batch", stdin=b"HEAD:notes.txt\n" * 6000))
    assert (len(rows), rows[1]) == (18_000, b"two")

    left_early = git.stream(str(repository), "cat-file", "--batch", stdin=b"HEAD:notes.txt\n" * 6000)
    assert next(left_early).endswith(b" blob 4")
    left_early.close()

    with pytest.raises(git.GitError, match="no-such-ref"):
        list(git.stream(str(repository), "log", "no-such-ref"))
    assert git.answer(str(repository), "log", "no-such-ref") == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_git_that_hangs_is_stopped(repository):
    subprocess.run(["mkfifo", repository / "pipe"], check=True)
    words = ("config", "--file", "pipe", "--list")

    with pytest.raises(git.GitTimeout):
        git.run(str(repository), *words, seconds=0.1)
    with pytest.raises(TimeoutError):
        list(git.stream(str(repository), *words, seconds=0.1))
