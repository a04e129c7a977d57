"""The flags that describe a decision, shared by the commands that make or complete one."""

from __future__ import annotations

import argparse
from typing import Any

from precedent_cli.commands.support import parsing
from precedent_cli.core import names, option_facts
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Alternative, Decision, Draft
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import quote, some
from precedent_cli.project.view import View

MOST_FORBIDDEN_CHARACTERS = 200

# Flags whose text goes as it is into the field of the same name.
_TEXT_FLAGS = ("title", "statement", "rationale", "body", "scope", "confidence", "reversible", "decided_by", "despite")


class DecisionFlags(parsing.CommonFlags):
    title: str | None
    topic: list[str]
    chose: list[str]
    rejected: list[str]
    rationale: str | None
    statement: str | None
    body: str | None
    scope: str | None
    date: str | None
    review_by: str | None
    supersedes: list[str]
    despite: str | None
    diverges_from: list[str]
    considered: list[str]
    why_not: list[Alternative]
    constraint: list[str]
    path: list[str]
    forbid: list[str]
    cue: list[str]
    sign: list[str]
    confidence: str | None
    reversible: str | None
    decided_by: str | None


def add_arguments(parser: argparse.ArgumentParser, *, required: bool) -> None:
    words = parsing.unicode_text
    parser.add_argument("--title", type=parsing.text, required=required, help="the decision, as broadly as it holds")
    parsing.add_list(
        parser, "--topic", help="the question it settles, such as persistence; well-known options imply it"
    )
    parsing.add_list(parser, "--chose", metavar="OPTION", help="what was chosen; a convention needs none")
    parsing.add_list(parser, "--rejected", metavar="OPTION", help="what was turned down")
    parser.add_argument("--rationale", type=words, help="the user's reason; leave it out rather than invent one")
    parser.add_argument("--statement", type=words, help="the decision in a sentence")
    parser.add_argument("--body", type=words, help="longer notes, in Markdown")
    parser.add_argument("--scope", type=str.lower, choices=SCOPES, help="what kind of decision it is")
    parser.add_argument("--date", type=date, metavar="YYYY-MM-DD", help="when it was decided (default: today)")
    parser.add_argument(
        "--review-by", type=_date_or_empty, metavar="YYYY-MM-DD", help="when to bring it up again, once"
    )
    parsing.add_list(parser, "--supersedes", parsing.text, metavar="ID", help="decisions that it replaces")
    parser.add_argument("--despite", type=parsing.text, metavar="REASON", help="why this project is an exception")
    parsing.add_list(parser, "--diverges-from", parsing.text, metavar="ID", help="decisions that it is an exception to")
    parsing.add_list(parser, "--considered", metavar="OPTION", help="viable but not chosen; raises no conflict")
    parser.add_argument(
        "--why-not", type=_why_not, action="append", default=[], metavar="OPTION=REASON", help="one option's own reason"
    )
    parsing.add_list(parser, "--constraint", parsing.text, help="conditions that it rests on")
    parsing.add_list(parser, "--path", parsing.text, help="files, folders or globs that it governs")
    add_forbid(parser)
    add_cues_and_signs(parser)
    parser.add_argument("--confidence", type=parsing.text, help="such as low, medium or high")
    parser.add_argument("--reversible", type=parsing.text, nargs="?", const="yes", help="such as cheap, costly or no")
    parser.add_argument("--decided-by", type=parsing.text, metavar="WHO", help="who made the call")


def add_forbid(parser: argparse.ArgumentParser) -> None:
    about = "literal text that new lines of code must not hold; repeat it for more"
    parser.add_argument("--forbid", type=_short_text, action="append", default=[], metavar="TEXT", help=about)


def add_cues_and_signs(parser: argparse.ArgumentParser) -> None:
    about = {
        "--cue": "a few words that a request holds when this matters to it; repeat it for more",
        "--sign": "literal text that suggests, in new code, that this is at stake; repeat it for more",
    }
    for flag, text in about.items():
        parser.add_argument(flag, type=_short_text, action="append", default=[], metavar="TEXT", help=text)


def _short_text(value: str) -> str:
    text = parsing.unicode_text(value).strip()
    if "\n" in text or len(text) > MOST_FORBIDDEN_CHARACTERS:
        raise parsing.invalid(f"it must be one line of at most {MOST_FORBIDDEN_CHARACTERS} characters")
    return text


def each_once(given: list[str]) -> list[str]:
    """Each text once. An empty one only says that the earlier ones are to go."""
    return list(dict.fromkeys(filter(None, given)))


def repeated_texts(forbid: list[str], cues: list[str], signs: list[str]) -> dict[str, list[str]]:
    """The fields whose flags were given. `--forbid ""` leaves none, and so do the others."""
    given = {"forbid": forbid, "cues": cues, "signs": signs}
    return {field: each_once(texts) for field, texts in given.items() if texts}


def date(value: str) -> str:
    import datetime

    try:
        return datetime.datetime.fromisoformat(value.strip().replace("/", "-")).date().isoformat()
    except ValueError:
        raise parsing.invalid(f"{quote(value, 40)} is not a date written YYYY-MM-DD") from None


def _date_or_empty(value: str) -> str:
    """An empty one tells `amend` to clear the date."""
    return value and date(value)


def _why_not(value: str) -> Alternative:
    option, _, reason = parsing.unicode_text(value).partition("=")
    if not reason.strip():
        raise parsing.invalid("write it as OPTION=REASON")
    return {"name": parsing.name(option), "reason": reason.strip(), "constraint": None, "reversible": None}


def draft_from(view: View, args: DecisionFlags) -> Draft:
    """The fields that were given. An option named only by `--why-not` is rejected."""
    considered = parsing.distinct(args.considered)
    listed = _by_key([*considered, *args.rejected])
    alternatives: dict[str, Alternative] = {}
    for alternative in args.why_not:
        key = names.key(alternative["name"])
        alternatives[key] = {**alternative, "name": listed.get(key, alternative["name"])}
    unlisted = [each["name"] for key, each in alternatives.items() if key not in listed]
    fields: dict[str, object] = {}
    for name in _TEXT_FLAGS:
        value = getattr(args, name)
        if value and value.strip():
            fields[name] = value
    fields |= {
        "topics": parsing.distinct([view.spelling("topic", topic) for topic in args.topic]),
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
            for option in options:
                if _is_among(option, view.vocabulary.key("option", option, topic_key), rejected):
                    raise UsageError(f"{quote(option, 80)} is both {role} and rejected", fix="list it once")


def _is_among(option: str, key: str, others: dict[str, str]) -> bool:
    for other_key, other in others.items():
        if _is_same(key, other_key) and not _may_differ(option, other):
            return True
    return False


def _is_same(key: str, other: str) -> bool:
    return bool(names.closeness(key, other)) and names.parts(key)[1] == names.parts(other)[1]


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


def keep_earlier(old: Decision, draft: Draft, args: DecisionFlags) -> None:
    """Adds a stored decision's links and alternatives to a draft that amends it, so that none is lost."""
    if "supersedes" in draft:
        draft["supersedes"] = list(dict.fromkeys([*old["supersedes"], *draft["supersedes"]]))
    if "alternatives" in draft:
        listed = _by_key([*old["considered"], *old["rejected"]])
        known = {names.key(alternative["name"]): alternative for alternative in old["alternatives"]}
        for new in draft["alternatives"]:
            key = names.key(new["name"])
            known[key] = known.get(key, new).copy()
            known[key].update({"name": listed.get(key, new["name"]), "reason": new["reason"]})
        draft["alternatives"] = list(known.values())
        if not args.rejected:
            unlisted = [option for option in draft.get("rejected", []) if names.key(option) not in listed]
            draft["rejected"] = [*old["rejected"], *unlisted]
