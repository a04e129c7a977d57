"""The commit messages of a repository's digest."""

import posixpath
import re
from dataclasses import replace

from precedent_cli.capture.analyze import telling
from precedent_cli.capture.analyze.sources import Source, shortened
from precedent_cli.core import text
from precedent_cli.manifests.triggers import manifest_format
from precedent_cli.system import files, git

_BUDGET_FOR_THE_BEST, _BUDGET_FOR_THE_NEWEST = 14_000, 2_500
_MOST_READ, _MOST_WEIGHED, _MOST_OF_THE_NEWEST = 10_000, 400, 10
_USUAL_LENGTH, _LENGTH_OF_A_CHOICE, _MOST_OF_A_MESSAGE = 700, 2_000, 20_000
_YEARS_FOR_A_POINT = 3

_TRAILER = re.compile(r"^(?:[\w-]+-by:|change-id:|\W*generated with|claude-session:).*$", re.IGNORECASE | re.MULTILINE)
_REVERT = re.compile(r"This reverts commit ([0-9a-f]{7})")
_BOT = re.compile(r"\[bot\]|dependabot|renovate|github-actions", re.IGNORECASE)
_ROUTINE = re.compile(r"(?:\w+: )?(?:fix|feat|bump|release|merge|typo|upgrade|update)", re.IGNORECASE)
_SETS_THE_TOOLING = re.compile(r"^\.github/workflows/|^[^/]*(?:\.(?:toml|ini|cfg|ya?ml|config\.\w+)|file|rc)$")


def telling_commits(folder: str, paths: list[str], *, is_a_module: bool) -> list[Source]:
    """The best of all time and the newest good ones, newest first. `paths` are the repository's files today."""
    scores = _scored(folder, is_a_module)
    weighed = {*sorted(scores, key=lambda commit: -scores[commit])[:_MOST_WEIGHED], *list(scores)[:_MOST_WEIGHED]}
    candidates = [commit for commit in scores if commit in weighed]
    kept = set(map(_short_name, paths))
    weights: dict[Source, int] = {}
    for commit, changed in zip(candidates, _changed_files(folder, candidates), strict=True):
        if changed and kept.isdisjoint(map(_short_name, changed)):
            continue  # all that it touched has gone
        is_tooling = any(manifest_format(path) or _SETS_THE_TOOLING.search(path) for path in changed)
        age = int((candidates[0].created or "0")[:4]) - int((commit.created or "0")[:4])
        is_a_choice = is_tooling and telling.settles(commit.text.partition("\n")[0])  # its reasons may run long
        message = shortened(commit.text, _LENGTH_OF_A_CHOICE if is_a_choice else _USUAL_LENGTH)
        described = replace(commit, text=message, note=f"{commit.created} {text.some_phrases(changed, 2)}".strip())
        weights[described] = scores[commit] + 3 * is_tooling - age // _YEARS_FOR_A_POINT
    best = telling.within(_BUDGET_FOR_THE_BEST, sorted(weights, key=lambda commit: -weights[commit]))
    newest = [commit for commit in weights if weights[commit] >= 4][:_MOST_OF_THE_NEWEST]
    chosen = {*best, *telling.within(_BUDGET_FOR_THE_NEWEST, newest)}
    return [commit for commit in weights if commit in chosen]


def _scored(folder: str, is_a_module: bool) -> dict[Source, int]:
    """The commits that may settle something, newest first. A bot's, and one that was reverted, are left out."""
    if not git.answer(folder, "rev-parse", "--verify", "--quiet", "HEAD", seconds=git.DEFAULT_SECONDS):
        return {}
    flags = ("-z", "--no-merges", f"-{_MOST_READ}", "--format=%H%n%as%n%an%n%B")
    log = git.run(folder, "log", *flags, *(["--", "."] if is_a_module else []))
    reverted: set[str] = set()
    scores = {}
    for entry in filter(None, files.decode(log).split("\0")):
        sha, day, author, message = entry.split("\n", 3)
        if sha[:7] in reverted:
            continue
        reverted.update(_REVERT.findall(message))
        message = _TRAILER.sub("", message[:_MOST_OF_A_MESSAGE]).strip()
        subject, _, body = message.partition("\n")
        # A long message holds such words by chance, so its subject counts twice.
        score = telling.score(message[:_LENGTH_OF_A_CHOICE]) + telling.score(subject[:_USUAL_LENGTH])
        if (score or len(body) > 40) and not _BOT.search(author):
            commit = Source(sha[:8], "commit", f"git:{sha}", message, created=day or None)
            scores[commit] = score - 3 * bool(_ROUTINE.match(subject))
    return scores


def _changed_files(folder: str, commits: list[Source]) -> list[list[str]]:
    """The files of each commit. None, where a partial clone lacks its trees."""
    shas = [commit.source.removeprefix("git:") for commit in commits]
    flags = ("--no-walk=unsorted", "--name-only", "--no-renames", "--relative", "--format=%x00", "--stdin")
    try:
        log = git.run(folder, "log", *flags, stdin="\n".join(shas).encode()) if shas else b""
    except git.GitError:
        return [[] for _ in shas]
    return [list(filter(None, listing.split("\n"))) for listing in files.decode(log).split("\0")[1:]]


def _short_name(path: str) -> str:
    """What most often survives a file's move, or a change of its format."""
    return posixpath.splitext(posixpath.basename(path))[0].casefold()
