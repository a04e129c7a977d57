"""Tells a source file's code from its comments and strings."""

import re

from precedent_cli.manifests import languages
from precedent_cli.manifests.languages import Language

_LOOK_BACK = 80
_LOOK_AHEAD = 2000
_DEEPEST_HOLE = 20
_HEREDOCS = {"ruby": r"<<[~-]?[\"']?([A-Z][A-Z0-9_]*)\b", "php": r"<<<[\"']?([A-Z][A-Z0-9_]*)\b"}
# These are compiled on first use, as most files need none of them.
_REGEX = r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/"
_BEFORE_A_VALUE = r"(?:\A|=>|[(,=:\[!&|?{;+]|\b(?:return|typeof|case|yield|await|default|(?:if|while) ?\(.*\)))\s*\Z"
_TAG = r"<(/?)[\w.]*(?:\s[^<>]*?)?(/?)>"


class Source:
    """One file in two forms, each as long as its text, so that a position means the same in both.

    `code` has spaces in place of comments and docstrings. `bare` also has them in place of what strings hold.
    `strings` has the start and end of what each string holds.
    """

    def __init__(self, text: str, language: Language) -> None:
        scanner = _Scanner(text, language)
        scanner.scan_code()
        self.language = language
        self.strings = scanner.strings
        self.code = _blanked(text, scanner.comments)
        self.bare = _blanked(self.code, scanner.strings)
        self._counted_to = 0
        self._line = 1

    def line_at(self, position: int) -> int:
        """The number of the line that holds a position. It counts on from the last one asked about."""
        if position < self._counted_to:
            self._counted_to, self._line = 0, 1
        self._line += self.code.count("\n", self._counted_to, position)
        self._counted_to = position
        return self._line


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    pieces = []
    copied_to = 0
    for start, end in spans:
        pieces.append(text[copied_to:start])
        pieces.append("\n".join(" " * len(line) for line in text[start:end].split("\n")))
        copied_to = end
    pieces.append(text[copied_to:])
    return "".join(pieces)


class _Scanner:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.language = language
        self.at = 0
        self.comments: list[tuple[int, int]] = []
        self.strings: list[tuple[int, int]] = []
        marks = [*language.comments, *language.strings, "\\", "{", "}", "\n"]
        if language.name in _HEREDOCS:
            marks.append("<")
        self.stops = re.compile("[" + "".join(re.escape(mark[0]) for mark in marks) + "]")
        # A mark that is never closed opens nothing, or one stray character would hide the rest of the file.
        closers = [*language.comments.values(), *language.long_strings]
        self.last_closers = {closer: text.rfind(closer) for closer in closers if closer != "\n"}
        self.has_heredocs = language.name in _HEREDOCS

    def scan_code(self, depth: int = 0) -> None:
        """Reads to the end of the text or, inside a string's hole (`depth` above 0), to the hole's closing brace."""
        open_braces = 0
        while self._move_to_next_stop():
            character = self.text[self.at]
            if character == "\n":
                self.at += 1
            elif character == "\\":
                self.at += 2
            elif not (self._comment() or self._string(depth) or self._heredoc() or self._regex()):
                if character == "{":
                    open_braces += 1
                elif character == "}":
                    if depth and not open_braces:
                        return
                    open_braces -= 1
                self.at += 1

    def _move_to_next_stop(self) -> bool:
        stop = self.stops.search(self.text, self.at)
        self.at = stop.start() if stop else len(self.text)
        return bool(stop)

    def _find(self, mark: str, start: int) -> int:
        found = self.text.find(mark, start)
        return len(self.text) if found < 0 else found

    def _before(self) -> str:
        return self.text[max(self.at - _LOOK_BACK, 0) : self.at]

    def _is_stray(self, opener: str, closer: str) -> bool:
        """Whether a mark that could span lines is never closed, or is only the text of a JSX or HTML element.

        In such text, the element's closing tag comes before the mark's own closer.
        """
        if closer not in self.last_closers:
            return False
        start = self.at + len(opener)
        if self.last_closers[closer] < start:
            return True
        if self.language not in (languages.JAVASCRIPT, languages.PHP) or opener == "<!--":
            return False
        inside = self.text[start : min(self._find(closer, start), start + _LOOK_AHEAD)]
        if "</" not in inside or re.search(_BEFORE_A_VALUE if opener == "`" else r"\{\s*\Z", self._before()):
            return False
        open_tags = 0
        for closes, is_empty in re.findall(_TAG, inside):
            open_tags += -1 if closes else not is_empty
            if open_tags < 0:
                return True
        return False

    def _comment(self) -> bool:
        for opener, closer in self.language.comments.items():
            if self.text.startswith(opener, self.at) and self._opens_a_comment(opener, closer):
                end = min(self._find(closer, self.at + len(opener)) + len(closer), len(self.text))
                self.comments.append((self.at, end))
                self.at = end
                return True
        return False

    def _opens_a_comment(self, opener: str, closer: str) -> bool:
        previous = self._before()[-1:]
        if opener == "=begin":
            return previous in ("", "\n")
        if opener == "//":
            return previous != ":"  # an address outside quotes, as CSS and JSX have them
        if opener == "#" and self.language in (languages.SHELL, languages.SETTINGS):
            return not previous.strip()
        is_attribute = self.language is languages.PHP and self.text.startswith("#[", self.at)
        return not is_attribute and not self._is_stray(opener, closer)

    def _regex(self) -> bool:
        """Reads a literal such as `/["']/` as a string. After a value, a slash divides."""
        if self.language is not languages.JAVASCRIPT or self.text[self.at] != "/":
            return False
        literal = re.compile(_REGEX).match(self.text, self.at)
        if not literal or not re.search(_BEFORE_A_VALUE, self._before()):
            return False
        self.strings.append((self.at + 1, literal.end() - 1))
        self.at = literal.end()
        return True

    def _string(self, depth: int) -> bool:
        mark = next((mark for mark in self.language.strings if self.text.startswith(mark, self.at)), "")
        before = self._before()
        if not mark or (mark == "'" and self._is_a_lone_apostrophe(before)) or self._is_stray(mark, mark):
            return False
        start, strings_before, comments_before = self.at, len(self.strings), len(self.comments)
        self.at += len(mark)
        if closer := self._raw_closer(mark, before):
            end = self._find(closer, self.at)
            self.strings.append((self.at, end))
            self.at = min(end + len(closer), len(self.text))
        else:
            self._read_string(mark, self._hole_opener(mark, before), depth)
        if self._is_documentation(mark, before):
            del self.strings[strings_before:], self.comments[comments_before:]
            self.comments.append((start, self.at))
        return True

    def _is_a_lone_apostrophe(self, before: str) -> bool:
        """True for Rust's lifetimes, and for words such as `don't` in YAML or JSX."""
        if self.language is languages.RUST:
            following = self.text[self.at + 1 : self.at + 3]
            return not (following.startswith("\\") or following.endswith("'"))
        if self.language is languages.JAVASCRIPT:
            return before[-1:].isalpha() and not before.endswith(("from", "import", "return", "case"))
        return self.language is languages.SETTINGS and before[-1:].isalpha()

    def _raw_closer(self, mark: str, before: str) -> str:
        """What ends a string in which a backslash means nothing. Empty for any other string."""
        if self.language is languages.RUST and mark == '"':
            prefix = before.rstrip("#")
            if prefix.endswith("r"):
                return mark + before[len(prefix) :]
        is_verbatim = self.language is languages.CSHARP and mark == '"' and before.endswith(("@", "@$"))
        if is_verbatim or (self.language is languages.GO and mark == "`"):
            return mark
        return ""

    def _hole_opener(self, mark: str, before: str) -> str:
        is_f_string = self.language is languages.PYTHON and before.lower().endswith(("f", "fr"))
        if is_f_string or (self.language is languages.CSHARP and before.endswith("$")):
            return "{"
        return self.language.holes.get(mark, "")

    def _read_string(self, mark: str, hole_opener: str, depth: int) -> None:
        start = self.at
        ends_with_its_line = mark not in self.language.long_strings
        has_escapes = ends_with_its_line or self.language not in (languages.KOTLIN, languages.CSHARP)
        while self._move_to_next_stop() and not self.text.startswith(mark, self.at):
            character = self.text[self.at]
            if character == "\n" and ends_with_its_line:
                self.strings.append((start, self.at))
                return
            if (character == "\\" and has_escapes) or self.text.startswith("{{", self.at):
                self.at += 2
            elif hole_opener and depth < _DEEPEST_HOLE and self.text.endswith(hole_opener, start, self.at + 1):
                self.strings.append((start, self.at))
                self.at += 1
                self.scan_code(depth + 1)
                start = self.at
            else:
                self.at += 1
        self.strings.append((start, self.at))
        self.at = min(self.at + len(mark), len(self.text))

    def _is_documentation(self, mark: str, before: str) -> bool:
        if self.language is languages.ELIXIR:
            return before.removesuffix("~S").rstrip().endswith(("@doc", "@moduledoc", "@typedoc"))
        if self.language is not languages.PYTHON or len(mark) < 3:
            return False
        earlier, _, this_line = before.rpartition("\n")
        starts_its_line = this_line.strip() in ("", "r", "u")
        return starts_its_line and not earlier.rstrip().endswith(("(", "[", ",", "=", "\\"))

    def _heredoc(self) -> bool:
        """Reads a string such as Ruby's `<<~SQL`, which runs from the next line to the one that repeats its word."""
        opener = self.has_heredocs and re.compile(_HEREDOCS[self.language.name]).match(self.text, self.at)
        if not opener:
            return False
        start = self._find("\n", self.at)
        last_line = re.compile(rf"\n[ \t]*{opener[1]}\b").search(self.text, start)
        self.has_heredocs = bool(last_line)  # `items <<LIMIT` appends, and one search to the end is enough
        if last_line:
            self.strings.append((start, last_line.start()))
            self.at = last_line.start()
        return self.has_heredocs
