"""`prior`: the agent's own lessons about a project."""

import argparse
from collections.abc import Callable
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import line, quote
from precedent_cli.hosts.claude import ClaudeSettings
from precedent_cli.priors import editing, markdown, sharing
from precedent_cli.priors.folder import locate, pages
from precedent_cli.project.context import Context
from precedent_cli.setup import skill_links

HELP = "Keep facts that the agent learned and the code does not show"
EXAMPLE = 'precedent prior add --topic staging --title "Wiped nightly" --text "Seed it again each morning."'

SKILL = "precedent-learn"


class Flags(parsing.CommonFlags):
    action: str
    name: str | None
    topic: str | None
    titles: list[str]
    into: str | None
    text: str | None
    section: str | None
    summary: str | None
    new_title: str | None
    shared: bool
    user_wide: bool


class Printed(TypedDict):
    """What every action's result holds."""

    _text: str


class Changed(editing.PriorJson, Printed):
    """The prior that was added, edited or removed."""


class Summarised(Printed):
    topic: str
    summary: str


class SkillInstalled(Printed):
    skill: str


class WithSkipped(Printed):
    skipped: list[SkippedFile]


class Listed(WithSkipped):
    priors: list[editing.PriorJson]


class Topic(TypedDict):
    topic: str
    summary: str
    entries: int


class Status(WithSkipped):
    folder: str
    shared: bool
    entries: int
    topics: list[Topic]
    too_long: list[editing.PriorJson]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", type=str.lower, choices=ACTIONS, help="what to do")
    parser.add_argument("name", nargs="?", type=_heading, metavar="NAME", help="a topic or title, in place of its flag")
    parser.add_argument("--topic", type=_heading, help="the area, which names the file")
    about = "the fact in one line; split: repeat it for each entry that moves"
    parser.add_argument(
        "--title", dest="titles", type=_heading, action="append", default=[], metavar="TITLE", help=about
    )
    parser.add_argument("--into", type=_heading, metavar="TOPIC", help="merge, split: the topic that takes the entries")
    parser.add_argument("--text", type=parsing.text, help="add, edit: the fact, in at most five lines")
    parser.add_argument("--section", type=_heading, help="add: a heading to file it under")
    parser.add_argument("--summary", type=_heading, help="add, edit, merge, split: the topic's line in the brief")
    parser.add_argument("--new-title", type=_heading, metavar="TITLE", help="edit: rename the entry")
    parser.add_argument("--shared", action="store_true", help="init: let git track the priors")
    parser.add_argument("--global", dest="user_wide", action="store_true", help="init: install the skill for the user")


def _heading(value: str) -> str:
    most = markdown.MOST_TITLE_CHARACTERS
    if len(value) > most:
        raise argparse.ArgumentTypeError(f"it is past the limit of {most} characters")
    return parsing.text(line(parsing.unicode_text(value), most))


def run(context: Context, args: Flags) -> Printed:
    if (args.shared or args.user_wide) and args.action != "init":
        raise UsageError("--shared and --global belong to `prior init`")
    if args.into and args.action not in ("merge", "split"):
        raise UsageError("--into belongs to `prior merge` and `prior split`")
    return ACTIONS[args.action](locate(context.folder, context.place.root), args)


def _needed(args: Flags, flag: str, value: str | None) -> str:
    if not value:
        raise UsageError(f"`prior {args.action}` needs {flag}", fix="see `precedent prior --help`")
    return value


def _title(args: Flags) -> str | None:
    return args.titles[-1] if args.titles else None


def _add(folder: str, args: Flags) -> Changed:
    if not (args.topic and args.titles and args.text):
        given = {"--topic": args.topic, "--title": args.titles, "--text": args.text}
        missing = " and ".join(flag for flag, value in given.items() if not value)
        raise UsageError(f"`prior add` needs {missing}", fix="see `precedent prior --help`")
    body = markdown.checked_body(args.text)
    added = editing.add(folder, args.topic, args.titles[-1], body, args.section, args.summary)
    outcome = "Learned" if added["changed"] else "Already known"
    return {**added, "_text": f"{outcome}: {_line(added)}"}


def _edit(folder: str, args: Flags) -> Changed | Summarised:
    title = _title(args) or args.name
    if not (args.text or args.new_title or args.summary):
        raise UsageError("there is nothing to edit", fix="pass --text, --new-title or --summary")
    names_an_entry = args.text or args.new_title or title
    if args.summary and not names_an_entry:
        topic = _needed(args, "--topic", args.topic)
        editing.summarise(folder, topic, args.summary)
        return Summarised(topic=topic, summary=args.summary, _text=f"Summarised {topic}.")
    body = args.text and markdown.checked_body(args.text)
    edited = editing.edit(folder, args.topic, _needed(args, "--title", title), args.new_title, body, args.summary)
    changed: Changed = {**edited, "_text": f"Edited: {_line(edited)}"}
    return changed


def _remove(folder: str, args: Flags) -> Changed:
    removed = editing.remove(folder, args.topic, _needed(args, "--title", _title(args) or args.name))
    return {**removed, "_text": f"Removed: {_line(removed)}"}


def _merge(folder: str, args: Flags) -> Listed:
    if args.titles:
        raise UsageError("`prior merge` moves a whole topic", fix="`prior split` moves single entries")
    return _move(folder, args)


def _split(folder: str, args: Flags) -> Listed:
    _needed(args, "--title", _title(args))
    return _move(folder, args)


def _move(folder: str, args: Flags) -> Listed:
    topic = _needed(args, "--topic", args.topic or args.name)
    into = _needed(args, "--into", args.into)
    moved = editing.move(folder, topic, args.titles, into, args.summary)
    rows = [f"Moved {len(moved)} prior(s) from {topic} to {into}:", *(f"  {line(each['title'])}" for each in moved)]
    return {"priors": moved, **_printed(rows, [])}


def _list(folder: str, args: Flags) -> Listed:
    found, skipped = pages(folder)
    priors = [prior.json() for prior in editing.select(found, args.topic or args.name)]
    rows = [*map(_line, priors)] or ["no priors; `prior add` keeps one"]
    return {"priors": priors, **_printed(rows, skipped)}


def _show(folder: str, args: Flags) -> Listed:
    found, skipped = pages(folder)
    chosen = editing.select(found, args.topic or args.name, _title(args))
    if args.name and not chosen:
        chosen = editing.select(found, args.topic, args.name)
    if not chosen:
        raise UserError("no prior has that topic or title", fix="`prior list` shows them")
    priors = [prior.json() for prior in chosen]
    rows = []
    for prior in priors:
        learned = f"  (learned {line(prior['learned'], 30)})" if prior["learned"] else ""
        rows.append(_line(prior) + learned)
        rows += [f"  | {row}" for row in prior["text"].splitlines()]
    return {"priors": priors, **_printed(rows, skipped)}


def _status(folder: str, args: Flags) -> Status:
    found, skipped = pages(folder)
    priors = editing.select(found)
    rule = sharing.ignored_by(folder)
    shared = sharing.is_shared(folder)
    if shared:
        git = "not ignored by git"
    elif rule:
        git = "ignored by git"
    else:
        git = "not in git"
    rows = [f"priors: {len(priors)}, in {folder} ({git})"]
    topics: list[Topic] = []
    for page in found.values():
        if page.entries:
            topics.append({"topic": page.topic, "summary": page.summary, "entries": len(page.entries)})
            rows.append(f"  {line(page.topic, 60)} ({len(page.entries)}): {quote(page.summary)}")
    too_long = []
    for prior in priors:
        if prior.entry.text.count("\n") >= markdown.MOST_LINES:
            too_long.append(prior.json())
            rows.append(f"longer than five lines: {_line(too_long[-1])}")
    if args.shared and rule:
        rows.append(f"git still ignores them, by the rule {quote(rule)}; change it to share them")
    return {
        "folder": folder,
        "shared": shared,
        "entries": len(priors),
        "topics": topics,
        "too_long": too_long,
        **_printed(rows, skipped),
    }


def _init(folder: str, args: Flags) -> Status | SkillInstalled:
    if args.user_wide and args.shared:
        raise UsageError("--shared is for a project and --global for the user", fix="run `prior init` once for each")
    if args.user_wide:
        return _install_skill()
    if args.shared:
        sharing.share(folder)
    else:
        sharing.prepare(folder)
    return _status(folder, args)


def _install_skill() -> SkillInstalled:
    skills = ClaudeSettings().skills_folder
    # The skill finds the CLI in the precedent skill's folder.
    wanted = [skill for skill in skill_links.shipped() if skill.name in (SKILL, "precedent")]
    if not wanted:
        raise UserError("this copy ships no skills to link", fix="run it from a clone, a plugin or a wheel")
    if skills / SKILL in skill_links.taken(skills):
        raise UserError(f"{skills / SKILL} belongs to something else", fix="move it away")
    linked = {link.name for link in skill_links.ours(skills)}
    kept = [skill for skill in skill_links.shipped() if skill in wanted or skill.name in linked]
    skill_links.keep_only(skills, kept)
    return {"skill": str(skills / SKILL), "_text": f"The {SKILL} skill is installed for every project, in {skills}."}


def _line(prior: editing.PriorJson) -> str:
    return f"{line(prior['topic'], 60)}: {line(prior['title'])}"


def _printed(rows: list[str], skipped: list[tuple[str, str]]) -> WithSkipped:
    rows = [*rows, *(f"skipped {line(path, 500)}: {reason}" for path, reason in skipped)]
    return {"skipped": [{"file": path, "reason": reason} for path, reason in skipped], "_text": "\n".join(rows)}


ACTIONS: dict[str, Callable[[str, Flags], Printed]] = {
    "add": _add,
    "list": _list,
    "show": _show,
    "edit": _edit,
    "remove": _remove,
    "merge": _merge,
    "split": _split,
    "status": _status,
    "init": _init,
}


def render(result: Printed) -> str:
    return result["_text"]
