"""Cuts a prompt or a plan into sentences of words, and leaves out what was pasted into it: code, logs and quotes."""

from __future__ import annotations

from precedent_cli.core.words import is_unspaced, words
from precedent_cli.reminders.stems import stem

# People write their request before or after what they paste, so a long prompt is read at both ends.
MOST_LINES = 2_000
MOST_PROMPT_CHARACTERS = 3_000
MOST_PLAN_CHARACTERS = 40_000
MOST_SENTENCE_WORDS = 60

_FENCES = ("```", "~~~")
_PASTED_STARTS = (">", "$ ", "<", "{", "}", "@@", "+", "//", "/*", "File ", "at ", "Traceback", "diff --git", "E  ")
_CODE_STARTS = ("import ", "def ", "class ", "const ", "return ", "Requirement ", "Collecting ", "Downloading ")
_CODE_ENDS = (";", "{", "}", "(", "[", "):", '",')
_LOG_MARKS = ("INFO", "DEBUG", "WARN", "ERROR", "FATAL", "TRACE", "FAILED", "PASSED", "ERR!", "Error:", "Exception:")
_SIGNS_OF_CODE = "=(){}[]<>|\\_$"
_LIST_MARKS = "-*•0123456789.) "
_OPENING = "\"'“‘«([*_"
_CLOSING = "\"'”’»)]*_,;:.!?"
_SENTENCE_ENDS = (".", "!", "?", ";", "。")
# A plan lists under such a heading what it will not do.
_HEADINGS_OF_THE_UNDONE = ("alternative", "considered", "rejected", "out of scope", "non-goal", "not doing", "why not")


class Word:
    """`text` is in lower case. A chunk such as `Fuse.js` is several words, and only its outer ones start or end it."""

    __slots__ = ("ends_chunk", "follows_a_comma", "hint", "is_listed", "is_marked", "starts_chunk", "stem", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.stem = stem(text)
        self.hint = ""  # the stem of what kind of thing it is: "url", "flag", or a file's extension
        self.is_marked = False  # as a name, by backticks or by a capital that its place does not explain
        self.is_listed = False  # after a slash, as in `Celery/Redis`
        self.starts_chunk = self.ends_chunk = self.follows_a_comma = False


def of_prompt(prompt: str) -> list[list[Word]]:
    """The sentences that the user typed."""
    lines = _outside_fences(prompt).splitlines()
    if len(lines) > MOST_LINES:
        lines = lines[: MOST_LINES // 2] + lines[-MOST_LINES // 2 :]
    text = "\n".join(_both_ends(line) for line in lines if len(lines) == 1 or not _is_pasted(line))
    return _sentences(_both_ends(text).splitlines())


def of_plan(plan: str) -> list[list[Word]]:
    """The sentences that say what will be done. A plan's commands and code are part of that."""
    lines = []
    is_undone = False
    for line in plan[:MOST_PLAN_CHARACTERS].splitlines():
        label = line.strip().lower()
        says_undone = any(mark in label.partition(":")[0][:40] for mark in _HEADINGS_OF_THE_UNDONE)
        if label.startswith("#") or (label.startswith("**") and label.endswith(("**", ":"))):
            is_undone = says_undone
        if not (is_undone or says_undone or label.startswith((">", *_FENCES))):
            lines.append(line)
    return _sentences(lines)


def _both_ends(text: str) -> str:
    if len(text) <= MOST_PROMPT_CHARACTERS:
        return text
    half = MOST_PROMPT_CHARACTERS // 2
    return f"{text[:half].rpartition(' ')[0]}\n{text[-half:].partition(' ')[2]}"


def _outside_fences(text: str) -> str:
    for fence in _FENCES:
        text = "\n".join(text.split(fence)[::2])
    return text


def _is_pasted(line: str) -> bool:
    """Whether a line looks like code, a log or a quotation."""
    text = line.strip()
    start = text[:200]
    is_list_item = start.lstrip(_LIST_MARKS)[:1].isalpha() and " " in start[1:4] and start[0] in _LIST_MARKS
    if line.startswith(("    ", "\t")) and not is_list_item:
        return True
    if text.startswith(_PASTED_STARTS + _CODE_STARTS) or text.endswith(_CODE_ENDS):
        return True
    has_timestamp = start.lstrip("[")[:2].isdigit() and start[:30].count(":") >= 2
    is_python_import = start.startswith("from ") and " import " in start
    if has_timestamp or is_python_import or any(mark in start[:60] for mark in _LOG_MARKS):
        return True
    unquoted = "".join(start.split("`")[::2])
    return sum(map(unquoted.count, _SIGNS_OF_CODE)) * 2 > len(start.split())


def _sentences(lines: list[str]) -> list[list[Word]]:
    found = []
    for line in lines:
        sentence: list[Word] = []
        after_comma = False
        for chunk in _without_list_mark(line).split():
            chunk_words = _words_of(chunk, is_first=not sentence)
            if chunk_words:
                chunk_words[0].follows_a_comma = after_comma
            sentence += chunk_words
            after_comma = chunk.endswith((",", ":", "—", "–")) or chunk == "-"
            if chunk.rstrip("\"')*`").endswith(_SENTENCE_ENDS) or len(sentence) > MOST_SENTENCE_WORDS:
                found.append(sentence)
                sentence = []
        found.append(sentence)
    return [sentence for sentence in found if sentence]


def _without_list_mark(line: str) -> str:
    """Without a bullet or a number, and without a tag such as `[x]` or `[SHOP-12]`."""
    text = line.strip()
    mark, _, rest = text.partition(" ")
    if not mark.strip(_LIST_MARKS + "#"):
        text = rest
    tag, bracket, rest = text.partition("] ")
    return rest if bracket and tag.startswith("[") and len(tag) < 30 else text


def _words_of(chunk: str, *, is_first: bool) -> list[Word]:
    written = chunk.lstrip(_OPENING).rstrip(_CLOSING)
    if _is_a_path(written.strip("`")) or _is_a_ticket(written):
        stand_in = Word("0path")  # it keeps its place, so that its neighbours are not read as one name
        stand_in.hint = "url" if "://" in written else stem(written.strip("`").rpartition(".")[2].lower())
        return [stand_in]
    found = [Word(text) for text in words(written.replace("n't", " not").replace("n’t", " not"))]
    letters = written[1:] if is_first else written
    for word in found:
        word.is_marked = "`" in written or letters != letters.lower()
    if found:
        found[0].starts_chunk = found[-1].ends_chunk = True
        found[0].hint = "flag" if written.lstrip("`").startswith("--") else ""
    if any(is_unspaced(word.text) for word in found):  # such a script marks no word's end
        for word in found:
            word.starts_chunk = word.ends_chunk = True
    if len(found) > 1 and (found[-1].text in ("s", "based", "backed", "js") or found[-1].text.isdigit()):
        found[-2].ends_chunk = True
    if len(found) == 2 and "/" in written:  # "Celery/Redis"
        found[0].ends_chunk = found[1].starts_chunk = found[1].is_listed = True
    if len(found) > 1 and ("==" in written or ">=" in written or "[" in written):  # "celery[redis]>=5.3"
        found[0].ends_chunk = True
    return found


def _is_a_ticket(written: str) -> bool:
    project, _, number = written.partition("-")
    return project.isupper() and number.isdigit() and len(number) > 1 and project not in ("SHA", "AES", "UTF", "ISO")


def _is_a_path(written: str) -> bool:
    """A file or an address that is named after an option does not propose it."""
    if written.startswith(("@", "github.com/")):  # a package
        return False
    has_extension = "." in written.rpartition("/")[2]
    is_file_name = written.endswith((".py", ".md", ".ts", ".tsx", ".rb", ".json", ".yml", ".yaml", ".toml", ".log"))
    return is_file_name or len(written) > 100 or written.count("/") > 1 or ("/" in written and has_extension)
