"""The most telling pieces of a repository, each with its source, within a budget.

What is picked does not depend on what was read, so a second run finds only what has changed.
"""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from precedent_cli.capture.analyze import telling
from precedent_cli.capture.analyze.commits import telling_commits
from precedent_cli.capture.analyze.sources import Kind, Source, sendable, short_digest, shortened
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.rule_files import is_rule_file, rule_files
from precedent_cli.core import text
from precedent_cli.manifests.holdings import is_side_path
from precedent_cli.manifests.languages import language_of
from precedent_cli.manifests.tree import is_foreign
from precedent_cli.system import files, git

# Characters for each part. The commits have a budget of their own.
_RULES, _CONFIGURATION, _DOCUMENTS, _COMMENTS = 12_000, 12_000, 8_000, 2_000
_MOST_DOCUMENTS = 300
_MOST_FILE_BYTES = 300_000
_LONGEST_SECTION, _LONGEST_WORKFLOW, _LONGEST_COMMENT, _LONGEST_SAMPLE = 4_000, 2_200, 700, 900

_BEFORE_A_HEADING = re.compile(r"(?<=\n\n)(?=#{1,3} |[^\n]+\n[=~-]{3,}\n)")
_ONLY_A_HEADING = re.compile(r"(?:#.*|.*\n[=~-]{3,})(?:\s|\.\. _.*)*")
_ON_PURPOSE = (  # git and Python read this alike
    "deliberately|intentionally|on purpose|by design|(important|decision|why|rationale):"
    "|we (chose|prefer|avoid|never|always|do not use|don't use)|we use .*(because|instead|rather|since)"
)
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|I|[Oo]ur)\b")
_OUR_CHOICE = re.compile(rf"{_ON_PURPOSE}|we decided|\bI (?:chose|decided|prefer)", re.IGNORECASE)
_PINNED_COMMIT = re.compile(r"@[0-9a-f]{40}\b")
_CODE_BLOCK = re.compile(r"^[ \t]*(```|~~~).*?^[ \t]*\1", re.DOTALL | re.MULTILINE)

_DOCUMENT = re.compile(r"\.(?:md|mdx|rst|adoc)$|(?:^|/)(?:readme|contributing|hacking)(?:\.txt)?$", re.IGNORECASE)
_DESIGN_NOTE = re.compile(
    r"contribut|hacking|architect|design|develop|convention|style|guideline|principle|philosoph|rationale|releasing",
    re.IGNORECASE,
)
_NO_NOTE = re.compile(
    r"change-?log|changes|history|news|release[-_]?notes|licen[cs]e|conduct|_template|(?:^|/)(?:skills|tests?|specs?|__tests__)/",
    re.IGNORECASE,
)
# Best first: what says how the project is built, then how it is checked and released.
_CONFIGURATION_FILES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"pyproject\.toml|setup\.py|package\.json|cargo\.toml|go\.mod|gemfile|composer\.json|deno\.jsonc?|mix\.exs"
        r"|build\.gradle(?:\.kts)?|pom\.xml|directory\.build\.props|pubspec\.yaml|package\.swift|cmakelists\.txt",
        r"\.github/workflows/[^/]*(?:test|ci|main|build|lint)[^/]*\.ya?ml|\.gitlab-ci\.yml|\.circleci/config\.yml",
        r"\.github/workflows/[^/]*(?:publish|release|deploy|pypi|npm)[^/]*\.ya?ml",
        r"justfile|makefile|taskfile\.ya?ml|rakefile|tox\.ini|noxfile\.py|\.pre-commit-config\.yaml|lefthook\.yml",
        r"tsconfig\.json|\.?ruff\.toml|setup\.cfg|mypy\.ini|pytest\.ini|biome\.jsonc?|\.?rustfmt\.toml|\.golangci\.ya?ml"
        r"|\.rubocop\.yml|\.prettierrc[.\w]*|eslint\.config\.\w+|\.editorconfig|\.goreleaser\.ya?ml|dockerfile",
    )
]
_FILLER_LINE = re.compile(
    r"\s*(?:$|\"?(?:Programming Language|Intended Audience|License|Topic|Development Status|Operating System) ::"
    r"|(?:- )?(?:runs-on|steps|with|strategy|name|cache[\w-]*|restore-keys|key):|(?:- )?uses: actions/cache)"
)
_TEST = re.compile(r"(?:^|[/_.])(?:tests?|specs?)[/_.]", re.IGNORECASE)
_COMMENT_LINE = re.compile(r"\s*(?:#|//+!?|/?\*+|--)\s+(\S.*)")


@dataclass(frozen=True, slots=True)
class Digest:
    sources: list[Source]
    about: str  # the repository's files today

    @classmethod
    def of(cls, folder: str, root: str, skipped: Collection[str | None]) -> "Digest":
        """`skipped` names the files that are on record whole. Nothing that git ignores is read."""
        listed = git.run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        every_path = sorted(set(os.fsdecode(listed).split("\0")) - {""}, key=lambda path: (path.count("/"), path))
        paths = [path for path in every_path if path not in skipped and not is_foreign(path)]
        sources = [
            *telling.within(_RULES, _rules(Checkout(folder, root), set(paths))),
            *telling.within(_CONFIGURATION, _configuration(folder, paths)),
            *telling.within(_DOCUMENTS, _documents(folder, paths)),
            *_code_samples(folder, paths),
            *telling.within(_COMMENTS, _comments(folder, set(paths))),
            *telling_commits(folder, every_path, is_a_module=folder != root),
        ]
        return cls(list({source.id: source for source in sources}.values()), _layout(every_path))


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


def _sections(kind: Kind, path: str, content: str, note: str = "") -> Iterator[Source]:
    """A file a section at a time, so that a change to one section has only that one read again."""
    line = 1
    for section in _BEFORE_A_HEADING.split(content):
        if section.strip() and not _ONLY_A_HEADING.fullmatch(section):
            yield _piece(kind, path, line, shortened(section.rstrip(), _LONGEST_SECTION), note)
        line += section.count("\n")


def _rules(checkout: Checkout, paths: set[str]) -> Iterator[Source]:
    for file in rule_files(checkout):
        real = os.path.relpath(os.path.realpath(os.path.join(checkout.folder, file.path)), checkout.folder)
        if real.replace(os.sep, "/") in paths:  # scan also reads what git ignores, but sends it nowhere
            scope = f"for {', '.join(file.globs)}" if file.globs else ""
            yield from _sections("rule file", file.path, file.text.replace("\r\n", "\n"), scope)


def _configuration(folder: str, paths: list[str]) -> Iterator[Source]:
    """Without the lines that every such file has, or that an earlier workflow had."""
    in_a_workflow: set[str] = set()
    for pattern in _CONFIGURATION_FILES:
        for path in sorted(filter(pattern.fullmatch, paths), key=len)[:3]:
            rows = [row.rstrip() for row in _read(folder, path).split("\n") if not _FILLER_LINE.match(row)]
            if path.startswith(".github/"):
                rows = [_PINNED_COMMIT.sub("@[commit]", row) for row in rows if row.strip() not in in_a_workflow]
                in_a_workflow.update(row.strip() for row in rows if not row.endswith((":", "|")))
            if rows:
                words = shortened("\n".join(rows), _LONGEST_SECTION if "/" not in path else _LONGEST_WORKFLOW)
                # Numbers change with every release and upgrade, and settle nothing new.
                yield Source(short_digest(re.sub(r"\d+", "", words)), "configuration", f"{path}:1", words)


def _documents(folder: str, paths: list[str]) -> list[Source]:
    """Notes for developers by the section. Other pages are mostly usage text, and give only a telling paragraph."""
    documents = [path for path in paths if _DOCUMENT.search(path) and not _NO_NOTE.search(path)]
    documents.sort(key=lambda path: not _DESIGN_NOTE.search(path))
    scored: list[tuple[float, Source]] = []
    for path in [path for path in documents if not is_rule_file(path)][:_MOST_DOCUMENTS]:
        prose = _CODE_BLOCK.sub(lambda found: "\n" * found[0].count("\n"), _read(folder, path))
        for section in _sections("document", path, prose):
            heading = section.text.strip("#=~^- \n").partition("\n")[0][:60]
            passages = list(_paragraphs(section.text))
            if _DESIGN_NOTE.search(f"{path} {heading}"):
                scores = [telling.score(passage) for _, passage in passages]
                scored.append((telling.BEST_SCORE + sum(scores) / (len(section.text) + 200), section))
                continue
            for offset, passage in passages:
                score = telling.score(passage)
                if _OUR_CHOICE.search(passage) or (score >= 5 and _FIRST_PERSON.search(passage)):
                    line = (section.first_line or 1) + offset - 1
                    scored.append((score, _piece("document", path, line, passage, heading)))
    return [source for _, source in sorted(scored, key=lambda pair: -pair[0])]


def _code_samples(folder: str, paths: list[str]) -> Iterator[Source]:
    """How two source files and two tests begin, from the folders that have most. Code shows what no note states."""
    code = [path for path in paths if (language := language_of(path)) and language.ecosystem and not is_side_path(path)]
    for are_tests in (False, True):
        alike = [path for path in code if bool(_TEST.search(path)) == are_tests]
        for fullest, _ in Counter(map(posixpath.dirname, alike)).most_common(1):
            inside = [path for path in alike if posixpath.dirname(path) == fullest]
            note = f"the start of one of {text.line(', '.join(map(posixpath.basename, inside)), 200)}"
            for path in inside[0], inside[-1]:
                # Masked first, as a cut could leave part of a secret. Named by its path, so that it is read once.
                if opening := sendable(_read(folder, path))[:_LONGEST_SAMPLE].rpartition("\n")[0].rstrip():
                    yield Source(short_digest(path), "code", f"{path}:1", opening, note, first_line=1)


def _comments(folder: str, paths: set[str]) -> list[Source]:
    """Comments in which the author says that something is as it is on purpose."""
    pattern = rf"^[[:space:]]*(#|//|/?\*|--).*({_ON_PURPOSE})"
    found = git.run(folder, "grep", "-I", "-i", "-z", "-l", "-E", "-e", pattern, exit_codes=(0, 1))
    sources = []
    for path in [path for path in os.fsdecode(found).split("\0") if path in paths][:_MOST_DOCUMENTS]:
        if not _DOCUMENT.search(path) and not _NO_NOTE.search(path):
            rows = [_COMMENT_LINE.match(row) for row in _read(folder, path).split("\n")]
            for line, comment in _paragraphs("\n".join(row[1] if row else "" for row in rows)):
                if re.search(_ON_PURPOSE, comment, re.IGNORECASE) and len(comment) <= _LONGEST_COMMENT:
                    sources.append(_piece("comment", path, line, comment))
    return sorted(sources, key=lambda source: -telling.score(source.text))
