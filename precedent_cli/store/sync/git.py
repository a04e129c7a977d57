"""A bare copy of the sync remote's newest commit, for one sync, worked with the user's own git."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

from precedent_cli.core import text
from precedent_cli.core.errors import UserError
from precedent_cli.store.sync.address import without_credentials
from precedent_cli.system import files

BRANCH = "refs/heads/precedent"  # a branch of our own, so that a repository with other uses is safe
ANSWER_SECONDS = 10
STALL_SECONDS = 120  # once a transfer has begun, a slow line may be silent for long

_SHA256_DIGITS = 64
# Set when we run inside a git hook, where they would point git at the user's project.
_REPOSITORY_VARIABLES = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_SHALLOW_FILE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH"),
)
_CHATTER = ("hint:", "Enumerating", "Delta compression", "Total", "To ", "Please make sure", "and the repository")
_NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}


class GitFailed(UserError):
    """Git ran and gave up. The cause is in its own words."""

    def __init__(self, complaints: bytes) -> None:
        super().__init__(_reason(complaints))
        self.complaints = complaints


class StoppedByHook(UserError):
    """The user's own pre-push hook, which git runs in every repository, did not let the push through."""

    def __init__(self, hook: str, cause: str) -> None:
        fix = "change that hook, or run `sync --git-hooks off` to sync without it"
        super().__init__(f"your git hook {hook} stopped the push: {cause}", fix=fix)


class Clone:
    """The git clone through which a store syncs.

    `may_ask` lets git prompt for a login. `run_hooks` lets the user's pre-push hook see what is sent.
    """

    def __init__(self, folder: str, remote: str, *, may_ask: bool, run_hooks: bool) -> None:
        self.folder = folder
        self.remote = remote
        self.may_ask = may_ask
        self.run_hooks = run_hooks
        self._hash_format = "sha1"

    def tip(self) -> str | None:
        """The remote's newest commit, or None where nothing was ever sent to it."""
        self._make("sha1")
        listing = self._online("ls-remote", "--", self.remote, BRANCH).split()
        return listing[0].decode() if listing else None

    def fetch(self, tip: str | None) -> str | None:
        """Fetches `tip`, or whichever commit has followed it, and returns that."""
        if tip is None:
            return None
        if len(tip) == _SHA256_DIGITS:
            self._make("sha256")
        self._online("fetch", "--depth=1", "--no-tags", "--progress", "--", self.remote, f"+{BRANCH}:{BRANCH}")
        return self._local("rev-parse", BRANCH).decode().strip()

    def _make(self, hash_format: str) -> None:
        """Starts an empty clone. Git moves nothing between repositories of different hash formats."""
        self._hash_format = hash_format
        files.remove_folder(self.folder)
        files.make_private_folder(os.path.dirname(self.folder))
        files.make_private_folder(self.folder)
        self._local("init", "--quiet", "--bare", "--template=")

    def journals(self, commit: str | None) -> Iterator[tuple[bytes, bytes]]:
        """The path and content of each journal file in a commit."""
        if commit is None:
            return
        for entry in self._local("ls-tree", "-z", commit, "journal/").split(b"\0"):
            about, _, path = entry.partition(b"\t")
            is_plain_file = about.startswith(b"100")
            if is_plain_file and path.endswith(b".jsonl"):
                yield path, self._local("cat-file", "blob", about.split()[2].decode())

    def push(self, parent: str | None, changed: dict[bytes, bytes]) -> str:
        """Commits new content for these files on top of `parent` and sends it. Never forces."""
        try:
            return self._push(parent, changed)
        except GitFailed as failure:
            if parent:
                raise
            try:  # an empty remote does not show its hash format
                self._make("sha256")
                return self._push(parent, changed)
            except GitFailed:
                raise failure from None

    def _push(self, parent: str | None, changed: dict[bytes, bytes]) -> str:
        stream = [f"reset {BRANCH}\ncommit {BRANCH}\ncommitter {self._committer()}\n".encode(), _data(b"Sync journals")]
        if parent:
            stream.append(f"from {parent}\n".encode())
        for path, content in changed.items():
            quoted = "".join(f"\\{byte:03o}" for byte in path)
            stream += [f'M 100644 inline "{quoted}"\n'.encode(), _data(content)]
        self._local("fast-import", "--quiet", "--force", stdin=b"".join(stream))
        self._send()
        return self._local("rev-parse", BRANCH).decode().strip()

    def _send(self) -> None:
        """Pushes our branch, and tells a refusal by the user's own hook from one by the remote."""
        # The user's settings for signed pushes and push options are meant for other servers.
        what = ("--no-signed", "--no-recurse-submodules", "--progress", "--", self.remote, f"{BRANCH}:{BRANCH}")
        hook = self._pre_push_hook()
        try:
            self._online("push", "--verify" if hook else "--no-verify", *what)
        except UserError as error:
            refused_by_the_remote = isinstance(error, GitFailed) and b"rejected]" in error.complaints
            if not hook or refused_by_the_remote:
                raise
            self._online("push", "--no-verify", "--dry-run", *what)  # sends nothing; fails if the remote is at fault
            raise StoppedByHook(hook, error.cause) from None

    def _pre_push_hook(self) -> str | None:
        """The hook that git would run. The clone has none of its own, so it comes from `core.hooksPath`."""
        if not self.run_hooks:
            return None
        folder = self._local("config", "--type=path", "--default=", "core.hooksPath").decode(errors="replace").strip()
        hook = os.path.join(folder, "pre-push")
        return hook if os.path.isabs(hook) and os.access(hook, os.X_OK) else None

    def _committer(self) -> str:
        try:
            return self._local("var", "GIT_COMMITTER_IDENT").decode(errors="replace").strip()
        except GitFailed:  # git has not been told who the user is
            return f"precedent <precedent@localhost> {int(time.time())} +0000"

    def _start(self, words: tuple[str, ...], stderr: int, *, asks: bool = False) -> subprocess.Popen[bytes]:
        inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
        inherited["GIT_DEFAULT_HASH"] = self._hash_format  # only `init` heeds it, and an old git ignores it
        settings = ["-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "push.pushOption="]
        if words[0] != "config" and "--verify" not in words:
            settings += ["-c", f"core.hooksPath={os.devnull}"]
        try:
            return subprocess.Popen(
                ["git", "--git-dir", self.folder, *settings, *words],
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
            raise GitFailed(complaints)
        return output

    def _online(self, *words: str) -> bytes:
        """Runs a git command that reaches the remote.

        Tries without questions first, since only then does silence mean that the remote is out of reach.
        """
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
                raise GitFailed(progress.read())
        return output


def _wait_while_it_talks(git: subprocess.Popen[bytes], progress: int) -> bytes:
    """Git's output. It may take as long as it likes while the file of its progress keeps growing."""
    heard = 0
    seconds = ANSWER_SECONDS
    while True:
        try:
            return git.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            if os.fstat(progress).st_size == heard:
                raise UserError(f"it did not answer for {seconds} seconds") from None
            heard = os.fstat(progress).st_size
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
    """Content as `git fast-import` takes it."""
    return b"data %d\n%b\n" % (len(content), content)


def _reason(complaints: bytes) -> str:
    """What git said, less its progress and its advice."""
    words: list[str] = []
    for line in complaints.decode(errors="replace").split("\n"):
        is_progress = "\r" in line.rstrip()
        if not is_progress and not line.strip().startswith(_CHATTER):
            words += map(without_credentials, line.split())
    return "git said " + text.quote(" ".join(words))
