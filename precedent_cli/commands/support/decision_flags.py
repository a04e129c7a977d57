"""The flags that describe a decision, shared by the commands that make or complete one."""

from __future__ import annotations

from itertools import product
from typing import Any

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, listed, option, repeated
from precedent_cli.core import names, option_facts
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Alternative, Decision, Draft
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import quote, some
from precedent_cli.project.view import View

MOST_FORBIDDEN_CHARACTERS = 200
# Flags whose text goes as it is into the field of the same name.
_TEXT_FLAGS = ("title", "statement", "rationale", "body", "scope", "confidence", "reversible", "decided_by", "despite")


def _short_text(value: str) -> str:
    text = parsing.unicode_text(value).strip()
    if "\n" in text or len(text) > MOST_FORBIDDEN_CHARACTERS:
        raise parsing.invalid(f"it must be one line of at most {MOST_FORBIDDEN_CHARACTERS} characters")
    return text


def _date(value: str) -> str:
    import datetime

    try:
        return datetime.datetime.fromisoformat(value.strip().replace("/", "-")).date().isoformat()
    except ValueError:
        raise parsing.invalid(f"{quote(value, 40)} is not a date written YYYY-MM-DD") from None


def _date_or_empty(value: str) -> str:
    """An empty one tells `amend` to clear the date."""
    return value and _date(value)


def _why_not(value: str) -> Alternative:
    name, _, reason = parsing.unicode_text(value).partition("=")
    if not reason.strip():
        raise parsing.invalid("write it as OPTION=REASON")
    return {"name": parsing.name(name), "reason": reason.strip(), "constraint": None, "reversible": None}


def _texts(about: str) -> Any:
    return repeated(f"{about}; repeat it for more", kind=_short_text, metavar="TEXT")


FORBID = _texts("literal text that new lines of code must not hold")
CUE = _texts("a few words that a request holds when this matters to it")
SIGN = _texts("literal text that suggests, in new code, that this is at stake")


class DecisionFlags(Command):
    title: str | None = option("the decision, as broadly as it holds")
    topic: list[str] = listed("the question it settles, such as persistence; well-known options imply it")
    chose: list[str] = listed("what was chosen; a convention needs none", metavar="OPTION")
    rejected: list[str] = listed("what was turned down", metavar="OPTION")
    rationale: str | None = option("the user's reason; leave it out rather than invent one", kind=parsing.unicode_text)
    statement: str | None = option("the decision in a sentence", kind=parsing.unicode_text)
    body: str | None = option("longer notes, in Markdown", kind=parsing.unicode_text)
    scope: str | None = option("what kind of decision it is", choices=SCOPES)
    date: str | None = option("when it was decided (default: today)", kind=_date, metavar="YYYY-MM-DD")
    review_by: str | None = option("when to bring it up again, once", kind=_date_or_empty, metavar="YYYY-MM-DD")
    supersedes: list[str] = listed("decisions that it replaces", kind=parsing.text, metavar="ID")
    despite: str | None = option("why this project is an exception", metavar="REASON")
    diverges_from: list[str] = listed("decisions that it is an exception to", kind=parsing.text, metavar="ID")
    considered: list[str] = listed("viable but not chosen; raises no conflict", metavar="OPTION")
    why_not: list[Alternative] = repeated("one option's own reason", kind=_why_not, metavar="OPTION=REASON")
    constraint: list[str] = listed("conditions that it rests on", kind=parsing.text)
    path: list[str] = listed("files, folders or globs that it governs", kind=parsing.text)
    forbid: list[str] = FORBID
    cue: list[str] = CUE
    sign: list[str] = SIGN
    confidence: str | None = option("such as low, medium or high")
    reversible: str | None = option("such as cheap, costly or no", nargs="?", const="yes")
    decided_by: str | None = option("who made the call", metavar="WHO")


def each_once(given: list[str]) -> list[str]:
    """Each text once. An empty one only says that the earlier ones are to go."""
    return list(dict.fromkeys(filter(None, given)))


def repeated_texts(forbid: list[str], cues: list[str], signs: list[str]) -> dict[str, list[str]]:
    """The fields whose flags were given. `--forbid ""` leaves none, and so do the others."""
    given = {"forbid": forbid, "cues": cues, "signs": signs}
    return {field: each_once(texts) for field, texts in given.items() if texts}


def draft_from(view: View, args: DecisionFlags) -> Draft:
    """The fields that were given. An option named only by `--why-not` is rejected."""
    considered = parsing.distinct(args.considered)
    known = _by_key([*considered, *args.rejected])
    alternatives: dict[str, Alternative] = {}
    for alternative in args.why_not:
        key = names.key(alternative["name"])
        alternatives[key] = {**alternative, "name": known.get(key, alternative["name"])}
    unlisted = [each["name"] for key, each in alternatives.items() if key not in known]
    fields: dict[str, object] = {}
    for name in _TEXT_FLAGS:
        value = getattr(args, name)
        if value and value.strip():
            fields[name] = value
    fields |= {
        "topics": topics_in_use(view, args.topic),
        "chose": parsing.distinct(args.chose),
        "rejected": parsing.distinct([*args.rejected, *unlisted]),
        "considered": considered,
        "alternatives": list(alternatives.values()),
        "constraints": list(dict.fromkeys(args.constraint)),
        "paths": list(dict.fromkeys(args.path)),
        "forbid": each_once(args.forbid),
        "cues": each_once(args.cue),
        "signs": each_once(args.sign),
        "created": args.date,
        "review_by": args.review_by,
        "supersedes": uids(view, args.supersedes),
        "diverges_from": uids(view, args.diverges_from),
    }
    draft: Any = {name: value for name, value in fields.items() if value}
    return draft  # type: ignore[no-any-return]


def _by_key(options: list[str]) -> dict[str, str]:
    return {names.key(option): option for option in options}


def topics_in_use(view: View, written: list[str]) -> list[str]:
    """Each topic once, as the store already spells it."""
    return parsing.distinct([view.spelling("topic", topic) for topic in written])


def uids(view: View, ids: list[str]) -> list[str]:
    return list(dict.fromkeys(view.find(each)["uid"] for each in ids))


def refuse_contradiction(view: View, draft: Draft) -> None:
    """Raises UsageError if an option is both kept and rejected.

    `postgres 16` over `postgres 14` is a decision, as is `asyncpg` over `psycopg`; `postgres` over `pg` is not.
    """
    kept = {"chosen": draft.get("chose", []), "considered": draft.get("considered", [])}
    for topic in draft.get("topics") or [""]:
        topic_key = view.vocabulary.key("topic", topic)
        rejected = {view.vocabulary.key("option", other, topic_key): other for other in draft.get("rejected", [])}
        for role, options in kept.items():
            for name, (other_key, other) in product(options, rejected.items()):
                key = view.vocabulary.key("option", name, topic_key)
                is_same = names.closeness(key, other_key) and names.parts(key)[1] == names.parts(other_key)[1]
                if is_same and not _may_differ(name, other):
                    raise UsageError(f"{quote(name, 80)} is both {role} and rejected", fix="list it once")


def _may_differ(option: str, other: str) -> bool:
    """Whether two names that usually match may be two things, as `sys-info` and `sysinfo` are."""
    is_aliased = not names.closeness(names.key(option), names.key(other))
    is_one_spelling = option.casefold().split() == other.casefold().split()
    return not (is_aliased or is_one_spelling or names.is_well_known(option))


def possible_topics(view: View, draft: Draft) -> list[str]:
    """The questions in the table that a draft's options answer. Where there are several, its title may pick one."""
    written = [*draft.get("chose", []), *draft.get("rejected", [])]
    options = [view.vocabulary.name("option", name)[1] for name in written]
    questions = option_facts.questions_shared(options)
    if len(questions) > 1:
        from precedent_cli.core import mentions

        in_title = mentions.questions_in(mentions.split(draft.get("title", "")), broadly=True)
        questions = [question for question in questions if question in in_title] or questions
    return questions


def require_topic(view: View, draft: Draft) -> None:
    """Gives a choice with no topic the one that its options imply, or refuses it. A convention needs none."""
    if not (draft.get("chose") or draft.get("statement")):
        raise UsageError("nothing says what was decided", fix="pass --chose OPTION, or the rule as --statement")
    if draft.get("topics") or not draft.get("chose"):
        return
    questions = possible_topics(view, draft)
    if len(questions) != 1:
        examples = some(questions) or "persistence"
        raise UsageError("the options do not tell what was being decided", fix=f"pass --topic, such as {examples}")
    draft["topics"] = [view.spelling("topic", questions[0])]


def _keep_earlier(old: Decision, draft: Draft, args: DecisionFlags) -> None:
    """Adds a stored decision's links and alternatives to a draft that amends it, so that none is lost."""
    if "supersedes" in draft:
        draft["supersedes"] = list(dict.fromkeys([*old["supersedes"], *draft["supersedes"]]))
    if "alternatives" in draft:
        known = _by_key([*old["considered"], *old["rejected"]])
        merged = {names.key(alternative["name"]): alternative for alternative in old["alternatives"]}
        for new in draft["alternatives"]:
            key = names.key(new["name"])
            merged[key] = {**merged.get(key, new), "name": known.get(key, new["name"]), "reason": new["reason"]}
        draft["alternatives"] = list(merged.values())
        if not args.rejected:
            unlisted = [option for option in draft.get("rejected", []) if names.key(option) not in known]
            draft["rejected"] = [*old["rejected"], *unlisted]


def amended(view: View, old: Decision, changes: Draft, args: DecisionFlags) -> Draft:
    """What a stored decision will choose, reject and supersede. `changes` gains what it must not lose."""
    _keep_earlier(old, changes, args)
    kept: Draft = {"topics": old["topics"], "chose": old["chose"], "rejected": old["rejected"]}
    kept["supersedes"] = old["supersedes"]
    if changes.keys() & {"chose", "rejected", "considered"}:
        refuse_contradiction(view, kept | changes)
    return kept | changes
