"""The sentences of a commit message, and which of them give a reason."""

import re

_MOST_SENTENCES = 120
_LONGEST_SENTENCE = 400

_LIST_MARKER = re.compile(r"(?:[-*+•]|\d{1,2}[.)])\s+")
_NOT_PROSE = re.compile(r"[\w-]+-(?:by|id):|\[[^\]]+\]:|https?://\S+$|[#>|<]|-{3,}|\(cherry picked", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<=[.!?])\s+(?=[^a-z])")
_FAULT = re.compile(
    r"\b(?:deprecated|un(?:maintained|supported|sound)|abandoned|archived|end.of.life|discontinued|outdated"
    r"|(?:no longer|not|not been) (?:\w+ )?(?:maintained|supported|compatible|updated|developed)"
    r"|(?:not|doesn't|don't|isn't) (?:support|work|build|compile|maintained)|incompatible|vulnerab\w+|CVE-\d|RUSTSEC"
    r"|licen[sc]e (?:change|conflict|issue)|licensing"
    r"|slow(?:er)?\b|heavy\b|bloat|overkill|flaky|buggy|too (?:big|large|many|much))",
    re.IGNORECASE,
)
_CAUSE = re.compile(r"\b(?:because(?! of (?:this|that))|due to)\b", re.IGNORECASE)
_GAIN = re.compile(
    r"\b(?:(?<!has )(?<!have )since (?!v?\d)|so (?:that|we|it)\b|in order to|as (?:it|they|we|this)\b"
    r"|(?<!if )we (?:need|want)|to (?:avoid|reduce|improve|simplify|speed|get rid|allow|support)|allows?\b|lets us"
    r"|enables|(?:better|actively) (?:maintained|supported|developed)|(?:fast|small|light|simpl|saf|easi|bett)er\b"
    r"|bundle size|binary size|(?:compile|build) times?|performance)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"^if\b|\b(?:is|are) still\b|\b(?:started|began) (?:to use|using)\b|\b(?:originally|initially)\b"
    r"|\b(?:was|were|we|I) (?:\w+ly )?(?:added|introduced|chosen?)\b",
    re.IGNORECASE,
)
_TIDYING = re.compile(
    r"\b(?:unused|unneeded|unnecessary|redundant|duplicated?|transitive(?:ly)?|indirect|dead code|temporar\w+|for now"
    r"|(?:no longer|not|\w+n't|never) (?:\w+ ){0,2}(?:us(?:e|ed|ing)|need(?:ed)?|necessary|required?)|any ?more"
    r"|(?:already|is|are|now) (?:\w+ )?(?:included|provided|pulled|bundled|installed|a dependency)|peer ?dep\w*"
    r"|in error|by (?:mistake|accident)|accidental(?:ly)?|no more|don't rely|leftovers?)\b",
    re.IGNORECASE,
)


def sentences(message: str) -> list[str]:
    """The subject, then each sentence of the body, with wrapped lines joined. Trailers, links and code are left out."""
    subject, *lines = message.strip().splitlines() or [""]
    blocks = [""]
    in_code = False
    for written in lines:
        line = written.strip()
        in_code ^= line.startswith("```")
        if in_code or not line or line.startswith("```") or _NOT_PROSE.match(line):
            blocks.append("")
        elif marker := _LIST_MARKER.match(line):
            blocks.append(line[marker.end() :])
        elif line[0].isupper() and len(blocks[-1]) < 50:  # the line before was too short to have been wrapped
            blocks.append(line)
        else:
            blocks[-1] += f" {line}"
    found = [subject.strip()]
    for block in filter(None, blocks):
        found += _SENTENCE_END.split(block.strip())
    return [sentence[:_LONGEST_SENTENCE] for sentence in found[:_MOST_SENTENCES]]


def finds_fault(sentence: str) -> bool:
    """As in "It is unmaintained"."""
    return bool(_FAULT.search(sentence))


def gives_a_cause(sentence: str) -> bool:
    return bool(_CAUSE.search(sentence))


def names_a_gain(sentence: str) -> bool:
    """As in "It is faster" or "so that we can stream"."""
    return bool(_GAIN.search(sentence))


def is_an_aside(sentence: str) -> bool:
    """Whether it guesses, or explains something else, such as why the old package was once added."""
    return bool(_ASIDE.search(sentence))


def is_a_list_of_changes(message: str) -> bool:
    """Whether the body starts as a squashed branch's does. Its items then do not explain the subject."""
    body = message.strip().partition("\n")[2].strip()
    return bool(_LIST_MARKER.match(body))


def speaks_of_tidying(sentence: str) -> bool:
    """Whether it says that something was merely unused, or comes in another way. That is no rejection."""
    return bool(_TIDYING.search(sentence))
