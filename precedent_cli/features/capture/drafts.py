"""Drafts that wait for the user, and what accepting or turning one down stores."""

from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation, Result
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.text import line, quote
from precedent_cli.project.view import View


def is_swept(decision: Decision) -> bool:
    return "quote" in decision["details"]


def waiting(view: View) -> list[Decision]:
    """A proposal in a shared ADR file is the team's to settle, in that file."""
    return [each for each in view.decisions() if each["status"] == "proposed" and each["uid"] not in view.shared]


def find(view: View, written_id: str) -> Decision:
    draft = view.find(written_id)
    if draft["uid"] in view.shared:
        raise UserError(f"{line(draft['id'])} is a shared record", fix=f"change its status in {line(draft['source'])}")
    if draft["status"] != "proposed":
        raise UserError(f"{line(draft['id'])} is {line(draft['status'])}, not a draft", fix="`review` lists the drafts")
    return draft


def turning_down(draft: Decision) -> Operation:
    """What a person proposed counts as rejected. A model's draft may be a mere mishearing, so it counts nowhere."""
    status = "retracted" if is_swept(draft) else "rejected"
    return operations.amend(draft["uid"], status=status, because="turned down in review")


def draft_json(view: View, draft: Decision) -> Result:
    replaced = filter(None, map(view.decision, draft["supersedes"]))
    return decision_json(draft) | {
        "quote": draft["details"].get("quote"),
        "speaker": draft["details"].get("speaker"),
        "replaces": [{"id": old["id"], "title": old["title"]} for old in replaced],
    }


def draft_text(draft: Result) -> str:
    """From `draft_json`."""
    rows = [decision_line(draft)]
    if draft["quote"]:
        rows.append(f"  the {line(draft['speaker'])} said: {quote(draft['quote'], 1000)}")
    if draft["rationale"] and draft["rationale"] != draft["quote"]:
        rows.append(f"  reason: {quote(draft['rationale'], 1000)}")
    if draft["decided_by"]:
        rows.append(f"  decided by: {line(draft['decided_by'])}")
    rows += [f"  would supersede {line(old['id'])}: {quote(old['title'])}" for old in draft["replaces"]]
    return "\n".join(rows)
