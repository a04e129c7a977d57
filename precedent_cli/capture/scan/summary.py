"""A scan's result as text: what was found, what the repositories share, and the next command."""

import os

from precedent_cli.capture import drafts
from precedent_cli.capture.scan.results import Scanned, ScannedProject
from precedent_cli.core.text import line, quote, shell_word, some

_DRAFTS_SHOWN_OF_EACH = 2  # where there are several repositories
_MOST_HABITS = 30
_MOST_DISAGREEMENTS = 6
_MOST_OWNERS = 12
_WIDEST_NAME = 32


def findings(scanned: Scanned, *, is_guided: bool = False) -> str:
    """Everything but the outcome. A guided scan asks about the owners later."""
    rows = [f"== {_count(scanned['repositories'], 'repository', 'repositories')} in {line(scanned['folder'])} =="]
    width = min(max((len(project["name"]) for project in scanned["projects"]), default=0), _WIDEST_NAME)
    for project in scanned["projects"]:
        rows.append(f"{line(project['name'], 80):<{width}}  {_facts(project)}")
        shown = project["drafts"]
        if scanned["repositories"] != 1:
            shown = shown[:_DRAFTS_SHOWN_OF_EACH]
        for draft in shown:
            rows.append(f"    {quote(draft['title'], 70)}  {_evidence(draft)}")
    if scanned["skipped"]:
        names = [os.path.basename(path) for path in scanned["skipped"]]
        rows.append(f"skipped: {some(names, 20)}. Scanning one by its own folder takes it back in.")
    sections = [
        rows,
        _problems(scanned),
        _habits(scanned),
        _disagreements(scanned),
        [] if is_guided else _owners(scanned),
    ]
    return "\n\n".join("\n".join(section) for section in sections if section)


def news(scanned: Scanned) -> str:
    """Such as "tags for 3 projects, 12 ADRs and 1 draft". Empty where the store has it all."""
    projects = scanned["projects"]
    told = []
    if tagged := sum(project["tags_are_new"] for project in projects):
        told.append(f"tags for {_count(tagged, 'project')}")
    if used := sum(project["uses_are_new"] for project in projects):
        told.append(f"the tools of {_count(used, 'project')}")
    if records := sum(project["new_records"] for project in projects):
        told.append(_count(records, "ADR"))
    if new_drafts := sum(project["new_drafts"] for project in projects):
        told.append(_count(new_drafts, "draft"))
    return " and ".join(filter(None, [", ".join(told[:-1]), *told[-1:]]))


def folders_to_read(scanned: Scanned) -> list[str]:
    """Those that are worth a model's time. A stranger's repository lends nothing, unless it is all that was scanned."""
    strangers = {owner["name"] for owner in scanned["owners"] if owner["kind"] == "other"}
    own = [project for project in scanned["projects"] if project["owner"] not in strangers]
    return [project["path"] for project in own or scanned["projects"]]


def not_to_read(scanned: Scanned) -> list[str]:
    read = folders_to_read(scanned)
    names = [project["name"] for project in scanned["projects"] if project["path"] not in read]
    return [f"{some(names)}: their owner is `other`"] if names else []


def outcome(scanned: Scanned, flags: list[str], *, has_more_drafts: bool = False) -> str:
    """What was stored, and the next command. `flags` are those that a second run must repeat."""
    new = news(scanned)
    if not scanned["applied"] and (new or flags):
        command = " ".join(map(shell_word, ["precedent", "scan", scanned["folder"], *flags, "--apply"]))
        return (
            f"Nothing was stored.\nnext: `{command}` stores {new or 'those choices'}\n"
            "      `--skip NAME` leaves a repository out, and `--confidential NAME` keeps its decisions to itself"
        )
    rows = [f"Stored {new}." if new else "Nothing is new."] if new or not has_more_drafts else []
    with_drafts = [project for project in scanned["projects"] if project["new_drafts"]]
    if has_more_drafts or any(not project["confidential"] for project in with_drafts):
        rows.append("next: `precedent review --everywhere` goes through the drafts. None counts until you accept it.")
    for project in with_drafts:
        if project["confidential"]:
            rows.append(f"next: `precedent review --project {shell_word(project['path'])}`, as it is confidential")
    if not with_drafts and not has_more_drafts:
        rows.append("next: `precedent brief`, in any of them, shows what an agent is told there")
    return "\n".join(rows)


def _facts(project: ScannedProject) -> str:
    counts = []
    if project["records"]:
        records = _count(project["records"], "ADR")
        if project["new_records"] != project["records"]:
            records += f" ({project['new_records']} new)"
        counts.append(records)
    if project["new_drafts"]:
        counts.append(_count(project["new_drafts"], "draft"))
    if project["clones"]:
        counts.append(f"{1 + len(project['clones'])} checkouts")
    if project["confidential"]:
        counts.append("confidential")
    return f"[{some(project['tags'], 8) or 'no tags'}]  {', '.join(counts)}".rstrip()


def _evidence(draft: drafts.DraftJson) -> str:
    return f"from {quote(draft['quote'], 70)}  ({drafts.short_source(draft)})"


def _problems(scanned: Scanned) -> list[str]:
    rows = []
    for problem in scanned["problems"]:
        rows.append(f"  {line(problem['name'], 80)}: {line(problem['reason'], 300)}")
    for project in scanned["projects"]:
        if project["warnings"]:
            first, *others = project["warnings"]
            more = f" (+{len(others)} more; --json lists them)" if others else ""
            rows.append(f"  {line(project['name'], 80)}: {line(first)}{more}")
    return ["== not read in full ==", *rows] if rows else []


def _habits(scanned: Scanned) -> list[str]:
    """Each group has its share of the list. An option with several jobs comes once."""
    by_group: dict[str, dict[str, list[str]]] = {}
    for habit in scanned["habits"]:
        fact = f"{len(habit['projects'])} of {habit['out_of']} use {habit['option']}"
        by_group.setdefault(habit["group"], {}).setdefault(fact, []).append(habit["topic"])
    rows = []
    for group, facts in by_group.items():
        for fact, topics in list(facts.items())[: _MOST_HABITS // len(by_group)]:
            rows.append(f"  {group}: {fact} ({', '.join(topics)})")
    return ["== habits ==", *rows] if rows else []


def _owners(scanned: Scanned) -> list[str]:
    """What the owners' projects lend, where that is less than all."""
    rows = []
    unmarked = [owner for owner in scanned["owners"] if owner["kind"] != "mine"]
    if work := [owner["name"] for owner in unmarked if owner["kind"] == "work"]:
        rows.append(f"  work: {some(work, _MOST_OWNERS)}. Other owners' projects hear their choices, but no reason.")
    if strangers := [owner for owner in unmarked if owner["kind"] == "other"]:
        cause = "You have no commit there, so they" if all(owner["is_new"] for owner in strangers) else "They"
        listed = some([owner["name"] for owner in strangers], _MOST_OWNERS)
        rows.append(f"  other: {listed}. {cause} lend nothing to other owners' projects, not even habits.")
    if not rows:
        return []
    name = shell_word(unmarked[0]["name"]) if len(unmarked) == 1 else "NAME"
    return ["== owners ==", *rows, f"  `precedent owner {name} mine` marks your own account, which lends everything."]


def _disagreements(scanned: Scanned) -> list[str]:
    rows = []
    for found in scanned["disagreements"][:_MOST_DISAGREEMENTS]:
        sides = [f"{side['option']} ({some(side['projects'], 3)})" for side in found["sides"][:4]]
        rows.append(f"  {found['group']}, {found['topic']}: {'; '.join(sides)}")
    return ["== where they differ ==", *rows] if rows else []


def _count(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"
