"""`plan`: what to know before starting a task."""

from argparse import ArgumentParser

from precedent_cli.brief import layout
from precedent_cli.brief import sections as brief_sections
from precedent_cli.commands.support import parsing, query_flags
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line, quote
from precedent_cli.project.context import Context
from precedent_cli.search import plan_sections
from precedent_cli.search.plan_sections import PlanDecision
from precedent_cli.search.planning import Selection
from precedent_cli.search.query import Answers, Method, Query

HELP = "Show what bears on a task: decisions in force, options turned down, constraints"
EXAMPLE = 'precedent plan "add a cache in front of the orders API"'

LEAST_BUDGET = 700


class Flags(parsing.CommonFlags):
    task: list[str]
    limit: int
    min_shared: int
    budget: int


class Plan(Method):
    decisions: list[PlanDecision]
    principles: list[object]
    regrets: list[object]
    in_force: list[object]
    rejected: list[object]
    constraints: list[object]
    precedent: list[object]
    overruled: list[object]
    observed: list[object]
    omitted: int
    more: bool
    _text: str


def add_arguments(parser: ArgumentParser) -> None:
    query_flags.add_arguments(parser, "task", "the task in a sentence, naming the technologies that it touches")
    parsing.add_min_shared(parser)
    about = f"the most characters to print (default: {layout.DEFAULT_BUDGET})"
    parser.add_argument("--budget", type=parsing.count, default=layout.DEFAULT_BUDGET, metavar="CHARS", help=about)


def run(context: Context, args: Flags) -> Plan:
    if args.budget < LEAST_BUDGET:
        raise UsageError(f"no plan fits in {args.budget} characters", fix=f"pass --budget {LEAST_BUDGET} or more")
    query = Query(context, query_flags.query_text(args.task))
    with context.reading() as view:
        answers = Answers(view, query)
        kin = view.kinship(args.min_shared)
        selection = Selection(view, answers, kin, args.limit)
        own = plan_sections.sections(view, answers, selection.picks, kin)
        sections = [
            brief_sections.principles(view, {each["uid"] for each in answers.others("Principle", selection.least)}),
            brief_sections.regrets(view, {each["uid"] for each in answers.others("Regret", selection.least)}),
            *own,
        ]
        method = answers.method()
        closing = _closing(selection, method, is_empty=not any(section.total for section in sections))
        header = f"project: {line(view.project['name'], 80)}   task: {quote(query.text, 80)}"
        text, omitted = layout.fit(header, sections, args.budget - len(closing), see="`plan --budget N`")
        shown = {section.name: section.data() for section in sections}
        return {
            "decisions": plan_sections.shown_decisions(view, selection.picks, own),
            "principles": shown["principles"],
            "regrets": shown["regrets"],
            "in_force": shown["in_force"],
            "rejected": shown["rejected"],
            "constraints": shown["constraints"],
            "precedent": shown["precedent"],
            "overruled": shown["overruled"],
            "observed": shown["observed"],
            "omitted": omitted,
            "more": selection.more,
            **method,
            "_text": text + closing,
        }


def _closing(selection: Selection, method: Method, *, is_empty: bool) -> str:
    """The notes at the end of a plan. An empty plan must not read as an all-clear."""
    rows = ["(more match; raise --limit)"] if selection.more else []
    if is_empty:
        rows.append("nothing in force here or in a comparable project matches; that is no verdict, so `check` options")
        if selection.passed_over:
            rows.append(f"`search` shows {selection.passed_over} match(es) from elsewhere or not in force")
    rows += [line(note, 160) for note in method["notes"]]
    return "\n\n" + "\n".join(rows) if rows else ""


def render(result: Plan) -> str:
    return result["_text"]
