"""A verdict in words: the records behind it, their reasons, and what to do next."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.operations import id_of
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, quote, shell_word, some
from precedent_cli.core.verdicts import likeness
from precedent_cli.core.verdicts.judge import WARNINGS
from precedent_cli.store import queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from precedent_cli.core.model import Decision, Verdict
    from precedent_cli.core.verdicts.judge import Judgment
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.core.verdicts.results import Advice, Finding
    from precedent_cli.core.verdicts.stances import Stance
    from precedent_cli.project.view import View

MOST_FINDINGS = 10
MOST_SHOWN = 4

_VERBS = {"chose": "chose", "rejected": "rejected", "considered": "found viable", "prefers": "prefers"}


def weigh(view: View, option: str, topic: str | None, kin: Kinship, ignoring: Collection[str] = ()) -> Advice:
    """The verdict as `check --json` gives it."""
    judgment = view.judge(option, topic, kin, ignoring)
    behind = judgment.findings.get(judgment.verdict, [])
    projects = judgment.choosers if judgment.verdict == "regret" else {s.project for s in behind if s.project}
    ranked = ranked_stances(judgment, kin)
    return {
        "verdict": judgment.verdict,
        "option": option,
        "topic": topic,
        "findings": [finding(view, kind, stance, kin) for kind, stance in ranked[:MOST_FINDINGS]],
        "omitted": max(len(ranked) - MOST_FINDINGS, 0),
        "projects": sorted(map(project_name, projects)),
        "near_topics": near_topics(view, topic, option) if topic else [],
        "compared_with_all": kin.with_all,
        "unread_lines": view.graph.skipped_lines(),
        "unread_files": sorted(view.unread_files),
        "_behind": len({stance.uid for stance in behind}),
    }


def ranked_stances(judgment: Judgment, kin: Kinship) -> list[tuple[Verdict, Stance]]:
    """One stance for each record: the verdict's own first, and within a kind the nearest, then the newest."""
    ranked: dict[str, tuple[Verdict, Stance]] = {}
    for kind, stances in judgment.findings.items():
        others = kin.nearest_first({stance.project for stance in stances}.difference(kin.depths))
        distance = {project: 100 + at for at, project in enumerate(others)} | kin.depths | {"": -1}
        newest = sorted(stances, key=lambda stance: stance.stamp, reverse=True)
        # `related` lists the option's own records before the topic's, and that order is kept.
        for stance in stances if kind == "related" else sorted(newest, key=lambda stance: distance[stance.project]):
            ranked.setdefault(stance.uid, (kind, stance))
    return list(ranked.values())


def finding(view: View, kind: Verdict, stance: Stance, kin: Kinship) -> Finding:
    """One record behind a verdict, with its reason."""
    found: Finding = {
        "kind": kind,
        "project": None,
        "id": id_of(stance.uid),
        "title": "",
        "reason": None,
        "uid": stance.uid,
        "topic": stance.topic or None,
        "option": stance.option or None,
        "role": stance.role,
        "standing": stance.standing,
        "where": "everywhere",
        "matched_tags": [],
        "instead": [],
        "source": None,
    }
    if stance.standing == "regret":
        _describe_regret(view, stance, found)
    else:
        _describe_decision(view, stance, kin, found)
    return found


def _describe_regret(view: View, stance: Stance, found: Finding) -> None:
    regrets = view.regrets()
    regret = next(regret for regret in regrets if regret["uid"] == stance.uid)
    regretted_since = set()
    for later in regrets:
        if later["stamp"] > regret["stamp"]:
            for position in positions(later, "regrets"):
                if names.closeness(position.topic_key, stance.topic_key):
                    regretted_since.add(position.option_key)
    found["title"] = f"Regret of {some(regret['chose'])} for {some(regret['topics'])}"
    found["reason"] = regret["rationale"]
    for position in positions(regret, "prefers"):
        if position.option_key not in regretted_since and position.option not in found["instead"]:
            found["instead"].append(position.option)


def _describe_decision(view: View, stance: Stance, kin: Kinship, found: Finding) -> None:
    decision = view.listed_decision(stance.uid)
    found["project"] = project_name(stance.project)
    found["title"] = decision["title"]
    found["reason"] = _reason(view, decision, stance)
    found["where"] = kin.where(stance.project)
    if stance.project not in kin.depths:
        found["matched_tags"] = kin.matched_tags({stance.project})
    if stance.role == "rejected":
        found["instead"] = decision["chose"]
    if stance.uid in view.shared:
        found["source"] = decision["source"]


def _reason(view: View, decision: Decision, stance: Stance) -> str | None:
    """The most particular reason that a decision gives for its stance."""
    if stance.standing == "departure" and stance.role == "chose":
        return decision["despite"]
    for alternative in decision["alternatives"]:
        is_the_option = view.vocabulary.key("option", alternative["name"], stance.topic_key) == stance.option_key
        if is_the_option and alternative.get("reason"):
            return alternative["reason"]
    if stance.standing == "rejected" and decision["because"]:
        return decision["because"]
    return decision["rationale"] or None


def near_topics(view: View, topic: str, option: str) -> list[str]:
    """Where a topic is new: the topics that already name the option, and those that look like it."""
    key = view.vocabulary.key("topic", topic)
    if queries.node(view.graph, "Topic", key):
        return []
    in_use = queries.names_in_use(view.graph, "Topic")
    for decision in view.shared.values():
        in_use |= {position.topic_key: position.topic for position in positions(decision) if position.topic_key}
    if any(names.closeness(key, other) for other in in_use):
        return []
    option_key = view.vocabulary.key("option", option)
    naming = [
        s.topic for s in view.stances("option", option_key) if s.topic and names.closeness(s.option_key, option_key)
    ]
    return list(dict.fromkeys([*sorted(set(naming))[:3], *likeness.near(topic, in_use)]))[:5]


def finding_lines(found: Finding) -> list[str]:
    reason = f"    {quote(found['reason'])}" if found["reason"] else "    (no reason was recorded)"
    if found["standing"] == "regret":
        return [f"  {line(found['title'], 140)}  [{found['id']}]", reason]
    if found["standing"] == "rejected":
        said = "turned down" if found["role"] == "chose" else "a proposal, itself turned down, set aside"
    else:
        said = _VERBS.get(found["role"], "")
    stance = " ".join(
        filter(None, [said, line(found["option"], 60), found["topic"] and f"for {line(found['topic'], 60)}"])
    )
    where = (
        {"here": "here", "inherited": f"inherited from {found['project']}"}.get(found["where"])
        or found["project"]
        or ""
    )
    notes = [where + (f" via {some(found['matched_tags'])}" if found["matched_tags"] else "")]
    if found["standing"] not in ("accepted", "rejected"):
        notes.append("an exception" if found["standing"] == "departure" else found["standing"])
    if found["source"]:
        notes.append(f"from {line(found['source'], 120)}")
    return [f"  {line(found['title'], 140)}  ({stance})  [{'; '.join([*notes, line(found['id'], 60)])}]", reason]


def evidence(advice: Advice) -> list[str]:
    """The verdict's opening line and the records behind it."""
    own = [found for found in advice["findings"] if found["kind"] == advice["verdict"]][:MOST_SHOWN]
    rows = [_headline(advice, own)]
    for at, found in enumerate(own):
        title, reason = finding_lines(found)
        rows += [title] if at and found["reason"] and found["reason"] == own[at - 1]["reason"] else [title, reason]
    if (more := advice["_behind"] - len(own)) > 0:
        rows.append(f"  and {more} more")
    # A warning must not hide that the option is in use, nor an exception what it departs from.
    for found in advice["findings"]:
        in_use = found["kind"] == "consistent" and found["where"] == "here" and advice["verdict"] in WARNINGS
        if in_use or (advice["verdict"] == "acknowledged" and found["kind"] in WARNINGS):
            return [*rows, "but this project chose it:" if in_use else "it departs from:", *finding_lines(found)]
    return rows


def _headline(advice: Advice, own: list[Finding]) -> str:
    option, count = line(advice["option"], 80), len(advice["projects"])
    subject = f"{option} for {line(advice['topic'], 80)}" if advice["topic"] else option
    near = own and own[0]["where"] in ("here", "inherited") and count == 1
    where = "this project" if near else f"{count} project(s)"
    if advice["verdict"] == "regret":
        if not count:
            return f"REGRET: you ruled out {subject}"
        return f"REGRET: you chose this in {count} project(s) ({some(advice['projects'])}) and regret it"
    if advice["verdict"] == "divergence":
        return f"DIVERGENCE: {where} settled {line(advice['topic'], 80)} on {line(own[0]['option'], 80)}, not {option}"
    return {
        "acknowledged": f"ACKNOWLEDGED: {subject} is a recorded exception here",
        "conflict": f"CONFLICT: {subject} was rejected in {where}",
        "consistent": f"CONSISTENT: {subject} " + (f"was chosen in {where}" if count else "is what you now prefer"),
        "related": f"RELATED: nothing near settles {subject}, but this is on record",
        "clear": f"CLEAR: nothing is on record about {subject}",
    }[advice["verdict"]]


def preferred(advice: Advice) -> list[str]:
    instead: list[str] = next(
        (found["instead"] for found in advice["findings"] if found["kind"] == "regret" and found["instead"]), []
    )
    return [f"you now prefer: {some(instead)}"] if instead and advice["verdict"] == "regret" else []


def render(advice: Advice) -> str:
    rows = evidence(advice)
    if advice["near_topics"]:
        rows.append(f"that topic is new; near ones in use: {some(advice['near_topics'])}")
    if advice["compared_with_all"]:
        rows.append("this project has no tags, so it was compared with all projects; set some with `tag --add A,B`")
    if advice["unread_lines"]:
        rows.append(f"{advice['unread_lines']} journal line(s) could not be read and may bear on this; see `doctor`")
    if advice["unread_files"]:
        rows.append(f"{some(advice['unread_files'], 3)} could not be read and may bear on this; see `doctor`")
    return "\n".join([*rows, f"next: {_next_step(advice)}", *preferred(advice)])


def _next_step(advice: Advice) -> str:
    verdict = advice["verdict"]
    if verdict in WARNINGS:
        first = advice["findings"][0]
        topic = shell_word(advice["topic"] or first["topic"] or "TOPIC")
        exception = f"`diverge --topic {topic} --chose {shell_word(advice['option'])} --because REASON`"
        step = f"tell the user, and say whether that reason holds here. If they go ahead: {exception}"
        return step + (f", or `record … --supersedes {shell_word(first['id'])}`" if first["where"] == "here" else "")
    if advice["near_topics"]:
        return "check those topics before you rely on this, and file the decision under one if it fits"
    if verdict == "acknowledged":
        return "go ahead; do not raise it again"
    if verdict == "consistent" and any(found["where"] in ("here", "inherited") for found in advice["findings"]):
        return "go ahead; it is settled"
    return "once the user settles it, `record` the decision with their reason"
