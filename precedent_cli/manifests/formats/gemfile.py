"""Bundler's Gemfile, and gemspecs."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.tokens import statements, string, tokens

_OPENERS = ("if", "unless", "case", "begin", "def", "while", "until", "for", "class", "module")
_CALLS: dict[str, Scope] = {
    "gem": "runtime",
    "add_dependency": "runtime",
    "add_runtime_dependency": "runtime",
    "add_development_dependency": "development",
}


def read(manifest: Manifest) -> Iterator[Dependency]:
    for file in manifest.with_included(_included):
        yield from _gems(file)


def _included(manifest: Manifest) -> list[str]:
    lines = statements(tokens(manifest.text, "hash"))
    return [_first_argument(line, 0) for line in lines if line[0] == "eval_gemfile"]


def _gems(manifest: Manifest) -> Iterator[Dependency]:
    blocks: list[Scope | None] = [None]
    is_gemspec = manifest.path.lower().endswith(".gemspec")  # its prose may speak of "this gem"
    for line in statements(tokens(manifest.text, "hash")):
        scope = _scope(line) or blocks[-1]
        for index, word in enumerate(line):
            if word == "do" or (word in _OPENERS and (index == 0 or line[index - 1] == "=")):
                blocks.append(scope)
            elif word.partition(".")[0] == "end" and len(blocks) > 1:
                blocks.pop()
            elif (usual := _CALLS.get(word.rpartition(".")[2])) and not (is_gemspec and word == "gem"):
                yield manifest.declares(_first_argument(line, index), scope or usual)


def _first_argument(line: list[str], call: int) -> str:
    """Empty where the name is computed."""
    argument = next((word for word in line[call + 1 : call + 3] if word != "("), "")
    if argument.startswith(("'", '"')) and not string(argument):
        raise BrokenManifest(f"a name after {line[call]} has no closing quote")
    return "" if "#{" in argument else string(argument)


def _scope(line: list[str]) -> Scope | None:
    """What a `group` or `path`, as a block or an option, makes of a gem."""
    if "path" in line:
        return "local"
    if "group" in line or "groups" in line:
        named = {string(word) or word for word in line}
        if named & {"default", "production"}:
            return "runtime"
        return "development" if named & {"development", "test"} else "optional"
    return None
