"""`promote`: an observed entry gets its reason, or a draft its confirmation."""

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, prompts
from precedent_cli.commands.support.command import Output, argument
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.text import line, quote, shell_word
from precedent_cli.dependencies import observed
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import evidence
from precedent_cli.project.context import Context
from precedent_cli.project.view import View


class PromoteCommand(prompts.PromptFlags):
    HELP = "Give a dependency that `observe` tracks its reason, which makes it a decision"
    EXAMPLE = 'precedent promote httpx --topic http-client --rationale "one API for sync and async"'

    id: str | None = argument("the entry, or an observed package", nargs="?", metavar="ID")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            old = self._entry(view)
        lacks_reason = old["status"] == "observed" and not old["rationale"]
        if lacks_reason:
            asked = ["rationale", "rejected"] if old["topics"] else ["rationale", "topic", "rejected"]
            prompts.fill_in(self, asked, ["rationale"])
            if not (self.rationale or "").strip():
                raise UsageError("an observed entry needs its reason", fix="pass the user's reason as --rationale")
        with context.writing() as view:
            old = self._entry(view)
            draft = prompts.draft_from(view, self, old["body"])
            whole = decision_flags.amended(view, old, draft, self)
            if not whole["topics"] and len(implied := decision_flags.possible_topics(view, whole)) == 1:
                whole["topics"] = draft["topics"] = implied
            decision_flags.refuse_contradiction(view, whole)
            warned = [each for each in record.weigh_draft(view, whole) if each["verdict"] in WARNINGS]
            view.append(operations.amend(old["uid"], **{**_pinned(old), **draft, "status": "accepted"}))
            observed.drop_covered(view)
            result = record.stored_json(view, old["uid"])
        rows, amend = [f"Accepted: {decision_line(result)}"], f"amend --id {shell_word(result['id'])}"
        if warned and not result["despite"]:
            for each in warned:
                rows += ["it goes against precedent:", *evidence(each)]
            rows.append(f"next: tell the user. If this project is an exception: `{amend} --despite REASON`")
        if not result["topics"]:
            rows.append(f"it has no topic, so no brief elsewhere will show it: `{amend} --topic TOPIC`")
        return Output({**result, "warnings": list(map(record.warning_json, warned))}, *rows)

    def _entry(self, view: View) -> Decision:
        if not (wanted := self.id or self.dependency):
            raise UsageError("no entry was named", fix="pass an id from `list --status observed,proposed`")
        named = [entry for entry in observed.entries(view) if names.key(wanted) in map(names.key, entry["chose"])]
        if not (named or self.id):
            raise UserError(f"{quote(wanted, 80)} is not observed here", fix="`record` stores a new decision")
        found = named[0] if named and not view.decision(wanted) else view.find(wanted)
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
