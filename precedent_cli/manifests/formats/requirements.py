"""pip's requirements files, with the files that they include."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.specifiers import python_package

_DEVELOPMENT = {"dev", "develop", "development", "test", "tests", "testing", "doc", "docs", "lint", "ci", "local"}


def read(manifest: Manifest) -> Iterator[Dependency]:
    for file in manifest.with_included(_included):
        words = f"{manifest.path} {file.path}".lower().translate(str.maketrans("/-_.", "    ")).split()
        scope: Scope = "development" if _DEVELOPMENT.intersection(words) else "runtime"
        yield from (file.declares(name, scope) for name in _direct(_lines(file.text)))


def _included(manifest: Manifest) -> list[str]:
    targets = []
    for _, line, _ in _lines(manifest.text):
        if target := _option(line, "-r", "--requirement"):
            targets.append(target)
    return targets


def _lines(text: str) -> list[tuple[int, str, list[str]]]:
    """Each logical line's number and text, and the words of the comments beside it and indented below it."""
    lines: list[tuple[int, list[str], list[str]]] = []
    continued = False
    for number, raw in enumerate(text.split("\n"), 1):
        code, _, comment = (" " + " ".join(raw.split())).partition(" #")
        if code.strip() and not continued:
            lines.append((number, [], []))
        if lines and (code or raw[:1].isspace()):
            lines[-1][1].append(code.removesuffix("\\"))
            lines[-1][2].extend(comment.replace(",", " ").split())
        continued = code.endswith("\\")
    return [(number, "".join(parts).strip(), comments) for number, parts, comments in lines]


def _direct(lines: list[tuple[int, str, list[str]]]) -> Iterator[str]:
    """Leaves out what a compiled file pins only `# via` its other packages."""
    named = [(_name(number, line), comments) for number, line, comments in lines]
    pinned = {name.lower() for name, _ in named}
    for name, comments in named:
        via = comments[1:] if comments[:1] == ["via"] else []
        wanted_by = [word for before, word in zip(["", *via], via, strict=False) if "-c" not in (before, word)]
        if not wanted_by or not pinned.issuperset(wanted_by):
            yield name


def _name(number: int, line: str) -> str:
    specifier = (_option(line, "-e", "--editable") or line).partition(" --")[0]
    if specifier.startswith(("-", ".")):
        return ""
    name = python_package(specifier)
    is_location = any(mark in specifier for mark in "/\\$") or specifier.endswith((".zip", ".gz"))
    if specifier and not name and not is_location:
        raise BrokenManifest(f"line {number} is not a requirement")
    return name


def _option(line: str, short: str, long: str) -> str:
    flag = long if line.startswith(long) else short
    return line[len(flag) :].strip("= \"'") if line.startswith(flag) else ""
