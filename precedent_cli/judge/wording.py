"""A verdict as the text that an agent reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core.headlines import WHOLE_RULE_CHARACTERS
from precedent_cli.core.model import Role
from precedent_cli.core.present import title_text
from precedent_cli.core.text import label, line, quote, shell_word, some
from precedent_cli.judge.verdicts import WARNINGS

if TYPE_CHECKING:
    from precedent_cli.judge.results import Advice, Finding


MOST_SHOWN = 3
MOST_SENTENCE_CHARACTERS = 400

_VERBS: dict[Role, str] = {
    "chose": "chose",
    "rejected": "rejected",
    "considered": "found viable",
    "prefers": "prefers",
    "forbids": "forbids",
}


def render(advice: Advice) -> str:
    rows = evidence(advice)
    if advice["habits"]:
        from precedent_cli.judge.usual import sentence

        rows += [f"  a habit, with no reason recorded: {sentence(habit)}" for habit in advice["habits"][:MOST_SHOWN]]
    if advice["near_topics"]:
        rows.append(f"that topic is new; near ones in use: {some(advice['near_topics'])}")
    if advice["compared_with_all"]:
        rows.append("this project has no tags, so it was compared with all projects; set some with `tag --add A,B`")
    if advice["unread_lines"]:
        rows.append(f"{advice['unread_lines']} journal line(s) could not be read and may bear on this; see `doctor`")
    if advice["unread_files"]:
        rows.append(f"{some(advice['unread_files'], 3)} could not be read and may bear on this; see `doctor`")
    return "\n".join([*rows, f"next: {_next_step(advice)}", *preferred(advice)])


def evidence(advice: Advice) -> list[str]:
    """The verdict's opening line and the records behind it."""
    behind = [found for found in advice["findings"] if found["kind"] == advice["verdict"]]
    if advice["option"]:
        behind = _one_for_each_rule(behind)[:MOST_SHOWN]
    rows = [_headline(advice, behind)]
    last_details: list[str] = []
    for found in behind:
        title, *details = finding_lines(found)
        rows += [title] if found["reason"] and details == last_details else [title, *details]
        last_details = details
    if (more := advice["behind"] - len(behind)) > 0:
        rows.append(f"  and {more} more")
    return rows + _other_side(advice)


def _one_for_each_rule(findings: list[Finding]) -> list[Finding]:
    """A rule that many projects have in the same words must not crowd out the others."""
    firsts: dict[tuple[str, str | None], Finding] = {}
    for found in findings:
        firsts.setdefault((found["rule"] or found["uid"], found["reason"]), found)
    return list(firsts.values())


def preferred(advice: Advice) -> list[str]:
    """What a regret recommends, as a line of its own."""
    if advice["verdict"] == "regret":
        for found in advice["findings"]:
            if found["kind"] == "regret" and found["instead"]:
                return [f"you now prefer: {some(found['instead'])}"]
    return []


def finding_lines(found: Finding) -> list[str]:
    """A line that names the record, then its words."""
    title = title_text(found["title"], from_a_file=found["from_a_file"])
    if found["standing"] in ("regret", "principle"):
        reason = quote(found["reason"]) if found["reason"] else "(its reason is held back)"
        return [f"  {title}  [{label(found['id'], 100)}]", f"    {reason}"]
    rows = [f"  {title}  ({_stance(found)})  [{'; '.join(_notes(found))}]"]
    rule, sentence = found["rule"] or "", line(found["sentence"], 2 * MOST_SENTENCE_CHARACTERS)
    if sentence and sentence != line(found["title"]) and (found["inferred"] or sentence not in rule):
        how = "read from its text" if found["inferred"] else "it says"
        rows.append(f"    {how}: {quote(sentence, MOST_SENTENCE_CHARACTERS)}")
    if rule and rule != sentence:
        rows.append(f"    rule: {quote(rule, WHOLE_RULE_CHARACTERS + 2)}")
    reason = line(found["reason"], MOST_SENTENCE_CHARACTERS)
    is_worth_its_room = found["role"] != "mentions" or len(rows) == 1
    if reason and is_worth_its_room and reason[:60] not in rule and reason != sentence:
        rows.append(f"    {quote(reason)}")
    elif len(rows) == 1:
        rows.append(f"    ({'its reason is held back' if found['held_back'] else 'no reason was recorded'})")
    return rows


def _stance(found: Finding) -> str:
    """Such as `rejected sqlite for persistence`."""
    option, topic = label(found["option"], 60), label(found["topic"], 60)
    if found["role"] == "mentions":
        return "its words bear on this" if topic or found["sentence"] else "it names this or a rival"
    if found["role"] == "about":
        return f"about {topic}"
    option = option or "another option"
    verb = _VERBS.get(found["role"], "")
    if found["standing"] == "rejected" and found["role"] == "chose":
        verb = "turned down"
    elif found["standing"] == "rejected":
        verb = "a proposal, itself turned down, set aside"
    said = f"{verb} {option}"
    if found["kind"] == "related" and found["over"] and found["standing"] != "rejected":
        said += f" over {some(found['over'], 3)}"
    return f"{said} for {topic}" if topic else said


def _notes(found: Finding) -> list[str]:
    """Where the record is from, how far it counts, and its id."""
    origin = found["project"] or ""
    if found["where"] == "here":
        origin = "here"
    elif found["where"] == "inherited":
        origin = f"inherited from {origin}"
    elif found["matched_tags"]:
        origin += f" via {some(found['matched_tags'])}"
    notes = [origin]
    if found["absent"]:
        notes.append("not in force: it has no file in this checkout")
    elif found["standing"] == "departure":
        notes.append("an exception")
    elif found["standing"] not in ("accepted", "rejected"):
        notes.append(found["standing"])
    if found["topic_inferred"] and not found["inferred"]:
        notes.append("topic read from its text")
    if found["source"]:
        notes.append(f"from {label(found['source'], 120)}")
    return [*notes, label(found["id"], 100)]


def _other_side(advice: Advice) -> list[str]:
    """The lines on what speaks against the verdict.

    A warning must not hide that the option is in use, nor a go-ahead what speaks against it.
    """
    verdict = advice["verdict"]
    for found in advice["findings"]:
        if verdict in WARNINGS and found["kind"] == "consistent" and found["where"] == "here":
            return ["but this project chose it:", *finding_lines(found)]
        if verdict == "acknowledged" and found["kind"] in WARNINGS:
            return ["it is an exception to:", *finding_lines(found)]
        if verdict == "consistent" and found["kind"] == "conflict":
            return ["this rejection reopens nothing:", *finding_lines(found)]
    rows = []
    if verdict != "related":
        for found in advice["findings"][:MOST_SHOWN]:
            if found["kind"] == "related" and _is_own(found):
                rows += finding_lines(found)
    return ["this may bear on it too:", *rows] if rows else []


def _headline(advice: Advice, behind: list[Finding]) -> str:
    verdict, count = advice["verdict"], len(advice["projects"])
    option, topic = label(advice["option"], 80), label(advice["topic"], 80)
    if not option and (behind or advice["habits"]):
        return f"ON RECORD for {topic}:"
    if not option:
        return f"CLEAR: nothing is on record about {topic}"
    subject = f"{option} for {topic}" if topic else option
    is_own = count == 1 and behind and _is_own(behind[0])
    where = "this project" if is_own else f"{count} project(s)"
    if verdict == "regret" and count:
        return f"REGRET: you chose this in {count} project(s) ({some(advice['projects'])}) and regret it"
    if verdict == "divergence":
        chosen = label(behind[0]["option"], 80) or "another option"
        topic = topic or label(behind[0]["topic"], 80) or "this"
        if all(found["inferred"] for found in behind):
            return f"DIVERGENCE: by its text, {where} chose {chosen} for {topic}, not {option}"
        return f"DIVERGENCE: {where} settled {topic} on {chosen}, not {option}"
    if verdict == "conflict" and behind[0]["role"] == "forbids":
        return f"CONFLICT: {quote(behind[0]['option'], 80)} is forbidden"
    if verdict == "consistent" and not count:
        return f"CONSISTENT: {subject} is what you now prefer"
    return {
        "acknowledged": f"ACKNOWLEDGED: {subject} is a recorded exception here",
        "regret": f"REGRET: you ruled out {subject}",
        "conflict": f"CONFLICT: {subject} was rejected in {where}",
        "consistent": f"CONSISTENT: {subject} was chosen in {where}",
        "related": f"RELATED: nothing near settles {subject}, but this is on record",
        "clear": f"CLEAR: nothing is on record about {subject}",
    }[verdict]


def _is_own(found: Finding) -> bool:
    return found["where"] in ("here", "inherited")


def _next_step(advice: Advice) -> str:
    verdict = advice["verdict"]
    if verdict in WARNINGS:
        return _after_a_warning(advice)
    if not advice["option"] and advice["findings"]:
        return "add `--chose OPTION` for a verdict on the one that you have in mind"
    if any(found["sentence"] or found["rule"] for found in advice["findings"][:MOST_SHOWN]) and verdict == "related":
        return "judge whether these words settle it; `show ID` gives the whole record. If not, `record` the decision"
    if advice["near_topics"]:
        return "check those topics before you rely on this, and file the decision under one if it fits"
    if verdict == "acknowledged":
        return "go ahead; do not raise it again"
    own = [found for found in advice["findings"] if found["kind"] == "consistent" and _is_own(found)]
    if verdict == "consistent" and own:
        is_only_read = all(found["inferred"] for found in own)
        return (
            "that was read from its text; see that its words mean this" if is_only_read else "go ahead; it is settled"
        )
    return "once the user settles it, `record` the decision with their reason"


def _after_a_warning(advice: Advice) -> str:
    first = advice["findings"][0]
    topic = shell_word(advice["topic"] or first["topic"] or "TOPIC")
    exception = f"`diverge --topic {topic} --chose {shell_word(advice['option'] or '')} --because REASON`"
    step = f"tell the user, and say whether that reason holds here. If they go ahead: {exception}"
    if first["where"] == "here":
        step += f", or `record … --supersedes {shell_word(first['id'])}`"
    if advice["chosen_by_the_team"]:
        step += f". The team's files still choose it; `regret --share {shell_word(first['id'])}` would tell them"
    if first["inferred"] or first["topic_inferred"]:
        step += f". If the text was misread: `amend --id {shell_word(first['id'])} --topic … --chose …`"
    return step
