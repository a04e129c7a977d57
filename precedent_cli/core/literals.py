"""Rules that are pieces of text: what `--forbid` names, and rejected options that are names in code.

They are never taken for patterns, so a rule from a cloned repository can neither stall nor run anything.
"""

import re

from precedent_cli.core import names

# A name that ends in one of these is a product, a site or a file: `next.js`, `fly.io`, `setup.py`.
_NOT_MEMBERS = "js ts io net com org dev sh ai py rb rs go json yaml yml toml md txt cfg ini lock xml"
_GLOBAL_FUNCTIONS = ("eval(", "exec(", "print(", "open(", "alert(", "fetch(", "exit(", "assert(", "compile(")
# Instructions to a compiler or linter, which are written as comments.
_DIRECTIVES = ("@ts-", "eslint-", "biome-ignore", "noqa", "nosec", "nolint", "type:", "pylint:", "pragma", "rubocop:")


def holds(line: str, text: str) -> bool:
    """Whether the line holds the text. An end of the text that is a letter or a digit must be the end of a word."""
    if not text or text not in line:
        return False
    start, end = (r"(?<!\w)" if text[0].isalnum() else ""), (r"(?!\w)" if text[-1].isalnum() else "")
    return bool(re.search(start + re.escape(text) + end, line))


def uses(line: str, identifier: str) -> bool:
    """As `holds`, for the text of an identifier. `model.eval()` is a method, and no use of `eval()`."""
    if identifier in _GLOBAL_FUNCTIONS:
        line = line.replace(f".{identifier}", " ")
    return holds(line, identifier)


def is_meant_for_comments(text: str) -> bool:
    """Whether a forbidden text can only be about comments, as `@ts-ignore` and `# type: ignore` are."""
    return text.startswith(("# ", "//", "/*", *_DIRECTIVES))


def starts_a_comment(line: str, text: str) -> bool:
    """Whether the text opens a comment on this line. A comment that only talks about the text does not count."""
    if not holds(line, text):
        return False
    before = line.partition(text)[0].rstrip()
    return text.startswith(("#", "/")) or before.endswith(("#", "//", "/*"))


def identifier_text(option: str) -> str:
    """What code that uses the option holds, if the option is a name in code. Empty for a product or a plain word.

    `datetime.utcnow`, `Box::leak`, `eval()`, `.unwrap()`, `useEffect` and `mysql_query` are names in code.
    """
    written = option.strip("` ")
    name = written.removesuffix("()")
    is_a_method_call = name != written and name.startswith(".") and name[1:].isidentifier()
    if is_a_method_call:
        return f"{name}("
    parts = name.replace("::", ".").replace("->", ".").removeprefix("@").split(".")
    if not all(part.rstrip("!?").isidentifier() for part in parts):
        return ""
    if len(parts) > 1:
        is_a_product = parts[-1].lower() in _NOT_MEMBERS.split() and name == written
        return "" if is_a_product or names.is_well_known(name) else name
    if name != written:
        return f"{name}("
    has_inner_capital = name[1:] != name[1:].lower() and not name.rstrip("s").isupper()
    is_marked = "_" in name or name.startswith("@") or name.endswith("!")
    if (has_inner_capital or is_marked) and not names.is_well_known(name):
        return name
    return ""


def is_qualified(identifier: str) -> bool:
    """Whether it says enough to mean the same thing in another project's code."""
    return any(mark in identifier for mark in ".:(>")
