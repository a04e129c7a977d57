"""`regret`: turns a past choice into a warning everywhere."""

from argparse import ArgumentParser
from itertools import product
from typing import final

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import confidentiality, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.present import decision_json, decision_line, regret_json
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import DecisionJson, RegretJson
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.judge.lookup import judge
from precedent_cli.judge.verdicts import Judgment
from precedent_cli.project.context import Context
from precedent_cli.team import regrets as team_regrets

HELP = "Record that a choice was a mistake everywhere"
EXAMPLE = 'precedent regret --topic persistence --chose mongo --because "schema drift" --instead postgres'


class Flags(parsing.CommonFlags):
    topic: list[str]
    chose: list[str]
    because: str | None
    instead: list[str]
    id: str | None
    share: str | None


@final
class Regretted(RegretJson):
    projects: list[str]  # those that chose it
    to_share: list[str]  # a command for each shared project whose files still choose it
    _from_confidential: bool


@final
class SharedRegret(RegretJson):
    shared_as: DecisionJson


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--topic", help="the question that it answered badly")
    parsing.add_list(parser, "--chose", metavar="OPTION", help="the choice that is regretted")
    parser.add_argument("--because", type=parsing.text, metavar="REASON", help="what went wrong")
    parsing.add_list(parser, "--instead", metavar="OPTION", help="what is now preferred")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id for the regret (default: a generated one)")
    sharing = "write an earlier regret into this shared project's files, as a decision that rejects the choice"
    parser.add_argument("--share", type=parsing.text, metavar="ID", help=sharing)


def run(context: Context, args: Flags) -> Regretted | SharedRegret:
    needed = {"--topic": args.topic, "--chose": args.chose, "--because": args.because}
    if args.share and (any(needed.values()) or args.instead or args.id):
        raise UsageError("--share takes no other flag", fix="record the regret first, then share it by its id")
    if args.share:
        return _share(context, args.share)
    missing = [flag for flag, value in needed.items() if not value]
    if missing:
        cause = f"the following arguments are required: {', '.join(missing)}"
        raise UsageError(cause, fix="see `precedent regret --help`")
    return _record(context, args)


def _share(context: Context, id_text: str) -> SharedRegret:
    with context.writing() as view:
        found = view.find_entry(id_text, view.regrets())
        if found not in view.regrets():
            raise UserError(f"{quote(id_text, 60)} is not a regret", fix="`brief --json` gives the regrets' ids")
        return {**regret_json(found), "shared_as": decision_json(team_regrets.share(view, found))}


def _record(context: Context, args: Flags) -> Regretted:
    with context.writing() as view:
        topics = parsing.distinct([view.spelling("topic", topic) for topic in args.topic])
        chose, instead = parsing.distinct(args.chose), parsing.distinct(args.instead)
        decision_flags.refuse_contradiction(view, {"topics": topics, "chose": instead, "rejected": chose})
        said = {"topics": topics, "chose": chose, "instead": instead, "rationale": args.because}
        operations.check_limits(said)

        def judgments() -> list[Judgment]:
            return [judge(view, option, topic) for topic, option in product(topics, chose)]

        repeats = []
        for old in view.regrets():
            says_the_same = said.items() <= old.items()
            if says_the_same and args.id in (None, old["id"]):
                repeats.append(old)
        # Said again after an exception, the same words are news: they end that exception.
        if repeats and all(judgment.verdict == "regret" for judgment in judgments()):
            uid = repeats[-1]["uid"]
        elif args.id and record.is_taken(view, args.id):
            raise UserError(f"the id {quote(args.id)} is taken", fix="--id names the regret itself; pick another")
        else:
            uid = operations.new_uid(args.id)
            view.append({"op": "regret", "target": uid, "created": operations.today(), **said})
        regret = next(regret for regret in view.regrets() if regret["uid"] == uid)
        choosers: set[str] = set()
        for judgment in judgments():
            choosers |= judgment.choosers
        return {
            **regret_json(regret),
            "projects": sorted(map(project_name, choosers)),
            "to_share": team_regrets.offers(view, regret, choosers),
            "_from_confidential": bool(view.setting(confidentiality.SETTING)),
        }


def render(result: Regretted | SharedRegret) -> str:
    if "shared_as" in result:
        shown = result["shared_as"]
        return f"Shared as: {decision_line(shown)}\nnext: read {label(shown['source'], 200)}, then commit its folder"
    subject, projects = f"{line(result['option'], 60)} for {line(result['topic'], 60)}", result["projects"]
    chosen = "no project chose this"
    if projects:
        chosen = f"you chose this in {len(projects)} project(s) ({some(projects)})"
    rows = [
        f"REGRET: {chosen}; {subject} is now a warning everywhere  [{result['id']}]",
        f"  {quote(result['reason'])}",
    ]
    if result["instead"]:
        rows.append(f"you now prefer: {line(result['instead'], 60)}")
    for command in result["to_share"]:
        rows.append(f"A team's files still call it settled. If the user wants to tell the team: `{command}`")
    if result["_from_confidential"]:
        rows.append("This project is confidential, but every project sees a regret's words. `retract` withdraws it.")
    return "\n".join(rows)
