"""`promote`: an observed entry gets its reason, or a draft its confirmation."""

from argparse import ArgumentParser

from precedent_cli.capture import record
from precedent_cli.capture.results import WarningJson
from precedent_cli.commands.support import decision_flags, parsing, prompts
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote, shell_word
from precedent_cli.dependencies import observed
from precedent_cli.judge.results import Advice
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import evidence
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Give a dependency that `observe` tracks its reason, which makes it a decision"
EXAMPLE = 'precedent promote httpx --topic http-client --rationale "one API for sync and async"'


class Flags(prompts.PromptFlags):
    id: str | None


class Promoted(DecisionJson):
    warnings: list[WarningJson]
    _warned: list[Advice]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", type=parsing.text, metavar="ID", help="the entry, or an observed package")
    prompts.add_arguments(parser)


def run(context: Context, args: Flags) -> Promoted:
    with context.reading() as view:
        old = _entry(view, args)
    lacks_reason = old["status"] == "observed" and not old["rationale"]
    if lacks_reason:
        asked = ["rationale", "rejected"] if old["topics"] else ["rationale", "topic", "rejected"]
        prompts.fill_in(args, asked, ["rationale"])
        if not (args.rationale or "").strip():
            raise UsageError("an observed entry needs its reason", fix="pass the user's reason as --rationale")
    with context.writing() as view:
        old = _entry(view, args)
        draft = prompts.draft_from(view, args, old["body"])
        decision_flags.keep_earlier(old, draft, args)
        whole: Draft = {"topics": old["topics"], "chose": old["chose"], "rejected": old["rejected"]}
        whole |= {"supersedes": old["supersedes"]}
        whole |= draft
        if not whole["topics"] and len(implied := decision_flags.possible_topics(view, whole)) == 1:
            whole["topics"] = draft["topics"] = implied
        decision_flags.refuse_contradiction(view, whole)
        warned = [each for each in record.weigh_draft(view, whole) if each["verdict"] in WARNINGS]
        view.append(operations.amend(old["uid"], **{**_pinned(old), **draft, "status": "accepted"}))
        observed.drop_covered(view)
        result = record.stored_json(view, old["uid"])
    return {
        **result,
        "warnings": [record.warning_json(advice) for advice in warned],
        "_warned": [] if result["despite"] else warned,
    }


def _entry(view: View, args: Flags) -> Decision:
    if not (wanted := args.id or args.dependency):
        raise UsageError("no entry was named", fix="pass an id from `list --status observed,proposed`")
    named = []
    for entry in observed.entries(view):
        if names.key(wanted) in map(names.key, entry["chose"]):
            named.append(entry)
    if not (named or args.id):
        raise UserError(f"{quote(wanted, 80)} is not observed here", fix="`record` stores a new decision")
    if named and not view.decision(wanted):
        found = named[0]
    else:
        found = view.find(wanted)
    if found["status"] not in ("observed", "proposed"):
        cause = f"{line(found['id'], 60)} is {line(found['status'])}, not observed or proposed"
        raise UserError(cause, fix="`amend` changes its words, and `record` makes a new decision")
    return found


def _pinned(old: Decision) -> Draft:
    """A reconciliation rewrites whatever was not amended, and must leave this entry alone from now on."""
    if "dependency" not in old["details"]:
        return {}
    title = old["title"].replace("Uses ", "Use ", 1)
    return {"title": title, "statement": None, "because": None, "details": {}, "created": operations.today()}


def render(result: Promoted) -> str:
    rows = [f"Accepted: {decision_line(result)}"]
    for each in result["_warned"]:
        rows += ["it goes against precedent:", *evidence(each)]
    amend = f"amend --id {shell_word(result['id'])}"
    if result["_warned"]:
        rows.append(f"next: tell the user. If this project is an exception: `{amend} --despite REASON`")
    if not result["topics"]:
        rows.append(f"it has no topic, so no brief elsewhere will show it: `{amend} --topic TOPIC`")
    return "\n".join(rows)
