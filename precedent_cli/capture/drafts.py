"""Drafts that wait for the user: how a machine-made one is stored, and what turning one down stores.

Every source of machine-made drafts goes through `propose`. Such a draft has `topics`, `chose` and `rejected`, and
the words that it rests on as `details["quote"]`.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypedDict

from precedent_cli.capture.repeats import Repeat, Sifted, sift
from precedent_cli.core import cards, fold, operations, secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.headlines import topic_labels
from precedent_cli.core.model import Decision, Draft, Operation
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.preview import preview
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote, some
from precedent_cli.project.view import View
from precedent_cli.store import queries

MARK = {"made_by": "machine"}  # in the details of what a scan, a sweep or a model drafted
ALIKE = "+"  # after an id, it takes in the drafts of the same decision in other places

_UID_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_UID_LENGTH = 10


class Replaced(TypedDict):
    id: str
    title: str


class DraftJson(DecisionJson):
    quote: str | None  # the words that a machine-made draft rests on
    speaker: str | None
    replaces: list[Replaced]
    has_rule: bool  # its statement is a card's rule, which agents are given


@dataclass(frozen=True, slots=True)
class Proposed:
    stored: list[Decision]
    repeats: list[Repeat]


def is_machine_draft(decision: Decision) -> bool:
    return MARK.items() <= decision["details"].items()


def propose(view: View, drafts: Iterable[Draft]) -> Proposed:
    """Stores the drafts that are new as `proposed`. Needs a writing view."""
    sifted = _sifted(view, drafts, view.decisions(inherited=True))
    steps = []
    for uid, draft in sifted.new.items():
        steps += _proposal(view, uid, draft)
    if steps:
        view.append(*steps)
    return Proposed([view.listed_decision(uid) for uid in sifted.new], sifted.repeats)


def preview_new(view: View, drafts: Iterable[Draft], also_known: Iterable[Decision] = ()) -> list[Decision]:
    """The drafts that `propose` would store, once `also_known` are stored. They have no ids yet."""
    known = {}
    for decision in [*view.decisions(inherited=True), *also_known]:
        known[decision["uid"]] = decision
    steps = []
    for uid, draft in _sifted(view, drafts, list(known.values())).new.items():
        steps.append(operations.record(uid, view.project["key"], draft))
    decisions = list(preview({}, steps, view.vocabulary, []).values())
    for decision in decisions:
        decision["id"] = decision["uid"] = ""
    return decisions


def _sifted(view: View, drafts: Iterable[Draft], known: list[Decision]) -> Sifted:
    """A draft's uid follows from its project and the words that it rests on.

    So two machines make one draft of them, and one that was purged is known again without a word of it being kept.
    """
    by_uid = {}
    purged = []
    counts: Counter[str] = Counter()
    for draft in drafts:
        origin = _origin(draft)
        counts[origin] += 1  # one sentence may settle several things
        keys = dict.fromkeys([view.project["key"], *view.lineage[0].keys])
        uids = [_uid(f"{key}\n{origin}\n{counts[origin]}") for key in keys]
        if any((queries.node(view.graph, fold.STUB, uid) or {}).get("purged") for uid in uids):
            purged.append(Repeat("", "it was purged"))
        else:
            by_uid[uids[0]] = draft | {"details": draft["details"] | MARK}
    sifted = sift(by_uid, known, view.vocabulary)
    sifted.repeats += purged
    return sifted


def _origin(draft: Draft) -> str:
    """Its words and where they stand. A line's number changes too often to be part of that."""
    source = draft.get("source") or ""
    if not source:  # people say the same short thing of different matters
        source = " ".join(draft.get("chose") or [draft.get("statement") or ""])
    elif not source.startswith("git:"):
        source = ""
    return f"{source}\n{' '.join(secrets.mask(draft['details']['quote']).split())}".casefold()


def _uid(seed: str) -> str:
    digest = hashlib.sha256(seed.encode(errors="replace")).digest()
    return "".join(_UID_LETTERS[byte % len(_UID_LETTERS)] for byte in digest[:_UID_LENGTH])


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


def changing(draft: Decision, changes: Draft, *, accept: bool) -> Operation:
    """The operation that edits a draft, and may put it in force. Its card follows the user's words."""
    fields: dict[str, Any] = dict(changes)
    if accept:
        fields["status"] = "accepted"
    if draft["card"] and is_machine_draft(draft):
        # Stated anew, these outlast what another machine's model drafts from the same words.
        text = {name: changes.get(name, draft.get(name)) for name in ("title", "statement", "rationale", "body")}
        edits = {name: value for name, value in changes.items() if name in draft["card"]}
        fields |= text | {"card": draft["card"] | edits | {"digest": cards.text_digest(text)}}
    return operations.amend(draft["uid"], **fields)


def turning_down(draft: Decision, because: str = "turned down in review") -> Operation:
    """What a person proposed counts as rejected. A machine's draft may be a misreading, so it counts nowhere."""
    status = "retracted" if is_machine_draft(draft) else "rejected"
    return operations.amend(draft["uid"], status=status, because=because)


def draft_json(view: View, draft: Decision) -> DraftJson:
    replaced = filter(None, map(view.decision, draft["supersedes"]))
    return {
        **decision_json(draft),
        "quote": draft["details"].get("quote"),
        "speaker": draft["details"].get("speaker"),
        "replaces": [{"id": old["id"], "title": old["title"]} for old in replaced],
        "has_rule": bool(draft["card"]),
    }


def draft_text(draft: DraftJson) -> str:
    """A draft as `review` shows it, from what `draft_json` gives."""
    rule = [f"  rule: {quote(draft['statement'])}"] if draft["has_rule"] else []
    return "\n".join([decision_line(draft), *rule, *_grounds(draft)])


def group_text(group: list[DraftJson]) -> str:
    """One decision that was drafted in one place or several. The first draft speaks for all."""
    first = group[0]
    rejected = list({name.casefold(): name for draft in group for name in draft["rejected"]}.values())
    if first["has_rule"] or not first["quote"] or not (first["chose"] or rejected):
        what = quote(first["statement"] if first["has_rule"] else first["title"], 200)
    else:
        what = topic_labels(first["topics"])
    sides = [some(first["chose"], 5, " + "), f"not {some(rejected, 10, ' or ')}" if rejected else ""]
    heading = ": ".join(filter(None, [what, ", ".join(filter(None, sides))]))
    places = some(list(dict.fromkeys(draft["project"] for draft in group)), 7)
    handle = line(first["id"]) + (ALIKE if len(group) > 1 else "")
    return "\n".join([f"{heading}  in {places}  [{handle}]", *_grounds(first)])


def _grounds(draft: DraftJson) -> list[str]:
    rows = []
    if draft["quote"]:
        speaker = line(draft["speaker"])
        if draft["source"]:
            rows.append(f"  the {speaker} says: {quote(draft['quote'], 1000)}  ({short_source(draft)})")
        else:
            rows.append(f"  the {speaker} said: {quote(draft['quote'], 1000)}")
    if draft["rationale"] and draft["rationale"] not in (draft["quote"] or ""):
        rows.append(f"  reason: {quote(draft['rationale'], 1000)}")
    if draft["decided_by"]:
        rows.append(f"  decided by: {line(draft['decided_by'])}")
    for old in draft["replaces"]:
        rows.append(f"  would supersede {line(old['id'])}: {quote(old['title'])}")
    return rows


def short_source(draft: DraftJson) -> str:
    """A commit's short id and year, or a file and line."""
    source = draft["source"] or ""
    if source.startswith("git:"):
        return line(f"{source.removeprefix('git:')[:8]}, {(draft['created'] or '')[:4]}")
    return line(source, 100)
