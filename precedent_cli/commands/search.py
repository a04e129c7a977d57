"""`search`: the best matches in every project and status."""

from __future__ import annotations

from argparse import ArgumentParser
from itertools import islice

from precedent_cli.commands.support import parsing, query_flags
from precedent_cli.core.present import decision_json, decision_line, principle_json, principle_line, regret_json
from precedent_cli.core.results import DecisionJson, PrincipleJson, RegretJson
from precedent_cli.core.text import label, line, quote
from precedent_cli.project.context import Context
from precedent_cli.search.query import LEAST_SHARE, Answers, Method, Query


class Hit(DecisionJson):
    score: float
    shared: bool


class Found(Method):
    decisions: list[Hit]
    regrets: list[RegretJson]
    principles: list[PrincipleJson]
    more: bool


HELP = "Find decisions in every project and status, best first"
EXAMPLE = 'precedent search "connection pooling"'


class Flags(parsing.CommonFlags):
    text: list[str]
    limit: int


def add_arguments(parser: ArgumentParser) -> None:
    query_flags.add_arguments(parser, "text", "what to look for, in plain words")


def run(context: Context, args: Flags) -> Found:
    query = Query(context, query_flags.query_text(args.text))
    with context.reading() as view:
        answers = Answers(view, query)
        found = list(islice(answers.decisions(), args.limit + 1))
        least = found[0][0] * LEAST_SHARE if found else 0
        decisions: list[Hit] = []
        for score, decision in found[: args.limit]:
            is_shared = decision["uid"] in view.shared
            decisions.append({**decision_json(decision), "score": round(score, 4), "shared": is_shared})
        return {
            "decisions": decisions,
            "regrets": [regret_json(regret) for regret in answers.others("Regret", least)[: args.limit]],
            "principles": [principle_json(principle) for principle in answers.others("Principle", least)[: args.limit]],
            "more": len(found) > args.limit,
            **answers.method(),
        }


def render(result: Found) -> str:
    rows = []
    for decision in result["decisions"]:
        rows += _decision_rows(decision)
    for regret in result["regrets"]:
        about = f"{line(regret['option'], 80)} for {line(regret['topic'], 80)}"
        rows.append(f"regret: {about}  {quote(regret['reason'], 160)}  [{line(regret['id'], 60)}]")
    rows += [f"principle: {principle_line(principle)}" for principle in result["principles"]]
    if not rows:
        rows.append("nothing matches" if result["by_meaning"] else "nothing matches these words; try others")
    if result["narrowed"]:
        rows.append("(many decisions match, so only the likeliest were ranked; add a rarer word, or raise --limit)")
    elif result["more"]:
        rows.append("(more match; raise --limit)")
    return "\n".join([*rows, *result["notes"]])


def _decision_rows(shown: Hit) -> list[str]:
    rows = [decision_line(shown, with_project=True)]
    if shown["shared"]:
        rows[0] += f"  from {label(shown['source'], 100)}"
    if shown["card"]:
        rows.append(f"  {quote(shown['card']['statement'])}")
    elif reason := shown["rationale"] or shown["statement"]:
        rows.append(f"  {quote(reason, 160)}")
    return rows
