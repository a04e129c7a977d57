"""The names in the table that one sentence chooses and rejects beyond doubt: "use X, not Y", "replace X with Y".

Each name is replaced by a mark, and the sentence is then held against a few fixed forms. Any other sentence says
nothing. ADRs, rule files and commit messages are all read this way.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from precedent_cli.core import mentions
from precedent_cli.core.mentions import Mention

MOST_CHARACTERS = 600

_LINK = re.compile(r"!?\[([^\[\]]{0,200})\](?:\([^()]{0,500}\)|\[[^\[\]]{0,100}\])")
_EMPHASIS = re.compile(r"\*{1,3}|(?<!\w)_{1,2}(?=\w)|(?<=[^\W_])_{1,2}(?!\w)")

# These match a sentence's outline: lower-case words and punctuation between single spaces, with `§0` for a name.
_NAME = (
    r"(?:(?:the|an?|our|only) )*§\d+(?: v?\d[\w.+]*)?"
    r"(?:(?: (?:testing|test|build|programming))? "
    r"(?:library|framework|tool|package|database|language|licen[cs]e|format|specification|standard|protocol))?"
)
_NAME_ENDS = (
    r"(?=$| (?:[,;:(|—)]|(?:for|as|to|in|on|with|at|by|from|via|across|throughout|everywhere|anywhere|going|instead"
    r"|rather|over|not|and|or|but|when|while)\b))"
)
_NAMES = rf"{_NAME}(?: (?:, and|, or|,|and|or|nor|with|[+&/]) {_NAME})*{_NAME_ENDS}"
_LOSERS = rf"(?:using )?(?P<rejected>{_NAME}(?: (?:, and|, or|,|and|or|nor|/) {_NAME})*{_NAME_ENDS})"
_WINNERS = rf"(?P<chose>{_NAMES})"
_SUBJECT = rf"{_NAME}(?: and {_NAME})?"
_FEW_WORDS = r"(?:[^\s§,]+ ){1,5}?"
_LEAD = (
    r"(?:(?:we|i|we'll|we've|we're|please|always|therefore|so|instead) "
    r"|(?:(?!no |not |never )[\w.-]+ ){1,6}"
    r"(?=will |shall |must |(?:is|are) going |has (?:decided|chosen|selected|adopted) ))?"
    r"(?:(?:will|shall|must|should|have|has|are|is|be|now|also|therefore|always|only|going to|continue(?: to)?"
    r"|(?:decided|agreed|chosen|chose|opted) to) )*"
)
_USE = (
    r"(?:us(?:e|ing)|adopt(?:ed|ing)?|cho(?:ose|se|sen)|select(?:ed)?|pick(?:ed)?|prefer|favou?r(?:ing)?"
    r"|introduc(?:e|ing)|(?:go|going|went|stay|stick) with|(?:standardi[sz]e|settled?|decided) on|opted for|keep using)"
)
_MOVE = r"(?:switch|migrat|mov)(?:e|ed|ing)?"
_GIVE_UP = (
    r"(?:(?:do not|don't|not|never|no longer|won't|decided not to) (?:use|adopt|introduce)|stop using|avoid(?: using)?"
    rf"|remove[d]?|drop(?:ped)?|ban|get rid of|decided against|{_MOVE} away from)"
)
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_LEAD}{_USE} {_WINNERS}?",
        rf"{_LEAD}{_MOVE} (?:{_FEW_WORDS})??(?:from (?:{_LOSERS} |{_FEW_WORDS}))?to {_WINNERS}",
        rf"{_LEAD}replac(?:e|ed|ing) (?:{_LOSERS} |{_FEW_WORDS})(?:with|by) (?:{_WINNERS})?",
        rf"{_LEAD}{_GIVE_UP} {_LOSERS}(?: in favou?r of {_WINNERS}?)?",
        rf"(?P<chose>{_SUBJECT}) (?:will be|shall be|is|was|has been) (?:used|adopted|chosen|selected)\b(?! by)",
        rf"(?P<chose>{_SUBJECT}) (?:replaces|will replace) {_LOSERS}",
        rf"(?P<rejected>{_SUBJECT}) (?:will be|is|has been) replaced (?:with|by) {_WINNERS}?",
        rf"(?P<rejected>{_SUBJECT}) (?=(?:(?:must|shall|will|should) not be used|is banned|is forbidden)$)",
    )
]
_BARE_CONTRAST = re.compile(rf"{_WINNERS} (?:, )?(?:(?P<over>over)|instead of|rather than|not) {_LOSERS}")
_MAY_TAKE_A_SIDE = re.compile(
    rf"\b(?:{_USE}|{_MOVE}|{_GIVE_UP}|used|replac\w+|banned|forbidden|over|instead|rather|not)\b"
)
_PREFERS = re.compile(r"\b(?:prefer|favou?r|cho[os]{2}e|chose|pick|select)")
_CONTRAST = re.compile(rf"(?:(?P<over>over)|instead of|rather than|in place of|(?:[,(—]|and) (?:not|never)) {_LOSERS}")
_NEXT_WINNER = re.compile(rf" (?:for|as) {_FEW_WORDS}(?:, )?and {_WINNERS}(?= (?:for|as) )")
_NEXT_CLAUSE = re.compile(r" (?:;|(?:,|—|, and|, but|and)(?= (?:we|use|avoid|never use|do not use|don't use) )) ")
_REASON = re.compile(r" (?:, )?(?:because|since|which|so that|due to|as it|as they)\b.*")
_ASIDE = re.compile(r" \( (?!not |never |instead |maybe |optional)[^()]*\)")
_LABEL = re.compile(r"^(?P<label>(?:[^\s§]+ ){1,4}): ")
_DOUBT = re.compile(
    r"\b(?:if|unless|whether|until|may|maybe|optional\w*|might|could|would|can|consider(?:ed|ing)?|currently|today|previously"
    r"|used to|except|either|later|eventually|temporarily)\b|\?|^(?:when|where|once|should)\b"
)
_NOT_OUR_CHOICE = re.compile(r"\b(?:no|not|never|don't|avoid|reject\w*|alternative|option|bad|wrong|before|old)s?\b")
# After a name that lost to no rival, any other words may narrow the ban: "do not use axios directly".
_WHOLLY = re.compile(r"$| (?:[,;—)]|anywhere|in favou?r of|with |by |to §|in (?:all )?(?:our|this|the) (?:code|proj))")


class Sides(NamedTuple):
    chose: list[Mention]
    rejected: list[Mention]


@lru_cache(maxsize=8192)  # an import reads each record twice: to report on it, and to store it
def read_sides(sentence: str) -> Sides:
    """What a sentence, a title or a commit's subject plainly chooses and rejects. It may hold Markdown."""
    if not _MAY_TAKE_A_SIDE.search(sentence.lower()):  # looking names up is the slow part
        return Sides([], [])
    words = mentions.split(plain(sentence[:MOST_CHARACTERS]))
    candidates = mentions.options_in(words)
    named = [name for name in candidates if _is_meant(name, words, candidates)]
    if not named:
        return Sides([], [])
    outline = _REASON.sub("", _ASIDE.sub("", _outline(words, named)))
    if label := _LABEL.match(outline):
        outline = "" if _NOT_OUR_CHOICE.search(label["label"]) else outline[label.end() :]
    if _DOUBT.search(outline):
        return Sides([], [])

    def names_in(found: re.Match[str], side: str) -> list[Mention]:
        return [named[int(number)] for number in re.findall(r"§(\d+)", found.groupdict().get(side) or "")]

    matches = _matches(outline)
    chose = [name for found in matches for name in names_in(found, "chose")]
    rejected = []
    for found in matches:
        may_be_a_carrier = found.groupdict().get("over") and not _PREFERS.search(outline)  # "gRPC over HTTP/2"
        for name in names_in(found, "rejected"):
            is_plain = not may_be_a_carrier or any(_ecosystems(name) & _ecosystems(winner) for winner in chose)
            is_whole = found.start("rejected") == 0 or _WHOLLY.match(found.string, found.end("rejected"))
            if (is_plain and is_whole) or any(name.is_rival_of(winner) for winner in chose):
                rejected.append(name)
        if found.re is _BARE_CONTRAST and not rejected:
            return Sides([], [])
    return Sides(_each_once(chose, unless_in=rejected), _each_once(rejected, unless_in=chose))


def plain(text: str) -> str:
    """One line with no links or emphasis. Backticks stay, since they mark a name."""
    return " ".join(_EMPHASIS.sub("", _LINK.sub(r"\1", text)).replace("``", "`").split())


def _outline(words: list[mentions.Word], named: list[Mention]) -> str:
    marks: dict[int, list[str]] = {}
    for number, name in enumerate(named):
        marks.update({at: [] for at in range(name.start + 1, name.end)})
        marks.setdefault(name.start, []).append(f"§{number}")
    pieces = [" / ".join(marks[at]) if at in marks else word.lower.replace("§", "") for at, word in enumerate(words)]
    return " ".join(filter(None, pieces))


def _matches(outline: str) -> list[re.Match[str]]:
    """The form that each clause opens with, and what the sentence sets against the choices in them."""
    found = []
    for clause in _NEXT_CLAUSE.split(outline):
        for form in (*_FORMS, _BARE_CONTRAST):
            if opening := form.match(clause):
                found.append(opening)
                if opening.groupdict().get("chose"):
                    found += _NEXT_WINNER.finditer(clause, opening.end())
                break
    if any(opening.re is _FORMS[0] or opening.groupdict().get("chose") for opening in found):
        found += _CONTRAST.finditer(outline)
    return found


def _is_meant(name: Mention, words: list[mentions.Word], named: list[Mention]) -> bool:
    """Whether a name that is also an ordinary word, such as "requests", means the option here."""
    if not name.is_plain_word or words[name.start].is_code or any(name.is_rival_of(other) for other in named):
        return True
    after = words[name.end :]
    if after and after[0].lower in ("for", "as") and (purposes := mentions.questions_in(after, broadly=True)):
        return not set(purposes).isdisjoint(name.questions)
    return words[name.start].is_written_as_a_name


def _ecosystems(name: Mention) -> set[str]:
    return {option.ecosystem for option in name.options if option.ecosystem}


def _each_once(side: list[Mention], unless_in: list[Mention]) -> list[Mention]:
    unclear = {name.name for name in unless_in}
    return list({name.name: name for name in side if name.name not in unclear}.values())
