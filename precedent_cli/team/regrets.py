"""Passes a regret on to a team. A regret is personal, so the team gets it as a decision that rejects the choice."""

from collections.abc import Collection, Iterable
from typing import Any

from precedent_cli.adr.shared import checkouts
from precedent_cli.core import fold, operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Draft, Regret
from precedent_cli.core.owners import NOWHERE
from precedent_cli.core.text import shell_word
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project.view import View
from precedent_cli.system import notices


def regretted_by(regret: Regret, decisions: Iterable[Any]) -> list[Decision]:
    """Those of these decisions that are in force and chose what the regret names."""
    return [decision for decision in decisions if decision["regretted"] and fold.is_regretted(decision, [regret])]


def command_to_share(regret: Regret) -> str:
    return f"regret --share {shell_word(regret['id'])}"


def commands_to_share(view: View, decisions: list[Decision]) -> list[str]:
    """A command for each regret that goes against one of these decisions."""
    return [command_to_share(regret) for regret in view.regrets() if regretted_by(regret, decisions)]


def offers(view: View, regret: Regret, choosers: Collection[str]) -> list[str]:
    """A command for each shared project that chose what is regretted. `choosers` are the keys of all that did."""
    folders = {}
    for key, folder in checkouts.known(view.workspace).items():
        if key in choosers and key not in view.depths and shared_folders(folder):
            folders[key] = folder
    for team in view.teams:
        if regretted_by(regret, team.decisions.values()):
            folders[team.member.key] = team.member.folder
    commands = []
    for folder in folders.values():
        elsewhere = "" if folder == view.folder else f" --project {shell_word(folder)}"
        commands.append(command_to_share(regret) + elsewhere)
    return commands


def share(view: View, regret: Regret) -> Decision:
    """Records the regret as a decision of this shared project, which supersedes the regretted ones. Needs a writer."""
    if not view.teams or view.teams[-1].member.key != view.project["key"]:
        raise UserError("this project is not shared with a team", fix="run it in one that is, or `init --shared` first")
    own = view.decisions()
    for decision in own:
        is_in_force = decision["status"] == "accepted" and not decision["regretted"]
        if is_in_force and decision["details"].get("regret") == regret["uid"]:
            return decision
    options, topics = ", ".join(regret["chose"]), ", ".join(regret["topics"])
    draft: Draft = {
        "title": f"Do not use {options} for {topics}"[: operations.MOST_CHARACTERS["title"]],
        "topics": regret["topics"],
        "chose": regret["instead"],
        "rejected": regret["chose"],
        "rationale": regret["rationale"],
        "created": operations.today(),
        "supersedes": [decision["uid"] for decision in regretted_by(regret, own)],
        "details": {"regret": regret["uid"]},
    }
    uid = operations.new_uid()
    if regret["made_in"] not in (None, NOWHERE) and view.vocabulary.project(regret["made_in"] or "") not in view.depths:
        draft["rationale"] = None
        way_out = f"give the team one with `amend --id {uid} --rationale REASON`"
        notices.say(f"the regret's reason stays in the project where it was made; {way_out}")
    view.append(operations.record(uid, view.project["key"], draft))
    return view.listed_decision(uid)
