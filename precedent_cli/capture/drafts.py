"""Drafts that wait for the user: how a machine-made one is stored, and what turning one down stores.

Every source of machine-made drafts goes through `propose`. Such a draft has `topics`, `chose` and `rejected`, and
the words that it rests on as `details["quote"]`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from precedent_cli.capture.repeats import Repeat, sift
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Draft, Operation
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.preview import preview
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote
from precedent_cli.project.view import View

WRITTEN_SOURCES = ("commit", "rule file", "linter")  # the speakers of a scan's drafts


class Replaced(TypedDict):
    id: str
    title: str


class DraftJson(DecisionJson):
    quote: str | None  # the words that a machine-made draft rests on
    speaker: str | None
    replaces: list[Replaced]


@dataclass(frozen=True, slots=True)
class Proposed:
    stored: list[Decision]
    repeats: list[Repeat]


def is_machine_draft(decision: Decision) -> bool:
    """Whether a sweep or a scan wrote it. Earlier releases tell by the quote too, and they may share the store."""
    return "quote" in decision["details"]


def propose(view: View, drafts: Iterable[Draft]) -> Proposed:
    """Stores the drafts that are new as `proposed`. Needs a writing view."""
    sifted = sift(drafts, view.decisions(inherited=True), view.vocabulary)
    uids = []
    steps = []
    for draft in sifted.new:
        uids.append(operations.new_uid())
        steps += _proposal(view, uids[-1], draft)
    if steps:
        view.append(*steps)
    return Proposed([view.listed_decision(uid) for uid in uids], sifted.repeats)


def preview_new(view: View, drafts: Iterable[Draft], also_known: Iterable[Decision] = ()) -> list[Decision]:
    """The drafts that `propose` would store, once `also_known` are stored. They have no ids yet."""
    known = {}
    for decision in [*view.decisions(inherited=True), *also_known]:
        known[decision["uid"]] = decision
    steps = []
    for draft in sift(drafts, list(known.values()), view.vocabulary).new:
        steps.append(operations.record(operations.new_uid(), view.project["key"], draft))
    decisions = list(preview({}, steps, view.vocabulary, []).values())
    for decision in decisions:
        decision["id"] = decision["uid"] = ""
    return decisions


def _proposal(view: View, uid: str, draft: Draft) -> list[Operation]:
    """The operations that store a draft.

    A draft can replace only this project's own records. An unconfirmed draft that it reverses is withdrawn.
    """
    supersedes: list[str] = []
    withdrawals = []
    for old in map(view.decision, draft["supersedes"]):
        if not old or view.depths[old["project"]] != 0:
            continue
        if old["status"] == "proposed" and is_machine_draft(old):
            supersedes += old["supersedes"]
            withdrawals.append(operations.amend(old["uid"], status="retracted", because="reversed before review"))
        else:
            supersedes.append(old["uid"])
    draft = draft | {
        "status": "proposed",
        "topics": [view.spelling("topic", topic) for topic in draft["topics"]],
        "supersedes": list(dict.fromkeys(supersedes)),
        "created": draft.get("created") or operations.today(),
    }
    return [operations.record(uid, view.project["key"], draft), *withdrawals]


def waiting(view: View) -> list[Decision]:
    """This project's drafts that wait for review.

    A proposal in a shared ADR file is the team's to settle, in that file.
    """
    return [decision for decision in view.decisions() if _waits(view, decision)]


def _waits(view: View, decision: Decision) -> bool:
    is_in_a_shared_file = decision["uid"] in view.shared or decision["uid"] in view.absent
    return decision["status"] == "proposed" and not is_in_a_shared_file


def waiting_everywhere(view: View) -> list[Decision]:
    """The waiting drafts of every project. A proposal that was imported from an ADR is left to its own project."""
    found = []
    for decision in view.all_decisions():
        is_an_adr = bool(decision["source"]) and not is_machine_draft(decision)
        if _waits(view, decision) and not is_an_adr:
            found.append(decision)
    return sorted(found, key=lambda draft: (project_name(draft["project"]).casefold(), draft["project"]))


def find(view: View, written_id: str) -> Decision:
    draft = view.find(written_id)
    if draft["uid"] in view.shared:
        raise UserError(f"{line(draft['id'])} is a shared record", fix=f"change its status in {line(draft['source'])}")
    if draft["status"] != "proposed":
        raise UserError(f"{line(draft['id'])} is {line(draft['status'])}, not a draft", fix="`review` lists the drafts")
    return draft


def turning_down(draft: Decision) -> Operation:
    """What a person proposed counts as rejected. A machine's draft may be a misreading, so it counts nowhere."""
    status = "retracted" if is_machine_draft(draft) else "rejected"
    return operations.amend(draft["uid"], status=status, because="turned down in review")


def draft_json(view: View, draft: Decision) -> DraftJson:
    replaced = filter(None, map(view.decision, draft["supersedes"]))
    return {
        **decision_json(draft),
        "quote": draft["details"].get("quote"),
        "speaker": draft["details"].get("speaker"),
        "replaces": [{"id": old["id"], "title": old["title"]} for old in replaced],
    }


def draft_text(draft: DraftJson) -> str:
    """A draft as `review` shows it, from what `draft_json` gives."""
    rows = [decision_line(draft)]
    if draft["quote"]:
        speaker = line(draft["speaker"])
        if draft["source"] and speaker in WRITTEN_SOURCES:
            rows.append(f"  the {speaker} says: {quote(draft['quote'], 1000)}  ({short_source(draft)})")
        else:
            rows.append(f"  the {speaker} said: {quote(draft['quote'], 1000)}")
    if draft["rationale"] and draft["rationale"] != draft["quote"]:
        rows.append(f"  reason: {quote(draft['rationale'], 1000)}")
    if draft["decided_by"]:
        rows.append(f"  decided by: {line(draft['decided_by'])}")
    for old in draft["replaces"]:
        rows.append(f"  would supersede {line(old['id'])}: {quote(old['title'])}")
    return "\n".join(rows)


def short_source(draft: DraftJson) -> str:
    """A commit's short id and year, or a file and line."""
    source = draft["source"] or ""
    if draft["speaker"] == "commit":
        return line(f"{source.removeprefix('git:')[:8]}, {(draft['created'] or '')[:4]}")
    return line(source, 100)
