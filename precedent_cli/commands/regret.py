"""`regret`: turns a past choice into a warning everywhere."""

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.commands.support.command import Command, Output, listed, option
from precedent_cli.core import fold, names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Regret
from precedent_cli.core.owners import NOWHERE
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.present import decision_json, decision_line, regret_json
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import RegretJson
from precedent_cli.core.stances import Stance
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.team import regrets as team_regrets


class RegretCommand(Command):
    HELP = "Record that a choice was a mistake everywhere"
    EXAMPLE = 'precedent regret --topic persistence --chose mongo --because "schema drift" --instead postgres'

    topic: list[str] = listed("the question that it answered badly")
    chose: list[str] = listed("the choice that is regretted", metavar="OPTION")
    because: str | None = option("what went wrong", metavar="REASON")
    instead: list[str] = listed("what is now preferred", metavar="OPTION")
    id: str | None = option("an id for the regret (default: a generated one)", kind=parsing.chosen_id)
    cue: list[str] = decision_flags.CUE
    sign: list[str] = decision_flags.SIGN
    share: str | None = option(
        "write an earlier regret into this shared project's files, as a decision that rejects the choice", metavar="ID"
    )

    def run(self, context: Context) -> Output:
        needed = {"--topic": self.topic, "--chose": self.chose, "--because": self.because}
        if self.share and (any(needed.values()) or self.instead or self.id):
            raise UsageError("--share takes no other flag", fix="record the regret first, then share it by its id")
        if self.share:
            return _share(context, self.share)
        missing = [flag for flag, value in needed.items() if not value]
        if missing:
            cause = f"the following arguments are required: {', '.join(missing)}"
            raise UsageError(cause, fix="see `precedent regret --help`")
        return self._record(context)

    def _record(self, context: Context) -> Output:
        with context.writing() as view:
            topics = decision_flags.topics_in_use(view, self.topic)
            chose, instead = parsing.distinct(self.chose), parsing.distinct(self.instead)
            decision_flags.refuse_contradiction(view, {"topics": topics, "chose": instead, "rejected": chose})
            said = {"topics": topics, "chose": chose, "instead": instead, "rationale": self.because}
            said |= {"cues": decision_flags.each_once(self.cue), "signs": decision_flags.each_once(self.sign)}
            operations.check_limits(said)

            repeats = [old for old in view.regrets() if said.items() <= old.items() and self.id in (None, old["id"])]
            # Said again after an exception, the same words are news: they end that exception.
            if repeats and not _has_a_later_exception(view, repeats[-1]):
                uid = repeats[-1]["uid"]
            elif self.id and record.is_taken(view, self.id):
                raise UserError(f"the id {quote(self.id)} is taken", fix="--id names the regret itself; pick another")
            else:
                uid = operations.new_uid(self.id)
                is_in_a_project = context.place.root or view.lineage[0].known
                made = {"created": operations.today(), "made_in": view.project["key"] if is_in_a_project else NOWHERE}
                view.append({"op": "regret", "target": uid, **made, **said})
            regret = next(regret for regret in view.regrets() if regret["uid"] == uid)
            choosers = {choice.project for choice in _choices(view, regret)}
            return _announced(regret_json(regret), choosers, team_regrets.offers(view, regret, choosers))


def _share(context: Context, id_text: str) -> Output:
    with context.writing() as view:
        found = view.find_entry(id_text, view.regrets())
        if found not in view.regrets():
            raise UserError(f"{quote(id_text, 60)} is not a regret", fix="`brief --json` gives the regrets' ids")
        shown = decision_json(team_regrets.share(view, found))
    step = f"next: read {label(shown['source'], 200)}, then commit its folder"
    return Output({**regret_json(found), "shared_as": shown}, f"Shared as: {decision_line(shown)}", step)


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


def _announced(regret: RegretJson, choosers: set[str], to_share: list[str]) -> Output:
    subject = f"{line(regret['option'], 60)} for {line(regret['topic'], 60)}"
    projects = sorted(map(project_name, choosers))
    chosen = f"you chose this in {len(projects)} project(s) ({some(projects)})" if projects else "no project chose this"
    rows = [
        f"REGRET: {chosen}; {subject} is now a warning everywhere  [{regret['id']}]",
        f"  {quote(regret['reason'])}",
    ]
    if regret["instead"]:
        rows.append(f"you now prefer: {line(regret['instead'], 60)}")
    for command in to_share:
        rows.append(f"A team's files still call it settled. If the user wants to tell the team: `{command}`")
    return Output({**regret, "projects": projects, "to_share": to_share}, *rows)
