"""Asks git for the files that commits changed, for file contents and for commit messages."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from precedent_cli.system import git

MOST_COMMITS = 50_000
_LARGEST_FILE = 1_000_000
_BYTES_AT_ONCE = 10_000_000
_LONGEST_MESSAGE = 20_000
_CODE = ("*.py", "*.ipynb", "*.js", "*.[cm]js", "*.ts", "*.[jt]sx", "*.vue", "*.svelte", "*.rs", "*.go", ":!*setup.py")


@dataclass(frozen=True, slots=True)
class FileChange:
    commit: str
    time: int  # of the commit, in seconds since 1970
    path: str
    old_blob: str | None  # None for a new file
    new_blob: str | None  # None for a deleted file


def has_commits(root: str) -> bool:
    return bool(git.run(root, "rev-parse", "--quiet", "--verify", "HEAD", exit_codes=(0, 1)))


def is_shallow(root: str) -> bool:
    return git.run(root, "rev-parse", "--is-shallow-repository").strip() == b"true"


def is_partial(root: str) -> bool:
    """Whether it was cloned with a filter, and so may lack the files of old commits."""
    pattern = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return bool(git.run(root, "config", "--get-regexp", pattern, exit_codes=(0, 1)))


def code_holds(root: str, commit: str, texts: Iterable[str]) -> bool:
    """Whether a source file held one of the texts at a commit. True where git cannot tell."""
    patterns = [word for text in texts for word in ("-e", text)]
    try:
        words = ("grep", "-l", "-i", "-F", "-I", *patterns, commit, "--", *_CODE)
        return bool(git.run(root, *words, seconds=10, exit_codes=(0, 1)))
    except git.GitError:
        return True


def has_commit_by_the_user(root: str, *revisions: str) -> bool:
    """By any name or address that git has for them here."""
    stated = git.run(root, "config", "-z", "--get-regexp", r"^(user|author)\.(name|email)$", exit_codes=(0, 1))
    identity = [entry.partition("\n")[::2] for entry in os.fsdecode(stated).split("\0")]
    identity += [(name.lower(), os.environ.get(name, "")) for name in ("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "EMAIL")]
    authors = []
    for setting, value in identity:
        if literal := re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", value.strip()):
            authors.append(f"--author=^{literal} <" if setting.endswith("name") else f"--author=<{literal}>")
    return bool(authors and git.run(root, "log", "-1", "--format=%H", "-i", "-E", *authors, *revisions, "--"))


def files_at_head(root: str) -> dict[str, str]:
    """Each path's blob."""
    files = {}
    for entry in git.stream(root, "ls-tree", "-r", "-z", "HEAD", separator=b"\0"):
        about, _, path = entry.partition(b"\t")
        _mode, kind, blob = about.decode().split()
        if kind == "blob":
            files[os.fsdecode(path)] = blob
    return files


def file_changes(root: str) -> Iterator[FileChange]:
    """The changes to files, newest first. Listing them all is far quicker than having git match patterns."""
    flags = ("--raw", "--root", "--no-renames", "--no-abbrev", "--no-merges", "--date-order", "--format=%H %at")
    commit, time = "", 0
    with closing(git.stream(root, "log", *flags, f"--max-count={MOST_COMMITS}", "HEAD", "--")) as lines:
        for line in lines:
            if line.startswith(b":"):
                about, _, path = line.decode(errors="replace").partition("\t")
                _old_mode, _new_mode, old, new, _status = about.split()
                yield FileChange(commit, time, path, _unless_zeros(old), _unless_zeros(new))
            elif line:
                commit, _, seconds = line.decode().partition(" ")
                time = int(seconds or 0)


def _unless_zeros(blob: str) -> str | None:
    return blob if blob.strip("0") else None


def contents(root: str, blobs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Each blob with its bytes, in the order given. One that is huge, or that the clone lacks, is left out."""
    sizes = {}
    for row in git.run(root, "cat-file", "--batch-check", stdin=_one_a_line(blobs)).decode().splitlines():
        blob, kind, *size = row.split()
        if kind == "blob" and int(size[0]) <= _LARGEST_FILE:
            sizes[blob] = int(size[0])
    wanted = list(sizes)
    at_once = _BYTES_AT_ONCE // max([1, *sizes.values()])
    for start in range(0, len(wanted), at_once):
        batch = wanted[start : start + at_once]
        output = io.BytesIO(git.run(root, "cat-file", "--batch", stdin=_one_a_line(batch)))
        for blob in batch:
            output.readline()  # its name and size
            yield blob, output.read(sizes[blob] + 1)[:-1]


def messages(root: str, commits: list[str]) -> dict[str, str]:
    if not commits:
        return {}
    found = {}
    flags = ("--no-walk=unsorted", "--stdin", "-z", "--format=%H%n%B")
    for entry in git.stream(root, "log", *flags, stdin=_one_a_line(commits), separator=b"\0"):
        commit, _, message = entry[:_LONGEST_MESSAGE].decode(errors="replace").partition("\n")
        found[commit] = message
    return found


def _one_a_line(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()
