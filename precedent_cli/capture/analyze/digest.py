"""The most telling pieces of a repository, each with its source, within a budget.

What is picked does not depend on what was read, so a second run finds only what has changed.
"""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from precedent_cli.capture.analyze.sources import Kind, Source, short_digest, shortened
from precedent_cli.capture.scan.rule_files import is_rule_file
from precedent_cli.core import text
from precedent_cli.manifests.tree import is_foreign
from precedent_cli.system import files, git

# Characters for each part. Commits and rule files hold most of the reasons.
_RULES, _CONFIGURATION, _DOCUMENTS, _COMMENTS, _COMMITS, _NEW_COMMITS = 12_000, 10_000, 7_000, 2_500, 13_000, 2_500
_MOST_COMMITS = 10_000
_MOST_DOCUMENTS = 300
_MOST_FILE_BYTES = 300_000
_LONGEST_RULES, _LONGEST_CONFIGURATION, _LONGEST_PASSAGE = 4_000, 2_200, 700

_SETTLES = re.compile(
    r"\b(?:instead of|rather than|in favou?r of|switch(?:ed|ing)? (?:\w+ )?(?:to|from)|(?:migrat|port)\w* .{0,40}\bto"
    r"|replac\w+ .{1,60}\b(?:with|by)|mov(?:e|ed|ing) (?:away )?from|got rid of|get rid of|stop(?:ped)? using|ditch\w*"
    r"|drop(?:ped|s)?|adopt\w*|standardi[sz]\w*|decided|decision|convention|policy|from now on|going forward|by design"
    r"|deliberate\w*|on purpose|(?:we|i) (?:use|chose|prefer|avoid|don't|do not|never|always))\b",
    re.IGNORECASE,
)
_ORDERS = re.compile(
    r"\b(?:always|never|must|should|prefer\w*|avoid\w*|do not|don't|no longer|enforc\w+|uses?|using)\b", re.IGNORECASE
)
_EXPLAINS = re.compile(
    r"\b(?:because|since|so that|so (?:we|i|it)|otherwise|reason|to (?:avoid|prevent|keep)|turn(?:s|ed) out"
    r"|too (?:slow|many|much|heavy|complex)|simpler|faster|unmaintained|deprecated)\b",
    re.IGNORECASE,
)
_TRAILER = re.compile(r"^(?:[\w-]+-by:|change-id:|\W*generated with|claude-session:).*$", re.IGNORECASE | re.MULTILINE)
_REVERT = re.compile(r"This reverts commit ([0-9a-f]{7})")
_BOT = re.compile(r"\[bot\]|dependabot|renovate|github-actions", re.IGNORECASE)
_CODE_BLOCK = re.compile(r"^[ \t]*(```|~~~).*?^[ \t]*\1", re.DOTALL | re.MULTILINE)

_DOCUMENT = re.compile(r"\.(?:md|mdx|rst|adoc)$|(?:^|/)(?:readme|contributing|hacking)(?:\.txt)?$", re.IGNORECASE)
_DESIGN_NOTE = re.compile(
    r"contribut|hacking|architect|design|develop|convention|style|guideline|principle|philosoph|rationale|releasing",
    re.IGNORECASE,
)
_NO_NOTE = re.compile(
    r"change-?log|changes|history|news|release[-_]?notes|licen[cs]e|conduct|_template|(?:^|/)(?:skills|tests?)/",
    re.IGNORECASE,
)
# Best first: what says how the project is built, then how it is checked and released.
_CONFIGURATION_FILES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"pyproject\.toml|setup\.py|package\.json|cargo\.toml|go\.mod|gemfile|composer\.json|deno\.jsonc?|mix\.exs"
        r"|build\.gradle(?:\.kts)?|pom\.xml|directory\.build\.props|pubspec\.yaml|package\.swift|cmakelists\.txt",
        r"\.github/workflows/[^/]*(?:test|ci|main|build|publish|release)[^/]*\.ya?ml|\.gitlab-ci\.yml"
        r"|\.circleci/config\.yml",
        r"justfile|makefile|taskfile\.ya?ml|rakefile|tox\.ini|noxfile\.py|\.pre-commit-config\.yaml|lefthook\.yml",
        r"tsconfig\.json|\.?ruff\.toml|setup\.cfg|mypy\.ini|pytest\.ini|biome\.jsonc?|\.?rustfmt\.toml|\.golangci\.ya?ml"
        r"|\.rubocop\.yml|\.prettierrc[.\w]*|eslint\.config\.\w+|\.editorconfig|\.goreleaser\.ya?ml|dockerfile",
        r"\.github/workflows/[^/]+\.ya?ml",
    )
]
_FILLER_LINE = re.compile(
    r"\s*(?:$|\"?(?:Programming Language|Intended Audience|License|Topic|Development Status|Operating System) ::"
    r"|(?:- )?(?:runs-on|steps|with|cache[\w-]*|restore-keys|key):|(?:- )?uses: actions/(?:checkout|cache))"
)
_COMMENT_WORDS = "deliberately|intentionally|on purpose|by design|we (use|chose|prefer|avoid|never|always|do not|don't)"
_COMMENT_LINE = re.compile(r"\s*(?:#|//+!?|/?\*+|--)\s+(\S.*)")


@dataclass(frozen=True, slots=True)
class Digest:
    sources: list[Source]
    about: str  # the repository's files today

    @classmethod
    def of(cls, folder: str, *, is_a_module: bool, skipped: Collection[str | None]) -> "Digest":
        """`skipped` names the files that are on record whole. Nothing that git ignores is read."""
        listed = git.run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        every_path = sorted(set(os.fsdecode(listed).split("\0")) - {""}, key=lambda path: (path.count("/"), path))
        paths = [path for path in every_path if path not in skipped and not is_foreign(path)]
        sources = [
            *_within(_RULES, _rules(folder, paths)),
            *_within(_CONFIGURATION, _configuration(folder, paths)),
            *_within(_DOCUMENTS, _documents(folder, paths)),
            *_within(_COMMENTS, _comments(folder, set(paths))),
            *_commits(folder, set(every_path), ["--", "."] if is_a_module else []),
        ]
        return cls(list({source.id: source for source in sources}.values()), _layout(every_path))


def _within(budget: int, best_first: Iterable[Source]) -> list[Source]:
    """The best sources that fit, each text once."""
    kept: dict[str, Source] = {}
    for source in best_first:
        size = len(source.text) + 60
        if size <= budget and source.text not in kept:
            kept[source.text] = source
            budget -= size
        if budget < 100:
            break
    return list(kept.values())


def _score(words: str) -> int:
    """How likely a passage is to settle something. A reason counts only beside a choice or an order."""
    settles, orders = bool(_SETTLES.search(words)), bool(_ORDERS.search(words))
    return 3 * settles + orders + 2 * bool((settles or orders) and _EXPLAINS.search(words))


def _layout(paths: list[str]) -> str:
    folders = Counter(f"{path.partition('/')[0]}/" for path in paths if "/" in path)
    top = [f"{name} ({count})" for name, count in folders.most_common(20)] + [path for path in paths if "/" not in path]
    endings = Counter(filter(None, (posixpath.splitext(path)[1] for path in paths)))
    kinds = ", ".join(f"{count} {ending}" for ending, count in endings.most_common(6))
    return f"At the top: {text.line(', '.join(top), 900)}\nFiles: {text.line(kinds)}" if paths else ""


def _read(folder: str, path: str) -> str:
    """A file's text. A link could lead to any file on this machine, so none is followed out of the repository."""
    real = os.path.realpath(os.path.join(folder, path))
    if real != os.path.normpath(os.path.join(folder, path)) or not os.path.isfile(real):
        return ""
    try:
        with open(real, "rb") as file:
            return files.decode(file.read(_MOST_FILE_BYTES)).replace("\r\n", "\n")
    except OSError:
        return ""


def _piece(kind: Kind, path: str, line: int, words: str, note: str = "") -> Source:
    return Source(short_digest(words), kind, f"{path}:{line}", words, note, first_line=line)


def _paragraphs(content: str) -> Iterator[tuple[int, str]]:
    """Each run of lines that are not blank, with the number of its first."""
    for is_blank, run in groupby(enumerate(content.split("\n"), 1), key=lambda row: not row[1].strip()):
        if not is_blank:
            rows = list(run)
            yield rows[0][0], "\n".join(row for _, row in rows)


def _rules(folder: str, paths: list[str]) -> Iterator[Source]:
    """Whole, a section at a time, so that a change to one section has only that one read again."""
    for path in filter(is_rule_file, paths):
        line = 1
        content = _read(folder, path)
        scope = re.search(r"\A---\n(?:.*\n){0,9}?((?:paths|globs|applyTo):.*(?:\n\s*- .*)*)", content)
        for section in re.split(r"(?<=\n\n)(?=#{1,3} )", content):
            if "\n" in section.strip() or (section.strip() and not section.startswith("#")):
                words = shortened(section.rstrip(), _LONGEST_RULES)
                yield _piece("rule file", path, line, words, scope[1] if scope else "")
            line += section.count("\n")


def _configuration(folder: str, paths: list[str]) -> Iterator[Source]:
    for pattern in _CONFIGURATION_FILES:
        for path in list(filter(pattern.fullmatch, paths))[:3]:
            rows = [row.rstrip() for row in _read(folder, path).split("\n") if not _FILLER_LINE.match(row)]
            if rows:
                # Numbers change with every release and upgrade, and settle nothing new.
                words = shortened("\n".join(rows), _LONGEST_CONFIGURATION)
                yield Source(short_digest(re.sub(r"\d+", "", words)), "configuration", f"{path}:1", words)


def _documents(folder: str, paths: list[str]) -> list[Source]:
    """Paragraphs. In a note for developers an order is enough; elsewhere it is most often usage text."""
    documents = [path for path in paths if _DOCUMENT.search(path) and not _NO_NOTE.search(path)]
    documents.sort(key=lambda path: not _DESIGN_NOTE.search(path))
    scored = []
    for path in [path for path in documents if not is_rule_file(path)][:_MOST_DOCUMENTS]:
        heading = ""
        prose = _CODE_BLOCK.sub(lambda found: "\n" * found[0].count("\n"), _read(folder, path))
        for line, paragraph in _paragraphs(prose):
            if paragraph.startswith("#") or re.search(r"\n[=~^-]{3,}$", paragraph):
                heading = text.line(paragraph.strip("#=~^- \n").partition("\n")[0], 60)
            is_for_developers = bool(_DESIGN_NOTE.search(f"{path} {heading}"))
            score = _score(paragraph) + 4 * is_for_developers
            if score >= 5 and not paragraph.startswith(("    ", "\t", "..")):
                scored.append((score, _piece("document", path, line, paragraph[: 2 * _LONGEST_PASSAGE], heading)))
    return [source for _, source in sorted(scored, key=lambda pair: -pair[0])]


def _comments(folder: str, paths: set[str]) -> list[Source]:
    """Comments in which the author says that something is as it is on purpose."""
    pattern = rf"^[[:space:]]*(#|//|/?\*|--).*({_COMMENT_WORDS}|(important|decision|why|rationale):)"
    found = git.run(folder, "grep", "-I", "-i", "-z", "-l", "-E", "-e", pattern, exit_codes=(0, 1))
    marked = re.compile(rf"\b(?:{_COMMENT_WORDS})\b|\b(?:important|decision|why|rationale):", re.IGNORECASE)
    sources = []
    for path in [path for path in os.fsdecode(found).split("\0") if path in paths][:_MOST_DOCUMENTS]:
        if not _DOCUMENT.search(path):
            rows = [_COMMENT_LINE.match(row) for row in _read(folder, path).split("\n")]
            for line, comment in _paragraphs("\n".join(row[1] if row else "" for row in rows)):
                if marked.search(comment) and len(comment) <= _LONGEST_PASSAGE:
                    sources.append(_piece("comment", path, line, comment))
    return sorted(sources, key=lambda source: -_score(source.text))


def _commits(folder: str, paths: set[str], only_here: list[str]) -> list[Source]:
    """The best of all time and the newest good ones, newest first. One that was reverted is left out."""
    if not git.answer(folder, "rev-parse", "--verify", "--quiet", "HEAD", seconds=git.DEFAULT_SECONDS):
        return []
    log = git.run(folder, "log", "-z", "--no-merges", f"-{_MOST_COMMITS}", "--format=%H%n%as%n%an%n%B", *only_here)
    reverted: set[str] = set()
    scores: dict[Source, int] = {}
    for entry in filter(None, files.decode(log).split("\0")):
        sha, day, author, message = entry.split("\n", 3)
        if sha[:7] in reverted:
            continue
        reverted.update(_REVERT.findall(message))
        message = _TRAILER.sub("", message[: 4 * _LONGEST_PASSAGE]).strip()
        # A long message holds such words by chance, so the subject counts twice.
        score = _score(message) + _score(message.partition("\n")[0]) + bool(_EXPLAINS.search(message))
        if score and not _BOT.search(author):
            scores[Source(sha[:8], "commit", f"git:{sha}", message[:_LONGEST_PASSAGE], created=day)] = score
    best = _within(_COMMITS, sorted(scores, key=lambda source: -scores[source]))
    newest = _within(_NEW_COMMITS, [source for source in scores if scores[source] >= 3][:20])
    chosen = {*best, *newest}
    return _with_their_files(folder, [source for source in scores if source in chosen], paths)


def _with_their_files(folder: str, commits: list[Source], paths: set[str]) -> list[Source]:
    if not commits:
        return []
    shas = [source.source.removeprefix("git:") for source in commits]
    flags = ("--no-walk=unsorted", "--name-only", "--no-renames", "--relative", "--format=%x00")
    listings = git.answer(folder, "log", *flags, *shas, seconds=git.DEFAULT_SECONDS).split("\0")[1:]
    described = []
    for source, listing in zip(commits, listings or [""] * len(commits), strict=False):
        changed = [path if path in paths else f"{path} (gone)" for path in listing.split("\n") if path]
        described.append(replace(source, note=f"{source.created} {text.some_phrases(changed, 2)}".strip()))
    return described
