"""`regret`: turns a past choice into a warning everywhere."""

from argparse import ArgumentParser

from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import confidentiality, operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.present import regret_json
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import RegretJson
from precedent_cli.core.text import quote, some
from precedent_cli.core.verdicts.judge import Judgment
from precedent_cli.features.capture import record
from precedent_cli.project.context import Context

HELP = "Record that a choice was a mistake everywhere"
EXAMPLE = 'precedent regret --topic persistence --chose mongo --because "schema drift" --instead postgres'


class Flags(parsing.CommonFlags):
    topic: list[str]
    chose: list[str]
    because: str
    instead: list[str]
    id: str | None


class Regretted(RegretJson):
    projects: list[str]  # those that chose it
    _from_confidential: bool


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--topic", required=True, help="the question that it answered badly")
    parsing.add_list(parser, "--chose", required=True, metavar="OPTION", help="the choice that is regretted")
    parser.add_argument("--because", type=parsing.text, required=True, metavar="REASON", help="what went wrong")
    parsing.add_list(parser, "--instead", metavar="OPTION", help="what is now preferred")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id for the regret (default: a generated one)")


def run(context: Context, args: Flags) -> Regretted:
    with context.writing() as view:
        topics = parsing.distinct([view.spelling("topic", topic) for topic in args.topic])
        chose, instead = parsing.distinct(args.chose), parsing.distinct(args.instead)
        decision_flags.refuse_contradiction(view, {"topics": topics, "chose": instead, "rejected": chose})
        said = {"topics": topics, "chose": chose, "instead": instead, "rationale": args.because}
        operations.check_limits(said)

        def judgments() -> list[Judgment]:
            return [view.judge(option, topic) for topic in topics for option in chose]

        repeats = [old for old in view.regrets() if said.items() <= old.items() and args.id in (None, old["id"])]
        # Said again after an exception, the same words are news: they end that exception.
        if repeats and all(judgment.verdict == "regret" for judgment in judgments()):
            uid = repeats[-1]["uid"]
        elif args.id and record.is_taken(view, args.id):
            raise UserError(f"the id {quote(args.id)} is taken", fix="--id names the regret itself; pick another")
        else:
            uid = operations.new_uid(args.id)
            view.append({"op": "regret", "target": uid, "created": operations.today(), **said})
        regret = next(regret for regret in view.regrets() if regret["uid"] == uid)
        choosers = {project for judgment in judgments() for project in judgment.choosers}
        return {
            **regret_json(regret),
            "projects": sorted(map(project_name, choosers)),
            "_from_confidential": bool(view.setting(confidentiality.SETTING)),
        }


def render(result: Regretted) -> str:
    subject, projects = f"{some([result['option']])} for {some([result['topic']])}", result["projects"]
    chosen = f"you chose this in {len(projects)} project(s) ({some(projects)})" if projects else "no project chose this"
    rows = [
        f"REGRET: {chosen}; {subject} is now a warning everywhere  [{result['id']}]",
        f"  {quote(result['reason'])}",
    ]
    if result["instead"]:
        rows.append(f"you now prefer: {some([result['instead']])}")
    if result["_from_confidential"]:
        rows.append("This project is confidential, but every project sees a regret's words. `retract` withdraws it.")
    return "\n".join(rows)
