"""Splits source code into strings, words and marks, so that a comment or a string is never taken for code."""

import re

# Each piece may end at the end of the text, so an unclosed one is scanned once.
_TRIPLE = r'"""[\s\S]*?(?:"""|\Z)|' + r"'''[\s\S]*?(?:'''|\Z)"
_QUOTED = r'"(?:\\.|[$#]\{[^}\n]{0,200}\}|[^"\\\n])*+"?|' + r"'(?:\\.|[^'\\\n])*+'?"
_SLASHES = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
_SYNTAX = {
    "hash": (r"#.*|^=begin\b[\s\S]*?(?:^=end\b|\Z)|^__END__$[\s\S]*", f"{_TRIPLE}|{_QUOTED}"),
    "jvm": (_SLASHES, f"{_TRIPLE}|{_QUOTED}"),
    "script": (_SLASHES, rf"`(?:\\.|[^`])*+`?|{_QUOTED}"),
}

END = "\n"


def tokens(text: str, syntax: str) -> list[str]:
    """Strings keep their quotes, dotted names are one word, and each line ends with `END`."""
    comment, string = _SYNTAX[syntax]
    found = re.findall(rf"{comment}|({string}|\w++(?:\.\w++)*+|\S|\n)", text + END, re.MULTILINE)
    return [token for token in found if token]


def string(token: str) -> str:
    """What a string token holds; empty for any other token."""
    closed = len(token) > 1 and token[0] in "\"'`" and token[-1] == token[0]
    return token.strip(token[0]) if closed else ""


def statements(words: list[str]) -> list[list[str]]:
    """The tokens of each line, with lines that end in a comma or an open bracket joined to the next."""
    found: list[list[str]] = [[]]
    for word in words:
        if word not in (END, ";"):
            found[-1].append(word)
        elif found[-1] and found[-1][-1] not in (",", "(", "[", "\\"):
            found.append([])
    return [statement for statement in found if statement]
