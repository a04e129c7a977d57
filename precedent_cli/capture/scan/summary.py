"""A scan's result as text: what was found, what the repositories share, and the next command."""

import os

from precedent_cli.capture import drafts
from precedent_cli.capture.scan.results import Habit, Scanned, ScannedProject
from precedent_cli.core.text import line, quote, shell_word, some

_DRAFTS_SHOWN_OF_EACH = 3  # where there are several repositories
_MOST_HABITS = 12
_MOST_DISAGREEMENTS = 6
_WIDEST_NAME = 32


def findings(scanned: Scanned) -> str:
    """Everything but the outcome."""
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
    sections = [rows, _problems(scanned), _habits(scanned), _disagreements(scanned)]
    return "\n\n".join("\n".join(section) for section in sections if section)


def news(scanned: Scanned) -> str:
    """Such as "tags for 3 projects, 12 ADRs and 1 draft". Empty where the store has it all."""
    projects = scanned["projects"]
    told = []
    if tagged := sum(project["tags_are_new"] for project in projects):
        told.append(f"tags for {_count(tagged, 'project')}")
    if records := sum(project["new_records"] for project in projects):
        told.append(_count(records, "ADR"))
    if new_drafts := sum(project["new_drafts"] for project in projects):
        told.append(_count(new_drafts, "draft"))
    return " and ".join(filter(None, [", ".join(told[:-1]), *told[-1:]]))


def outcome(scanned: Scanned, flags: list[str]) -> str:
    """What was stored, and the next command. `flags` are those that a second run must repeat."""
    new = news(scanned)
    if not scanned["applied"] and (new or flags):
        command = " ".join(map(shell_word, ["precedent", "scan", scanned["folder"], *flags, "--apply"]))
        return (
            f"Nothing was stored.\nnext: `{command}` stores {new or 'those choices'}\n"
            "      `--skip NAME` leaves a repository out, and `--confidential NAME` keeps its decisions to itself"
        )
    rows = [f"Stored {new}." if new else "Nothing is new."]
    with_drafts = [project for project in scanned["projects"] if project["new_drafts"]]
    if any(not project["confidential"] for project in with_drafts):
        rows.append("next: `precedent review --everywhere` goes through the drafts. None counts until you accept it.")
    for project in with_drafts:
        if project["confidential"]:
            rows.append(f"next: `precedent review --project {shell_word(project['path'])}`, as it is confidential")
    if not with_drafts:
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
    """The groups take turns, so that one language does not fill the list."""
    by_group: dict[str, list[Habit]] = {}
    for habit in scanned["habits"]:
        by_group.setdefault(habit["group"], []).append(habit)
    in_turns = sorted(scanned["habits"], key=lambda habit: by_group[habit["group"]].index(habit))
    rows = []
    for habit in sorted(in_turns[:_MOST_HABITS], key=lambda habit: list(by_group).index(habit["group"])):
        share = f"{len(habit['projects'])} of {habit['out_of']} {habit['group']}"
        rows.append(f"  {share} use {habit['option']} ({habit['topic']})")
    return ["== your habits ==", *rows] if rows else []


def _disagreements(scanned: Scanned) -> list[str]:
    rows = []
    for found in scanned["disagreements"][:_MOST_DISAGREEMENTS]:
        sides = [f"{side['option']} ({some(side['projects'], 3)})" for side in found["sides"][:4]]
        rows.append(f"  {found['topic']} in {found['group']}: {'; '.join(sides)}")
    return ["== where they differ ==", *rows] if rows else []


def _count(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"
