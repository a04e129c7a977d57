"""`list`: decisions, one a line."""

from argparse import ArgumentParser
from typing import Final, NotRequired, TypedDict

from precedent_cli.capture.importing import gaps
from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.operations import STATUSES
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import label, quote, some
from precedent_cli.project.context import Context

HELP = "List this project's decisions in force"
EXAMPLE = "precedent list --all --topic persistence"

MOST_TABLE_ROWS = 500  # past this a table is slow to lay out, and plain lines are easier to page and search
_NAME_FIELDS: Final = ("topics", "chose", "rejected")


class Flags(parsing.CommonFlags):
    all: bool
    status: list[str]
    topic: list[str]
    everywhere: bool
    incomplete: bool


class Listing(TypedDict):
    decisions: list[DecisionJson]
    incomplete: NotRequired[list[gaps.Gap]]  # with `--incomplete`, in place of whole decisions
    _everywhere: bool
    _all: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="in every status")
    parsing.add_list(parser, "--status", _status, help=f"only these: {', '.join(STATUSES)}")
    parsing.add_list(parser, "--topic", help="only on these topics")
    parser.add_argument("--everywhere", action="store_true", help="in every project")
    parser.add_argument(
        "--incomplete", action="store_true", help="only those that lack a topic or options, each with what it decided"
    )


def _status(value: str) -> str:
    if value.strip().lower() not in STATUSES:
        raise parsing.invalid(f"a status is one of {', '.join(STATUSES)}")
    return value.strip().lower()


def run(context: Context, args: Flags) -> Listing:
    with context.reading() as view:
        found = view.all_decisions() if args.everywhere else view.decisions()
        if args.status or not args.all:
            statuses = args.status or ["accepted"]
            found = [decision for decision in found if decision["status"] in statuses]
        if args.topic:
            wanted = [view.vocabulary.key("topic", topic) for topic in args.topic]

            def is_wanted(topic: str) -> bool:
                return any(names.closeness(view.vocabulary.key("topic", topic), key) for key in wanted)

            found = [decision for decision in found if any(map(is_wanted, decision["topics"]))]
        if args.incomplete:
            incomplete = [gaps.gap_of(decision) for decision in found if gaps.has_gap(decision)]
            return {"decisions": [], "incomplete": incomplete, "_everywhere": args.everywhere, "_all": args.all}
        return {
            "decisions": [decision_json(decision) for decision in found],
            "_everywhere": args.everywhere,
            "_all": args.all,
        }


def print_table(result: Listing) -> bool:
    if not 0 < len(result["decisions"]) <= MOST_TABLE_ROWS:
        return False
    from precedent_cli.commands.support import tables

    tables.print_decisions(result["decisions"], with_project=result["_everywhere"])
    return True


def render(result: Listing) -> str:
    if "incomplete" in result:
        return _render_gaps(result["incomplete"])
    rows = [decision_line(shown, with_project=result["_everywhere"]) for shown in result["decisions"]]
    if rows:
        return "\n".join(rows)
    sentences = ["No decisions."]
    if not result["_all"]:
        sentences.append("`--all` adds every status.")
    if not result["_everywhere"]:
        sentences.append("`--everywhere` adds every project.")
    return " ".join(sentences)


def _render_gaps(incomplete: list[gaps.Gap]) -> str:
    if not incomplete:
        return "No decision lacks a topic or options."
    rows = []
    for gap in incomplete:
        rows.append(f"[{label(gap['id'], 80)}] {quote(gap['title'], 140)}")
        if gap["excerpt"]:
            rows.append(f"  says: {quote(gap['excerpt'], gaps.MOST_EXCERPT_CHARACTERS)}")
        for heading, names_by_field in (("lists", gap), ("inferred", gap["inferred"])):
            named = []
            for field in _NAME_FIELDS:
                if names_by_field[field]:
                    named.append(f"{field} {some(names_by_field[field], 8)}")
            if named:
                rows.append(f"  {heading}: {'; '.join(named)}")
    rows.append(
        'Fill them in with `amend --batch`: [{"id": …, "topics": […], "chose": […], "rejected": […]}] on stdin.'
    )
    return "\n".join(rows)
