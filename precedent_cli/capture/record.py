"""Stores a new decision, and says how it stands to precedent."""

from itertools import islice, product
from typing import TypedDict

from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.headlines import WORDS_CHARACTERS
from precedent_cli.core.model import Decision, Draft, Verdict
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote, shell_word, some
from precedent_cli.judge.advice import weigh
from precedent_cli.judge.results import Advice, Finding
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import evidence, preferred
from precedent_cli.project.view import View
from precedent_cli.store import queries

MOST_WEIGHED = 6
_FILLED_IN = ("created", "diverges_from", "project", "source")  # at the time of recording, unless they are given


class WarningJson(TypedDict):
    """One way in which a stored decision goes against precedent."""

    verdict: Verdict
    topic: str | None
    option: str
    findings: list[Finding]


class Recorded(DecisionJson):
    repeat: bool  # if so, nothing was stored
    warnings: list[WarningJson]
    near_topics: list[str]
    _warned: list[Advice]
    _untagged: bool
    _tag_topics: list[str]


def record(view: View, draft: Draft, chosen_id: str | None = None) -> Recorded:
    """Stores the draft as a decision, through a writing view. An exact repeat stores nothing and returns the first."""
    operations.check_limits(draft)
    if first := _repeated(view, draft, chosen_id):
        return {
            **decision_json(first),
            "repeat": True,
            "warnings": [],
            "near_topics": [],
            "_warned": [],
            "_untagged": False,
            "_tag_topics": [],
        }
    if chosen_id and is_taken(view, chosen_id):
        raise UserError(f"the id {quote(chosen_id)} is taken", fix="pick another, or `amend` that record")
    weighed = weigh_draft(view, draft)
    if draft.get("despite") and not draft.get("diverges_from"):
        draft = draft | {"diverges_from": _decisions_against(weighed)}
    uid = operations.new_uid(chosen_id)
    view.append(operations.record(uid, view.project["key"], {"created": operations.today(), **draft}))
    if view.project["settings"].get("observing"):
        from precedent_cli.dependencies import observed

        observed.drop_covered(view)
    warned = []
    near_topics = []
    for advice in weighed:
        near_topics += advice["near_topics"]
        if advice["verdict"] in WARNINGS and draft.get("status") != "rejected":
            warned.append(advice)
    return {
        **stored_json(view, uid),
        "repeat": False,
        "warnings": [warning_json(advice) for advice in warned],
        "near_topics": list(dict.fromkeys(near_topics)),
        "_warned": warned,
        "_untagged": not view.project["tags"],
        "_tag_topics": _topics_that_are_tags(view, draft),
    }


def _decisions_against(weighed: list[Advice]) -> list[str]:
    """The uids of the decisions that the warnings rest on."""
    uids = []
    for advice in weighed:
        for finding in advice["findings"]:
            if finding["kind"] in WARNINGS and finding["standing"] != "regret":
                uids.append(finding["uid"])
    return list(dict.fromkeys(uids))


def _topics_that_are_tags(view: View, draft: Draft) -> list[str]:
    tag_keys = view.project["tag_keys"]
    return [topic for topic in draft.get("topics", []) if view.vocabulary.key("tag", topic) in tag_keys]


def warning_json(advice: Advice) -> WarningJson:
    return {
        "verdict": advice["verdict"],
        "topic": advice["topic"],
        "option": advice["option"] or "",
        "findings": advice["findings"],
    }


def stored_json(view: View, uid: str) -> DecisionJson:
    return decision_json(view.listed_decision(uid))


def is_taken(view: View, chosen_id: str) -> bool:
    entries = [*view.shared.values(), *queries.regrets(view.graph)]
    others = [entry["id"].casefold() for entry in entries]
    return chosen_id.casefold() in others or bool(queries.decisions_with_id(view.graph, chosen_id))


def weigh_draft(view: View, draft: Draft) -> list[Advice]:
    """The advice on the first few pairs of a topic and a chosen option."""
    kin, replaced = view.kinship(), draft.get("supersedes", [])
    pairs = islice(product(draft.get("topics", []), draft.get("chose", [])), MOST_WEIGHED)
    return [weigh(view, option, topic, kin, replaced) for topic, option in pairs]


def _repeated(view: View, draft: Draft, chosen_id: str | None) -> Decision | None:
    wanted = secrets.masked_operation({"op": "record", "status": "accepted", **draft})
    compared = [name for name in operations.ENTRY_FIELDS if name in wanted or name not in _FILLED_IN]
    title = line(wanted["title"], WORDS_CHARACTERS)
    for headline in view.headlines():
        old = view.decision(headline.uid) if headline.title == title else None
        if not old or (chosen_id and old["id"] != chosen_id) or (old["despite"] and old["regretted"]):
            continue
        if all((old.get(name) or None) == (wanted.get(name) or None) for name in compared):
            return old
    return None


def render(result: Recorded) -> str:
    if result["repeat"]:
        return f"Already recorded: {decision_line(result)}"
    rows = [f"Recorded in {result['project']}: {decision_line(result)}"]
    if result["supersedes"]:
        later = "" if result["status"] == "accepted" else " once it is accepted"
        rows.append(f"it supersedes {some(result['supersedes'])}{later}")
    if result["despite"]:
        rows.append(f"as an exception, binding this project only: {quote(result['despite'])}")
    elif result["_warned"]:
        rows.append("it goes against precedent:")
        for each in result["_warned"]:
            rows += evidence(each) + preferred(each)
        rows.append(f"next: tell the user. {_way_out(result)}")
    if result["near_topics"]:
        refile = f"amend --id {shell_word(result['id'])} --topic TOPIC"
        rows.append(f"new topic; near ones in use: {some(result['near_topics'])}. If one fits: `{refile}`")
    if result["_tag_topics"]:
        rows.append(f"{some(result['_tag_topics'])} is a tag of this project; a topic should name the question settled")
    if result["_untagged"]:
        rows.append("this project has no tags, so it lends nothing to others yet; set some with `tag --add A,B`")
    return "\n".join(rows)


def _way_out(result: Recorded) -> str:
    amend = f"amend --id {shell_word(result['id'])}"
    first = result["_warned"][0]["findings"][0]
    if first["where"] == "here":
        return f"If it replaces the earlier decision: `{amend} --supersedes {shell_word(first['id'])}`"
    return f"If this project is an exception: `{amend} --despite REASON`"
