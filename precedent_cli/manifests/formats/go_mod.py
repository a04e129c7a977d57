"""go.mod."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope


def read(manifest: Manifest) -> Iterator[Dependency]:
    directives = list(_directives(manifest.text))
    local = set()
    for verb, words, _ in directives:
        if verb == "replace" and words[-1].startswith((".", "/")):
            local.add(words[0])
    for verb, words, comment in directives:
        if verb == "require" and comment.partition(";")[0].strip().lower() != "indirect":
            scope: Scope = "local" if words[0] in local else "runtime"
            yield manifest.declares(words[0], scope)


def _directives(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Each directive's verb, words and comment, with blocks unfolded."""
    block = ""
    for number, line in enumerate(text.split("\n"), 1):
        code, _, comment = line.partition("//")
        words = [word.strip('"`') for word in code.replace("(", " ( ").replace(")", " ) ").split()]
        if not words:
            continue
        verb = block or words.pop(0).lower()
        if ")" in words:
            block = ""
        elif "(" in words:
            block = verb
        words = [word for word in words if word not in ("(", ")")]
        if not verb.isalpha() or (verb == "require" and len(words) not in (0, 2)):
            raise BrokenManifest(f"line {number} is not a go.mod directive")
        if words:
            yield verb, words, comment
    if block:
        raise BrokenManifest(f"its {block} block is never closed")
