"""Reads a prompt or a plan into sentences, leaving out what was pasted into it. It says what they name, and no more."""

import re
from collections.abc import Container, Iterator
from functools import cached_property

from precedent_cli.core.words import is_unspaced, run_together, sentences, stem, words

# People write their request before or after what they paste, so a long prompt is read at both ends.
MOST_LINES = 2_000
MOST_PROMPT_CHARACTERS = 3_000
MOST_PLAN_CHARACTERS = 40_000
MOST_NAME_WORDS = 5

_PASTED = (
    r"(?: {4}|\t)\s*(?![-*\d\s])"
    r"|\s*(?:[><{}+]|\$ |@@|//|/\*|File |at |Traceback|diff --git|import |def |class |const )"
    r"|\s*(?:from \S+ import |\[?\d\d.{0,20}:\d\d:\d\d|.{0,60}(?:INFO|DEBUG|WARN|ERROR|FATAL|FAILED|Error:))"
    r"|.*[;{}(\[]$"
)
_PATH = r"(?!@)(?:.*/.*[/.]\w|.*\.(?:py|md|tsx?|rb|json|ya?ml|toml|log)$|[A-Z]+-\d\d)"
_INSIDE_A_CHUNK = r"(?<=.)/|[\[=<>]|['’]s$|-(?:based|backed)$"  # as in `Celery/Redis` and `celery[redis]>=5`
# A plan lists under such a heading what it will not do.
_UNDONE = ("alternative", "considered", "rejected", "out of scope", "non-goal", "not doing", "why not")


def _set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COURTESY = _set_of("please can could would will you we i let lets s now then also just ok okay so and first next")
_MENDING = _set_of("fix debug explain summarize bump upgrade rename revert undo correct reword rebase commit where why")
_TROUBLE = _set_of("typo typos fails failing throws crashes crashed broken bug wrong traceback")
_TAKING = _set_of("use using install installing adopt try prefer choose pick introduce import")
_CHANGING = _set_of("switch switching move moving migrate port swap replace convert change rewrite go pull bring")
_LEAVING = _set_of("remove drop delete uninstall ditch replace swap rid rip abandon retire away instead rather stop")
_NEGATIONS = _set_of("not no never without avoid neither nor rejected dont unlike")
_ARTICLES = _set_of("a an the our my this that plain some any")
_LINKS = _ARTICLES | _set_of("of than from use using add adding install need needs want to be going in or and")
_ENDS_A_PHRASE = _set_of("to in on for from with and or so out here now again entirely everywhere instead library")


class Sentence:
    """`words` are in lower case. A chunk such as `Fuse.js` is several words, and only its outer ones are edges."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self._edges = {0}  # the places at which a name may start or end
        self._clause_starts = {0}
        self._marked: set[int] = set()  # as names, by backticks or by a capital that their place does not explain
        for chunk in text.replace("n't", " not").replace("n’t", " not").split():
            self._add(chunk)

    @cached_property
    def stems(self) -> list[str]:
        return [stem(word) for word in self.words]

    def _add(self, chunk: str) -> None:
        written = chunk.strip("\"'“”‘’«»()*_,;:.!?")
        if len(written) > 100 or _is_a_path(written.strip("`")):
            written = "url" if "://" in written else "0path"
        for piece in [written] if written.isalnum() else re.split(_INSIDE_A_CHUNK, written):
            start = len(self.words)
            self.words += words(piece)
            letters = piece[1:] if not start else piece
            if "`" in written or letters != letters.lower():
                self._marked.add(start)
            is_unmarked_script = any(map(is_unspaced, self.words[start:]))
            self._edges.update(range(start, len(self.words)) if is_unmarked_script else [])
            self._edges.add(len(self.words))
            if self.words[-1:] == ["js"]:
                self._edges.add(len(self.words) - 1)
        if chunk.endswith((",", ":", ";")):
            self._clause_starts.add(len(self.words))

    def places_of(self, names: Container[str]) -> Iterator[tuple[str, int, int]]:
        """Each run of words that is one of the names, as `run_together` writes them, with its start and end."""
        for start in sorted(self._edges):
            for end in range(min(start + MOST_NAME_WORDS, len(self.words)), start, -1):
                name = run_together(self.words[start:end]) if end in self._edges else ""
                spellings = [each for each in (name, name and "".join(self.words[start:end])) if each and each in names]
                if spellings:
                    yield spellings[0], start, end
                    break

    @property
    def is_upkeep(self) -> bool:
        """Whether it is about mending or understanding what is there, which chooses nothing."""
        opening = next((word for word in self.words if word not in _COURTESY), "")
        return (opening in _MENDING and self.words[:2] != ["why", "not"]) or not _TROUBLE.isdisjoint(self.words)

    def is_marked(self, start: int) -> bool:
        return start in self._marked

    def has_an_article(self, start: int) -> bool:
        return start > 0 and self.words[start - 1] in _ARTICLES

    def takes_up(self, start: int) -> bool:
        """Whether the words right before a name propose it: "use X", "switch it to X", "swap that for X"."""
        before = [word for word in self._clause_before(start) if word not in _ARTICLES]
        is_a_change = before[-1:] in (["to"], ["with"], ["for"], ["in"]) and not _CHANGING.isdisjoint(before)
        is_a_report = before[-2:-1] in (["they"], ["already"])
        return is_a_change or not (_TAKING.isdisjoint(before[-1:]) or is_a_report)

    def is_a_means(self, start: int) -> bool:
        """Whether what starts here is how something is to be done, or is asked for: "with X", "as an X", "add X"."""
        before = [word for word in self._clause_before(start) if word not in _ARTICLES]
        return before[-1:] in (["with"], ["as"], ["via"], ["add"], ["into"], ["through"])

    def rules_out(self, start: int, end: int) -> bool:
        """Whether what stands here is turned down: "don't use X", "no X or Y", "X was rejected". Not "why not X?"."""
        if "why" in self._clause_before(start):
            return False
        if "rejected" in self.words[end : end + 2]:
            return True
        governing = self._governing_word(start, in_a_list=True)
        return governing in _NEGATIONS or (governing in _LEAVING and self.words[start - 1] not in ("to", "in"))

    def is_against(self, text: str) -> bool:
        """As `rules_out`, for a literal text that the sentence holds."""
        places = self.places_of({run_together(words(text))}) if words(text) else []
        return any(self.rules_out(start, end) for _, start, end in places)

    def gives_up(self, start: int, end: int) -> bool:
        """Whether the whole of a thing is to go: "drop Redis", but not "drop the Redis timeout"."""
        is_whole = end == len(self.words) or end in self._clause_starts or self.words[end] in _ENDS_A_PHRASE
        return is_whole and self._governing_word(start) in _LEAVING

    def _clause_before(self, at: int) -> list[str]:
        return self.words[max(start for start in self._clause_starts if start <= at) : at]

    def _governing_word(self, at: int, *, in_a_list: bool = False) -> str:
        """The nearest word that says something of what follows: "instead" in "instead of using the"."""
        while in_a_list and at > 0:
            item = at - 1 - (self.words[at - 1] in ("or", "nor", "and"))
            if item not in self._marked:
                break
            at = item
        return next((word for word in reversed(self._clause_before(at)) if word not in _LINKS), "")


def _is_a_path(written: str) -> bool:
    """A file, an address or a ticket that is named after an option does not propose it."""
    return not written.isalnum() and bool(re.match(_PATH, written))


def of_prompt(prompt: str) -> list[Sentence]:
    """The sentences that the user typed."""
    lines = "\n".join(prompt.replace("~~~", "```").split("```")[::2]).splitlines()
    if len(lines) > MOST_LINES:
        lines = lines[: MOST_LINES // 2] + lines[-MOST_LINES // 2 :]
    typed = [_both_ends(line) for line in lines if len(lines) == 1 or not re.match(_PASTED, line[:200])]
    return _sentences(_both_ends("\n".join(typed)).splitlines())


def of_plan(plan: str) -> list[Sentence]:
    """The sentences that say what will be done. A plan's commands and code are part of that."""
    lines = []
    is_undone = False
    for line in plan[:MOST_PLAN_CHARACTERS].splitlines():
        label = line.strip().lower()
        says_undone = any(mark in label.partition(":")[0][:40] for mark in _UNDONE)
        if label.startswith("#") or (label.startswith("**") and label.endswith(("**", ":"))):
            is_undone = says_undone
        if not (is_undone or says_undone or label.startswith((">", "```", "~~~"))):
            lines.append(line)
    return _sentences(lines)


def _both_ends(text: str) -> str:
    if len(text) <= MOST_PROMPT_CHARACTERS:
        return text
    half = MOST_PROMPT_CHARACTERS // 2
    return f"{text[:half].rpartition(' ')[0]}\n{text[-half:].partition(' ')[2]}"


def _sentences(lines: list[str]) -> list[Sentence]:
    return [Sentence(text) for text in sentences("\n\n".join(lines))]
