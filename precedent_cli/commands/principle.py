"""`principle`: a rule for every project and agent."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Principle
from precedent_cli.core.text import quote
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

HELP = "State, reword or retire a rule for every project"
EXAMPLE = 'precedent principle --id no-force-push --statement "Never force-push a shared branch"'


class Flags(parsing.CommonFlags):
    id: str
    statement: str | None
    topic: list[str]
    derived_from: list[str]
    forbid: list[str]
    cue: list[str]
    sign: list[str]
    retire: bool
    because: str | None


class Stated(TypedDict):
    id: str
    statement: str
    forbid: list[str]
    retired: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--id", type=parsing.chosen_id, required=True, help="a short name for it")
    parser.add_argument("--statement", type=parsing.text, help="the rule, in one sentence")
    parsing.add_list(parser, "--topic", help="the topics that it covers")
    parsing.add_list(parser, "--derived-from", parsing.text, metavar="ID", help="the decisions behind it")
    decision_flags.add_forbid(parser)
    decision_flags.add_cues_and_signs(parser)
    parser.add_argument("--retire", action="store_true", help="end it")
    parser.add_argument("--because", type=parsing.text, metavar="REASON", help="why it is retired")


def run(context: Context, args: Flags) -> Stated:
    if (bool(args.statement), bool(args.because)) != (not args.retire, args.retire):
        raise UsageError("a principle is either stated or retired", fix="pass --statement, or --retire and --because")
    with context.writing() as view:
        # Two machines may each have made one of this name.
        known = []
        for principle in queries.principles(view.graph):
            if principle["id"].casefold() == args.id.casefold():
                known.append(principle)
        if not args.retire:
            _state(view, known, args)
        elif not known:
            raise UserError(f"no principle has the id {quote(args.id)}", fix="`standing-orders` lists them")
        else:
            retirements = []
            for old in known:
                if old["status"] == "accepted":
                    retirements.append(operations.amend(old["uid"], status="deprecated", because=args.because))
            view.append(*retirements)
    statement = args.statement or known[0]["statement"]
    return {"id": args.id, "statement": statement, "forbid": _forbidden(known, args), "retired": args.retire}


def _forbidden(known: list[Principle], args: Flags) -> list[str]:
    """The texts that the principle forbids: those of `--forbid`, or else the earlier ones."""
    if known and not args.forbid:
        return known[0]["forbid"]
    return decision_flags.each_once(args.forbid)


def _state(view: View, known: list[Principle], args: Flags) -> None:
    topics = [view.spelling("topic", topic) for topic in args.topic]
    sources = decision_flags.uids(view, args.derived_from)
    if known:
        topics = [*known[0]["topics"], *topics]
        sources = [*known[0]["derived_from"], *sources]
    said = {"statement": args.statement, "topics": parsing.distinct(topics), "derived_from": [*dict.fromkeys(sources)]}
    said |= decision_flags.repeated_texts(args.forbid, args.cue, args.sign)
    if not known:
        view.append({"op": "principle", "target": operations.new_uid(args.id), "created": operations.today(), **said})
        return
    said |= {"status": "accepted", "because": None}
    first, *twins = known
    changes = []
    is_already_so = said.items() <= first.items()
    if not is_already_so:
        changes.append(operations.amend(first["uid"], **said))
    for twin in twins:
        if twin["status"] == "accepted":
            changes.append(operations.amend(twin["uid"], status="deprecated"))
    view.append(*changes)


def render(result: Stated) -> str:
    done = "Retired" if result["retired"] else "Every session now opens with"
    return f"{done} the principle {result['id']}: {quote(result['statement'])}"
