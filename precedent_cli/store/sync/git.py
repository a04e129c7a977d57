"""A disposable bare copy of the sync remote, worked with the user's own git."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import time

from precedent_cli.core import text
from precedent_cli.core.errors import UserError
from precedent_cli.store.sync.address import without_credentials
from precedent_cli.system import files

BRANCH = "refs/heads/precedent"  # a branch of our own, so that a repository with other uses is safe
ANSWER_SECONDS = 10
STALL_SECONDS = 120  # once a transfer has begun, a slow line may be silent for long

_SEEN = "refs/remotes/precedent"
# Set when we run inside a git hook, where they would point git at the user's project.
_REPOSITORY_VARIABLES = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_SHALLOW_FILE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH"),
)
_NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}


class GitFailed(UserError):
    """Git ran and gave up. The cause is in its own words."""


class Clone:
    def __init__(self, folder: str, remote: str, *, may_ask: bool) -> None:
        self.folder = folder
        self.remote = remote
        self.may_ask = may_ask

    def fetch(self) -> str | None:
        """The remote's newest commit, or None where nothing was ever sent to it."""
        # A pattern, because git fails on a plain name that the remote lacks.
        wanted = ("--prune", "--no-tags", "--progress", "--", self.remote, f"+{BRANCH}*:{_SEEN}*")
        if os.path.isdir(self.folder):
            self._online("fetch", *wanted)
        else:
            files.make_private_folder(os.path.dirname(self.folder))
            files.make_private_folder(self.folder)
            self._local("init", "--quiet", "--bare", "--template=")
            if self._online("ls-remote", "--", self.remote, BRANCH):  # a shallow fetch of nothing fails
                self._online("fetch", "--depth=1", *wanted)  # older commits may hold purged text
        return self._local("for-each-ref", "--format=%(objectname)", _SEEN).decode().strip() or None

    def journals(self, commit: str) -> dict[bytes, bytes]:
        """The content of each journal file in a commit, by its path."""
        found = {}
        for entry in self._local("ls-tree", "-z", commit, "journal/").split(b"\0"):
            about, _, path = entry.partition(b"\t")
            if about.startswith(b"100") and path.endswith(b".jsonl"):
                found[path] = self._local("cat-file", "blob", about.split()[2].decode())
        return found

    def push(self, parent: str | None, changed: dict[bytes, bytes]) -> str:
        """Commits new content for these files on top of `parent` and sends it. Never forces."""
        stream = [f"reset {BRANCH}\ncommit {BRANCH}\ncommitter {self._committer()}\n".encode(), _data(b"Sync journals")]
        if parent:
            stream.append(f"from {parent}\n".encode())
        for path, content in changed.items():
            quoted = "".join(f"\\{byte:03o}" for byte in path)
            stream += [f'M 100644 inline "{quoted}"\n'.encode(), _data(content)]
        self._local("fast-import", "--quiet", "--force", stdin=b"".join(stream))
        self._online("push", "--progress", "--", self.remote, f"{BRANCH}:{BRANCH}")
        self._local("update-ref", _SEEN, BRANCH)
        return self._local("rev-parse", BRANCH).decode().strip()

    def _committer(self) -> str:
        try:
            return self._local("var", "GIT_COMMITTER_IDENT").decode(errors="replace").strip()
        except GitFailed:  # git has not been told who the user is
            return f"precedent <precedent@localhost> {int(time.time())} +0000"

    def _start(self, words: tuple[str, ...], stderr: int, *, asks: bool = False) -> subprocess.Popen[bytes]:
        inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
        try:
            return subprocess.Popen(
                ["git", "--git-dir", self.folder, "-c", "gc.auto=0", "-c", "maintenance.auto=false", *words],
                env=inherited if asks else inherited | _NO_QUESTIONS,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                start_new_session=not asks,  # ssh asks on the terminal itself, so it must have none
            )
        except FileNotFoundError:
            raise UserError("sync needs git, which is not on PATH", fix="install git") from None

    def _local(self, *words: str, stdin: bytes = b"") -> bytes:
        git = self._start(words, subprocess.PIPE)
        output, complaints = git.communicate(stdin)
        if git.returncode:
            raise GitFailed(_reason(complaints))
        return output

    def _online(self, *words: str) -> bytes:
        """Tries without questions first, since only then does silence mean that the remote is out of reach."""
        try:
            return self._transfer(words, asks=False)
        except GitFailed:
            if not self.may_ask:
                raise
        return self._transfer(words, asks=True)

    def _transfer(self, words: tuple[str, ...], *, asks: bool) -> bytes:
        with open(os.path.join(self.folder, "progress"), "w+b") as progress:
            git = self._start(words, progress.fileno(), asks=asks)
            try:
                output = git.communicate()[0] if asks else _wait_while_it_talks(git, progress.fileno())
            finally:
                _stop(git, with_children=not asks)
            if git.returncode:
                progress.seek(0)
                raise GitFailed(_reason(progress.read()))
        return output


def _wait_while_it_talks(git: subprocess.Popen[bytes], progress: int) -> bytes:
    heard, seconds = 0, ANSWER_SECONDS
    while True:
        try:
            return git.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            before, heard = heard, os.fstat(progress).st_size
            if heard == before:
                raise UserError(f"it did not answer for {seconds} seconds") from None
            seconds = STALL_SECONDS


def _stop(git: subprocess.Popen[bytes], *, with_children: bool) -> None:
    if git.poll() is not None:
        return
    if with_children and sys.platform != "win32":
        os.killpg(git.pid, signal.SIGKILL)
    else:
        git.kill()
    git.wait()


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)


def _reason(complaints: bytes) -> str:
    """What git said, less its progress and its advice."""
    lines = [line.strip() for line in complaints.decode(errors="replace").split("\n") if "\r" not in line.rstrip()]
    chatter = ("hint:", "Enumerating", "Delta compression", "Total", "To ", "Please make sure", "and the repository")
    words = " ".join(line for line in lines if not line.startswith(chatter)).split()
    return "git said " + text.quote(" ".join(map(without_credentials, words)))
