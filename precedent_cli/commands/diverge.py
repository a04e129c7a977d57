"""`diverge`: records an exception that binds one project."""

from argparse import ArgumentParser

from precedent_cli.capture import record
from precedent_cli.capture.results import Recorded
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core.model import Draft
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import some_phrases
from precedent_cli.project.context import Context

HELP = "Record that this project is an exception, and why"
EXAMPLE = 'precedent diverge --topic persistence --chose sqlite --because "one writer, on one machine"'


class Flags(parsing.CommonFlags):
    topic: list[str]
    chose: list[str]
    because: str
    title: str | None
    rejected: list[str]
    supersedes: list[str]
    scope: str | None
    cue: list[str]
    sign: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--topic", required=True, help="the question it settles")
    parsing.add_list(parser, "--chose", required=True, metavar="OPTION", help="what this project uses")
    parser.add_argument("--because", type=parsing.text, required=True, metavar="REASON", help="what is different here")
    parser.add_argument("--title", type=parsing.text, help="default: made from the option and the topic")
    parsing.add_list(parser, "--rejected", metavar="OPTION", help="what was turned down here")
    parsing.add_list(parser, "--supersedes", parsing.text, metavar="ID", help="decisions here that it replaces")
    parser.add_argument("--scope", type=str.lower, choices=SCOPES, help="what kind of decision it is")
    decision_flags.add_cues_and_signs(parser)


def run(context: Context, args: Flags) -> Recorded:
    with context.writing() as view:
        topics = parsing.distinct([view.spelling("topic", topic) for topic in args.topic])
        chose = parsing.distinct(args.chose)
        draft: Draft = {
            "title": args.title or f"{some_phrases(chose)} for {some_phrases(topics)}",
            "topics": topics,
            "chose": chose,
            "rejected": parsing.distinct(args.rejected),
            "rationale": args.because,
            "despite": args.because,
            "scope": args.scope,
            "supersedes": decision_flags.uids(view, args.supersedes),
            "cues": decision_flags.each_once(args.cue),
            "signs": decision_flags.each_once(args.sign),
            "status": "accepted",
        }
        decision_flags.refuse_contradiction(view, draft)
        return record.record(view, draft)


render = record.render
