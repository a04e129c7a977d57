"""`regret`: turns a past choice into a warning everywhere."""

from argparse import ArgumentParser
from typing import final

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import fold, names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Regret
from precedent_cli.core.owners import NOWHERE
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.present import decision_json, decision_line, regret_json
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import DecisionJson, RegretJson
from precedent_cli.core.stances import Stance
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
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
    cue: list[str]
    sign: list[str]


@final
class Regretted(RegretJson):
    projects: list[str]  # those that chose it
    to_share: list[str]  # a command for each shared project whose files still choose it


@final
class SharedRegret(RegretJson):
    shared_as: DecisionJson


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--topic", help="the question that it answered badly")
    parsing.add_list(parser, "--chose", metavar="OPTION", help="the choice that is regretted")
    parser.add_argument("--because", type=parsing.text, metavar="REASON", help="what went wrong")
    parsing.add_list(parser, "--instead", metavar="OPTION", help="what is now preferred")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id for the regret (default: a generated one)")
    decision_flags.add_cues_and_signs(parser)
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
        said |= {"cues": decision_flags.each_once(args.cue), "signs": decision_flags.each_once(args.sign)}
        operations.check_limits(said)

        repeats = []
        for old in view.regrets():
            says_the_same = said.items() <= old.items()
            if says_the_same and args.id in (None, old["id"]):
                repeats.append(old)
        # Said again after an exception, the same words are news: they end that exception.
        if repeats and not _has_a_later_exception(view, repeats[-1]):
            uid = repeats[-1]["uid"]
        elif args.id and record.is_taken(view, args.id):
            raise UserError(f"the id {quote(args.id)} is taken", fix="--id names the regret itself; pick another")
        else:
            uid = operations.new_uid(args.id)
            is_in_a_project = context.place.root or view.lineage[0].known
            made = {"created": operations.today(), "made_in": view.project["key"] if is_in_a_project else NOWHERE}
            view.append({"op": "regret", "target": uid, **made, **said})
        regret = next(regret for regret in view.regrets() if regret["uid"] == uid)
        choosers = {choice.project for choice in _choices(view, regret)}
        return {
            **regret_json(regret),
            "projects": sorted(map(project_name, choosers)),
            "to_share": team_regrets.offers(view, regret, choosers),
        }


def _choices(view: View, regret: Regret) -> list[Stance]:
    """Where a decision, in force now or once, made a choice that the regret names."""
    regretted: dict[str, list[Position]] = {}
    for position in positions(regret, "regrets"):
        regretted.setdefault(names.family(position.option_key), []).append(position)
    found = []
    for family, named in regretted.items():
        for stance in view.stances("option", family):
            was_chosen = stance.role == "chose" and stance.standing not in ("observed", "proposed", "rejected")
            if was_chosen and any(fold.bears_on(position, stance) for position in named):
                found.append(stance)
    return found


def _has_a_later_exception(view: View, regret: Regret) -> bool:
    return any(choice.standing == "departure" and choice.project in view.depths for choice in _choices(view, regret))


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
    return "\n".join(rows)
