"""`prior`: the agent's own lessons about a project."""

import argparse
from collections.abc import Callable

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Result
from precedent_cli.core.text import line, quote
from precedent_cli.features.priors import editing, markdown, sharing
from precedent_cli.features.priors.folder import locate, pages
from precedent_cli.features.setup import skill_links
from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.project.context import Context

HELP = "Keep facts that the agent learned and the code does not show"
EXAMPLE = 'precedent prior add --topic staging --title "Wiped nightly" --text "Seed it again each morning."'

SKILL = "precedent-learn"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", type=str.lower, choices=ACTIONS, help="what to do")
    parser.add_argument("name", nargs="?", type=_heading, metavar="NAME", help="a topic or title, in place of its flag")
    parser.add_argument("--topic", type=_heading, help="the area, which names the file")
    parser.add_argument("--title", type=_heading, help="the fact in one line")
    parser.add_argument("--text", type=parsing.text, help="add, edit: the fact, in at most five lines")
    parser.add_argument("--section", type=_heading, help="add: a heading to file it under")
    parser.add_argument("--summary", type=_heading, help="add, edit: the topic's line in the brief")
    parser.add_argument("--new-title", type=_heading, metavar="TITLE", help="edit: rename the entry")
    parser.add_argument("--shared", action="store_true", help="init: let git track the priors")
    parser.add_argument("--global", dest="user_wide", action="store_true", help="init: install the skill for the user")


def _heading(value: str) -> str:
    most = markdown.MOST_TITLE_CHARACTERS
    if len(value) > most:
        raise argparse.ArgumentTypeError(f"it is past the limit of {most} characters")
    return parsing.text(line(parsing.unicode_text(value), most))


def run(context: Context, args: argparse.Namespace) -> Result:
    if (args.shared or args.user_wide) and args.action != "init":
        raise UsageError("--shared and --global belong to `prior init`")
    return ACTIONS[args.action](locate(context.folder, context.place.root), args)


def _needs(args: argparse.Namespace, *names: str) -> None:
    if missing := [f"--{name}" for name in names if not getattr(args, name)]:
        raise UsageError(f"`prior {args.action}` needs {' and '.join(missing)}", fix="see `precedent prior --help`")


def _add(folder: str, args: argparse.Namespace) -> Result:
    _needs(args, "topic", "title", "text")
    added = editing.add(folder, args.topic, args.title, markdown.checked_body(args.text), args.section, args.summary)
    return added | {"_text": f"{'Learned' if added['changed'] else 'Already known'}: {_line(added)}"}


def _edit(folder: str, args: argparse.Namespace) -> Result:
    args.title = args.title or args.name
    if not (args.text or args.new_title or args.summary):
        raise UsageError("there is nothing to edit", fix="pass --text, --new-title or --summary")
    if not (args.text or args.new_title or args.title):
        _needs(args, "topic")
        editing.summarise(folder, args.topic, args.summary)
        return {"topic": args.topic, "summary": args.summary, "_text": f"Summarised {args.topic}."}
    _needs(args, "title")
    body = args.text and markdown.checked_body(args.text)
    edited = editing.edit(folder, args.topic, args.title, args.new_title, body, args.summary)
    return edited | {"_text": f"Edited: {_line(edited)}"}


def _remove(folder: str, args: argparse.Namespace) -> Result:
    args.title = args.title or args.name
    _needs(args, "title")
    removed = editing.remove(folder, args.topic, args.title)
    return removed | {"_text": f"Removed: {_line(removed)}"}


def _list(folder: str, args: argparse.Namespace) -> Result:
    found, skipped = pages(folder)
    priors = [prior.json() for prior in editing.select(found, args.topic or args.name)]
    rows = [*map(_line, priors)] or ["no priors; `prior add` keeps one"]
    return {"priors": priors} | _with_skipped(rows, skipped)


def _show(folder: str, args: argparse.Namespace) -> Result:
    found, skipped = pages(folder)
    chosen = editing.select(found, args.topic or args.name, args.title)
    chosen = chosen or (editing.select(found, args.topic, args.name) if args.name else [])
    if not chosen:
        raise UserError("no prior has that topic or title", fix="`prior list` shows them")
    priors, rows = [prior.json() for prior in chosen], []
    for prior in priors:
        rows.append(_line(prior) + (f"  (learned {line(prior['learned'], 30)})" if prior["learned"] else ""))
        rows += [f"  | {row}" for row in prior["text"].splitlines()]
    return {"priors": priors} | _with_skipped(rows, skipped)


def _status(folder: str, args: argparse.Namespace) -> Result:
    found, skipped = pages(folder)
    topics = [{"topic": p.topic, "summary": p.summary, "entries": len(p.entries)} for p in found.values() if p.entries]
    priors = editing.select(found)
    too_long = [prior.json() for prior in priors if prior.entry.text.count("\n") >= markdown.MOST_LINES]
    rule = sharing.ignored_by(folder)
    shared = sharing.is_shared(folder)
    git = "not ignored by git" if shared else "ignored by git" if rule else "not in git"
    rows = [f"priors: {len(priors)}, in {folder} ({git})"]
    rows += [f"  {line(p.topic, 60)} ({len(p.entries)}): {quote(p.summary)}" for p in found.values() if p.entries]
    rows += [f"longer than five lines: {_line(prior)}" for prior in too_long]
    if args.shared and rule:
        rows.append(f"git still ignores them, by the rule {quote(rule)}; change it to share them")
    facts = {"folder": folder, "shared": shared, "entries": len(priors), "topics": topics, "too_long": too_long}
    return facts | _with_skipped(rows, skipped)


def _init(folder: str, args: argparse.Namespace) -> Result:
    if args.user_wide and args.shared:
        raise UsageError("--shared is for a project and --global for the user", fix="run `prior init` once for each")
    if args.user_wide:
        return _install_skill()
    (sharing.share if args.shared else sharing.prepare)(folder)
    return _status(folder, args)


def _install_skill() -> Result:
    skills = ClaudeSettings().skills_folder
    # The skill finds the CLI in the precedent skill's folder.
    wanted = [skill for skill in skill_links.shipped() if skill.name in (SKILL, "precedent")]
    if not wanted:
        raise UserError("this copy ships no skills to link", fix="run it from a clone, a plugin or a wheel")
    if skills / SKILL in skill_links.taken(skills):
        raise UserError(f"{skills / SKILL} belongs to something else", fix="move it away")
    linked = {link.name for link in skill_links.ours(skills)}
    skill_links.keep_only(skills, [skill for skill in skill_links.shipped() if skill in wanted or skill.name in linked])
    return {"skill": str(skills / SKILL), "_text": f"The {SKILL} skill is installed for every project, in {skills}."}


def _line(prior: editing.PriorJson) -> str:
    return f"{line(prior['topic'], 60)}: {line(prior['title'])}"


def _with_skipped(rows: list[str], skipped: list[tuple[str, str]]) -> Result:
    rows = [*rows, *(f"skipped {line(path, 500)}: {reason}" for path, reason in skipped)]
    return {"skipped": [{"file": path, "reason": reason} for path, reason in skipped], "_text": "\n".join(rows)}


ACTIONS: dict[str, Callable[[str, argparse.Namespace], Result]] = {
    "add": _add,
    "list": _list,
    "show": _show,
    "edit": _edit,
    "remove": _remove,
    "status": _status,
    "init": _init,
}


def render(result: Result) -> str:
    return str(result["_text"])
