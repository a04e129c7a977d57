"""What a sentence wants done with the things that it names, as far as English cue words tell."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Word


def set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = set_of("a an the our my this that these those some any all every each its their your")
PREPOSITIONS = set_of("to in on for of from with into at by via under over as about and or so when if using that")

_COURTESY = set_of("please can could would will you we i let lets s now then also just ok okay so and first next")
_MENDING = set_of("""
    fix fixes fixed hotfix debug explain summarize summarise bump bumps upgrade upgraded update updates updated updating
    rename renamed revert undo correct clarify tidy reword rebase commit grep rerun where chore docs doc investigate
    mention disable refactor
""")
_LOOKING = set_of("describe document review show read open look find list run link check print")
_TROUBLE = set_of("typo typos fails failing failed throws crashes crashed broken bug flaky traceback stacktrace")
_STARTING = set_of("""
    add adding need needs want introduce implement build create set setup write make pick choose which what adopt
    bring wire provision spin stand install give integrate start recommend suggest
""")
_CHANGING = set_of("""
    switch switching move moving migrate migrating migration port porting swap swapping replace replacing convert change
    rewrite go back
""")
_WEIGHING = set_of("use using should shall could would try consider better instead vs versus or put about prefer how")
_TAKING = set_of("use using uses install installing adopt adopting try via import prefer choose pick introduce")
_LONGEST_NAME = 14
_MEANS = set_of("with under on in to as through over into against")
_PRONOUNS = set_of("it them one i me us you")
_KINDS = set_of("library lib package module gem crate framework dependency")
_LEAVING = set_of("""
    remove removing removed drop dropping delete uninstall ditch replace replacing replaces swap rid abandon retire
    off away instead rather stop out skip bypass
""")
_NEGATIONS = set_of("not no never without avoid avoiding neither nor rejected dont unlike")
_REPORTING = set_of("why what is are was were does did who remove disable stop")
_AFTER_A_PHRASE = set_of("""
    layer support tool classes calls usage should would do be is here now again entirely completely altogether out
    everywhere instead rather
""")
_JOINING = set_of("or nor and")
_LINKS = ARTICLES | set_of(
    "of than from use using add adding install need want to introduce adopt bring in on be going"
)


def is_upkeep(sentence: list[Word]) -> bool:
    """Whether the sentence is about mending or understanding what is there, which chooses nothing."""
    for at, word in enumerate(sentence):
        if word.text in ("when", "if", "whenever", "unless"):  # "retry when it fails" reports no trouble
            break
        is_any_such = at > 0 and sentence[at - 1].text in ("each", "every", "any", "retry")  # "log each failed login"
        if word.text in _TROUBLE and not is_any_such:
            return True
    return _opening(sentence) in _MENDING


def is_looking(sentence: list[Word]) -> bool:
    """Whether the sentence starts like "show" or "run". It then chooses only where it says how: "run it on X"."""
    return _opening(sentence) in _LOOKING


def is_choosing(sentence: list[Word]) -> bool:
    """Whether the sentence starts, changes or weighs something."""
    return any(word.text in _STARTING or word.text in _CHANGING or word.text in _WEIGHING for word in sentence)


def takes_up(sentence: list[Word], start: int, end: int) -> bool:
    """Whether the words right beside a name propose it: "use X", "switch it to X", "the X library"."""
    before = clause_before(sentence, start)
    if before[-2:] == ["to", "the"] and not {"switch", "migrate", "swap"}.isdisjoint(before):
        return True
    if before[-2:] in (["drop", "in"], ["bring", "in"], ["pull", "in"]):
        return True
    if before[-1:] == ["to"] and not _CHANGING.isdisjoint(before):
        return True
    if before[-1:] in (["with"], ["for"]) and not {"replace", "swap", "go"}.isdisjoint(before):
        return True
    return bool(before and before[-1] in _TAKING) or (end < len(sentence) and sentence[end].text in _KINDS)


def leaves(sentence: list[Word], start: int) -> bool:
    """Whether what starts here is being given up: "drop X", "instead of X", "move from X"."""
    before = clause_before(sentence, start)
    if before[-1:] == ["from"] and not _CHANGING.isdisjoint(before):
        return True
    return _governing_word(before) in _LEAVING and before[-2:] != ["drop", "in"]


def gives_up(sentence: list[Word], start: int, end: int) -> bool:
    """As `leaves`, for the whole of a thing: "drop Redis", but not "drop the Redis timeout"."""
    if clause_before(sentence, start)[-1:] in (["take"], ["rip"]):
        return end < len(sentence) and sentence[end].text == "out"
    return leaves(sentence, start) and _ends_a_phrase(sentence, end)


def is_a_means(sentence: list[Word], start: int) -> bool:
    """Whether what starts here is how something is to be done: "serialize it with X"."""
    return start > 0 and sentence[start - 1].text in _MEANS


def proposes_a_name(sentence: list[Word], at: int) -> bool:
    """Whether a name that no table need know is proposed here: "bake it with Packer", "use passport for it"."""
    word = sentence[at]
    if not word.starts_chunk or word.text in ARTICLES or word.text in _PRONOUNS or word.text == "0path":
        return False
    end = at + 1
    while end < len(sentence) and (not sentence[end].starts_chunk or (word.is_marked and sentence[end].is_marked)):
        end += 1
    if at == 1 and word.is_marked and sentence[0].text in ("let", "have"):  # "let OPA decide"
        return True
    if at == 0 or not _ends_a_phrase(sentence, end):
        return False
    is_a_new_means = sentence[at - 1].text in ("a", "an") and is_a_means(sentence, at - 1)
    is_an_addition = sentence[at - 1].text == "to" and _opening(sentence) in ("add", "added", "adding")
    if is_an_addition or len(word.text) > _LONGEST_NAME:  # a place or an identifier in the project's own code
        return False
    is_proposed = word.is_marked and (is_a_means(sentence, at) or is_a_new_means)
    return (is_proposed or takes_up(sentence, at, len(sentence))) and not rules_out(sentence, at, end)


def is_written_in(sentence: list[Word], start: int) -> bool:
    """Whether what starts here is what new code is to be written in: "write the agent in Go"."""
    is_writing = _opening(sentence) in ("write", "rewrite", "implement", "reimplement", "build", "rebuild")
    return is_writing and start > 0 and sentence[start - 1].text == "in" and sentence[start].is_marked


def is_weighed(sentence: list[Word], start: int, end: int) -> bool:
    """Whether the words stand alone where a tool would: "Flask would do", "draw it with mermaid"."""
    if start == 0:
        return end < len(sentence) and sentence[end].text in ("would", "might", "could")
    return sentence[start - 1].text == "with" and _ends_a_phrase(sentence, end)


def is_a_tool(sentence: list[Word], start: int) -> bool:
    """The plainest case of `is_a_means`: "with X", "use X"."""
    return start > 0 and (sentence[start - 1].text == "with" or takes_up(sentence, start, len(sentence)))


def only_describes(sentence: list[Word], start: int, end: int) -> bool:
    """Whether a name just says which thing is meant, as in "the X config", where "an X config" asks for a new one."""
    if start == 0 or _ends_a_phrase(sentence, end):
        return False
    before = sentence[start - 1].text
    return before not in _STARTING and before not in _WEIGHING and before not in ("a", "an", "with", "can")


def is_started(sentence: list[Word], start: int) -> bool:
    """Whether what begins here is the object of a word such as "add" or "which"."""
    for text in reversed(clause_before(sentence, start)[-4:]):
        if text in _STARTING:
            return True
        if text in PREPOSITIONS or text in ("the", "this", "our", "my", "sure"):
            return False
    return False


def is_a_request(sentence: list[Word], at: int) -> bool:
    """Whether the work named at this place is asked for. "The nightly report is wrong" asks for no scheduler."""
    before = clause_before(sentence, at)
    if before[-1:] in (["the"], ["this"], ["our"], ["my"]) or _governing_word(before) in _NEGATIONS:
        return False
    if any(word.text in ("so", "should") for word in sentence[:at]):  # "it is flaky, so retry the call"
        return True
    return not is_upkeep(sentence) and _opening(sentence) not in _REPORTING


def rules_out(sentence: list[Word], start: int, end: int) -> bool:
    """Whether what stands here is being turned down: "don't use X", "X was rejected". "Why not X?" proposes it."""
    start = _start_of_list(sentence, start, end)
    before = clause_before(sentence, start)
    if "why" in before:
        return False
    after = [word.text for word in sentence[end : end + 3]]
    if after[:1] in (["was"], ["is"]) and not {"rejected", "ruled", "regretted", "out"}.isdisjoint(after):
        return True
    return _governing_word(before) in _NEGATIONS or leaves(sentence, start)


def asks_for(sentence: list[Word], start: int, end: int) -> bool:
    """Whether the words are the very thing wanted: "add a cache", but not "add a cache key" or "add to the cache"."""
    return _ends_a_phrase(sentence, end) and is_started(sentence, start)


def _start_of_list(sentence: list[Word], start: int, end: int) -> int:
    """Where the list starts that a name stands in: one "no" rules out all of "X, Y or Z"."""
    is_an_item = end == len(sentence) or sentence[end].follows_a_comma or sentence[end].text in _JOINING
    while start > 0:
        if sentence[start - 1].text in _JOINING and start > 1:
            start -= 2
        elif sentence[start].is_listed or (sentence[start].follows_a_comma and is_an_item):
            start -= 1
        else:
            break
        is_an_item = True
    return start


def _opening(sentence: list[Word]) -> str:
    return next((word.text for word in sentence if word.text not in _COURTESY), "")


def _ends_a_phrase(sentence: list[Word], end: int) -> bool:
    if end == len(sentence) or sentence[end].follows_a_comma:
        return True
    text = sentence[end].text
    return text in PREPOSITIONS or text in _KINDS or text in _AFTER_A_PHRASE


def clause_before(sentence: list[Word], at: int) -> list[str]:
    start = at
    while start > 0 and not sentence[start].follows_a_comma:
        start -= 1
    return [word.text for word in sentence[start:at]]


def _governing_word(before: list[str]) -> str:
    """The nearest word that says something of what follows: "instead" in "instead of using the"."""
    return next((text for text in reversed(before) if text not in _LINKS), "")
