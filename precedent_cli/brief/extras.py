"""The sections of a brief that bind nobody: drafts, priors, and the lines that stand for what is not shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.brief.layout import Entry, Section, fixed_entry
from precedent_cli.brief.sections import headline_entry
from precedent_cli.core.text import label, line, quote, shell_word, some
from precedent_cli.identity import remotes
from precedent_cli.priors import folder

if TYPE_CHECKING:
    from precedent_cli.core.headlines import Headline
    from precedent_cli.priors.entries import Page
    from precedent_cli.project.view import View


_MOST_COLD_TOPICS = 8


def waiting(view: View, headlines: list[Headline]) -> list[Headline]:
    """The drafts that wait for the user's review. A proposal in a shared file is the team's to settle."""
    found = []
    for headline in headlines:
        if headline.standing == "proposed" and headline.uid not in view.shared and headline.uid not in view.absent:
            found.append(headline)
    return found


def drafts_notice(count: int) -> str:
    waits = "1 draft waits" if count == 1 else f"{count} drafts wait"
    return f"{waits} for the user to accept or reject: mention it once; `review` lists them"


def drafts(view: View, headlines: list[Headline], *, with_notice: bool) -> list[Section]:
    """How many wait or, for a user who wants no prompts, the drafts themselves."""
    found = waiting(view, headlines)
    if view.setting("show_drafts"):
        entries = (headline_entry(view, [headline], "  (unconfirmed)") for headline in found)
        heading = f"drafts, unconfirmed and not binding ({len(found)})"
        return [Section("drafts", heading, len(found), entries, rank=4, share=0.2)]
    if found and with_notice:
        return _one_line("inbox", drafts_notice(len(found)), {"waiting": len(found)})
    return []


def decayed(view: View, cold: list[Headline]) -> list[Section]:
    """One line that stands for the decisions that nobody has read lately."""
    if not cold:
        return []
    topics = []
    for headline in cold[:_MOST_COLD_TOPICS]:
        if decision := view.decision(headline.uid):
            topic = (decision["topics"] or [decision["title"]])[0]
            if topic not in topics:
                topics.append(topic)
    about = some(topics, _MOST_COLD_TOPICS)
    if len(cold) > _MOST_COLD_TOPICS:
        about += ", …"
    row = f"{len(cold)} more in force, not read lately ({about}); see `list`"
    return _one_line("decayed", row, {"count": len(cold), "topics": topics})


def unread_files(view: View) -> list[Section]:
    """One line on the files that cannot be read, whose records would otherwise seem not to exist."""
    if not view.unread_files:
        return []
    file, reason = min(view.unread_files.items())
    row = f"files of decisions left out: {len(view.unread_files)}, such as {label(file, 100)} ({line(reason, 80)})"
    return _one_line("unread_files", row, {"count": len(view.unread_files), "file": file, "reason": reason})


def absent(view: View) -> list[Section]:
    """One line on the decisions that were made on another branch, which would otherwise look lost."""
    count = sum(decision["status"] == "proposed" for decision in view.absent.values())
    if not count:
        return []
    row = f"not in force: {count} decision(s) with no file in this checkout; see `list --status proposed`"
    return _one_line("absent", row, {"count": count})


def changed_remote(view: View) -> list[Section]:
    """One line for a repository that seems to have moved, where it would otherwise look as if nothing was decided."""
    is_known = any(member.known for member in view.lineage)
    earlier = remotes.likely_earlier_key(view.graph, view.vocabulary, view.workspace.place, is_known=is_known)
    if not earlier or earlier in view.depths:
        return []
    if view.gate.hides(earlier):
        ask = "this repository may have had another remote or folder; ask the user"
        row = f"{ask}, who can bring its decisions with `merge-project --from OLD_REMOTE --into .`"
        return _one_line("changed_remote", row, {"earlier": None})
    merge = f"merge-project --from {shell_word(earlier)} --into {shell_word(view.workspace.place.root or '.')}"
    row = f"if this is {quote(earlier, 200)} under a new remote, ask the user, then bring its decisions: `{merge}`"
    return _one_line("changed_remote", row, {"earlier": earlier})


def _one_line(name: str, row: str, data: object) -> list[Section]:
    return [Section(name, "", 1, [fixed_entry(row, data)], rank=1)]


def priors(view: View) -> list[Section]:
    def entry(page: Page) -> Entry:
        row = label(page.topic, 60)
        if page.summary:
            row += f": {quote(page.summary, 120)}"
        return fixed_entry(row, {"topic": page.topic, "summary": page.summary})

    where = folder.locate(view.workspace.folder, view.workspace.place.root)
    found = [page for page in folder.pages(where)[0].values() if page.entries]
    heading = "priors: agents' notes, not decisions (`prior show TOPIC`)"
    return [Section("priors", heading, len(found), map(entry, found), rank=4, share=0.15)]
