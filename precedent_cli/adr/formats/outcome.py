"""What a record decided and why: its statement, its reason, and the fate of each option."""

import re
from dataclasses import replace

from precedent_cli.adr.formats import losers, option_lists, reasons, statements, y_statements
from precedent_cli.adr.formats.choice import Choice, read_choice
from precedent_cli.adr.formats.document import Document
from precedent_cli.adr.formats.matching import is_named_in, same_option
from precedent_cli.adr.formats.options import Option, key, parse, tidy
from precedent_cli.core import names
from precedent_cli.core.model import Alternative, Draft
from precedent_cli.core.text import quote

_QUALIFIER = re.compile(
    r" ?\([^()]*\)$| (?:free|paid|community|enterprise|commercial|open[- ]source|oss) (?:version|edition|tier|plan)$"
    r"|^(?:the )?(?:free|paid|community|commercial|open[- ]source) (?:version|edition|tier) of ",
    re.IGNORECASE,
)
_VERB_BEFORE_A_NAME = re.compile(r"(?:[Uu]se|[Uu]sing|[Aa]dopt) (?=[A-Z]\S*(?: [A-Z\d]\S*){0,2}$)")


def read_outcome(
    document: Document, title: str, *, literal: bool = False, is_log_entry: bool = False
) -> tuple[Draft, list[str]]:
    """The fields of a draft that come from the record's body, and anything doubtful about them.

    A `literal` reading takes each field from its usual place and looks no further. It is for the files that precedent
    writes, which must read back as they were stored.
    """
    options = option_lists.listed(document)
    choice = read_choice(document, options, literal=literal)
    _add_comparison(options, option_lists.compared(document))
    if literal:
        passed_over = losers.literal_losers(options, choice)
        statement = statements.literal_statement(document)
        rationale = reasons.literal_rationale(document, choice)
    else:
        y_statement = y_statements.find(document)
        if y_statement and not choice:
            choice = _choice_of(y_statement, options)
        passed_over = losers.losers(document, title, options, choice)
        passed_over = [option for option in passed_over if not re.fullmatch(r"Option \w{1,2}", option.name)]
        _shorten_names(choice, passed_over, title)
        statement = statements.read_statement(document, title, choice, y_statement, is_log_entry=is_log_entry)
        rationale = reasons.read_rationale(document, choice, y_statement)

    draft = Draft(statement=statement, rationale=rationale) | _option_fields(choice, passed_over)
    if choice and not choice.among_listed and len(passed_over) < len(options):
        named = quote(draft["chose"][0], 80)
        doubt = f"its choice {named} is not plainly one of its listed options, so those are not read as rejected"
        return draft, [doubt]
    return draft, []


def _option_fields(choice: Choice | None, passed_over: list[Option]) -> Draft:
    winners = choice.chosen if choice else []
    chosen = [option.name for option in winners]
    draft = Draft(chose=chosen, rejected=[], considered=[], alternatives=[])
    for option in passed_over:
        if option.name in chosen + draft["rejected"] + draft["considered"]:
            continue
        if option.verdict == "viable":
            draft["considered"].append(option.name)
        else:
            draft["rejected"].append(option.name)
        if reason := reasons.reason_against(option):
            draft["alternatives"].append(Alternative(name=option.name, reason=reason, constraint=None, reversible=None))
    return draft


def _add_comparison(options: list[Option], compared: list[Option]) -> None:
    """Add to each option's notes what the record says where it takes the option up again."""
    by_label = {option.label: option for option in options if option.label}
    for again in compared:
        option = by_label.get(again.label or "") or same_option(again.full, options)
        if option and again.notes[:1] != option.notes[:1]:
            option.notes += again.notes


def _choice_of(y_statement: y_statements.YStatement, options: list[Option]) -> Choice | None:
    """The choice that a Y-statement makes. What it neglects is marked as rejected in `options`, or added to them."""
    listed = [same_option(name, options) for name in y_statement.chose]
    for name in y_statement.neglected:
        neglected = same_option(name, options)
        if neglected is None:
            options.append(replace(parse(name), verdict="rejected"))
        elif neglected not in listed:
            neglected.verdict = "rejected"
    if not listed:
        return None
    chosen = [option or parse(name) for option, name in zip(listed, y_statement.chose, strict=True)]
    return Choice(chosen, among_listed=all(listed))


def _shorten_names(choice: Choice | None, passed_over: list[Option], title: str) -> None:
    """Cut `Use MediatR (free version)` down to the name, except where the rest tells a loser from the choice."""
    chosen = choice.chosen if choice else []
    decided = " ".join(option.name for option in chosen) or title
    for option in passed_over:
        short = replace(option, name=_short_name(option.name))
        same_thing = any(names.closeness(names.key(short.name), names.key(each.name)) for each in chosen)
        if not same_thing and not is_named_in(short, decided):
            option.name = short.name
        elif key(option.name) == key(short.name) and _has_a_qualifier(option):
            option.name = tidy(option.full)
    for option in chosen:
        short = replace(option, name=_short_name(option.name))
        if not any(is_named_in(short, other.name) for other in passed_over):
            option.name = short.name


def _has_a_qualifier(option: Option) -> bool:
    """Whether the words after the name are few enough to be a part of it, as in `Postgres - on our own servers`."""
    return len(option.full.split()) - len(option.name.split()) <= 6 and not reasons.says_why_not(option)


def _short_name(name: str) -> str:
    name = _QUALIFIER.sub("", name).strip() or name
    verb = _VERB_BEFORE_A_NAME.match(name)
    return name[verb.end() :] if verb else name
