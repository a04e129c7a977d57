"""`prior`: the agent's own lessons about a project."""

import argparse

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, Output, argument, option, repeated, switch
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line, quote
from precedent_cli.hosts.claude import ClaudeSettings
from precedent_cli.priors import editing, markdown, sharing
from precedent_cli.priors.folder import locate, pages
from precedent_cli.project.context import Context
from precedent_cli.setup import skill_links

ACTIONS = ("add", "list", "show", "edit", "remove", "merge", "split", "status", "init")
SKILL = "precedent-learn"


def _heading(value: str) -> str:
    most = markdown.MOST_TITLE_CHARACTERS
    if len(value) > most:
        raise argparse.ArgumentTypeError(f"it is past the limit of {most} characters")
    return parsing.text(line(parsing.unicode_text(value), most))


class PriorCommand(Command):
    HELP = "Keep facts that the agent learned and the code does not show"
    EXAMPLE = 'precedent prior add --topic staging --title "Wiped nightly" --text "Seed it again each morning."'

    action: str = argument("what to do", choices=ACTIONS)
    name: str | None = argument("a topic or title, in place of its flag", kind=_heading, nargs="?", metavar="NAME")
    topic: str | None = option("the area, which names the file", kind=_heading)
    titles: list[str] = repeated(
        "the fact in one line; split: repeat it for each entry that moves",
        kind=_heading,
        metavar="TITLE",
        names=("--title",),
    )
    into: str | None = option("merge, split: the topic that takes the entries", kind=_heading, metavar="TOPIC")
    text: str | None = option("add, edit: the fact, in at most five lines")
    section: str | None = option("add: a heading to file it under", kind=_heading)
    summary: str | None = option("add, edit, merge, split: the topic's line in the brief", kind=_heading)
    new_title: str | None = option("edit: rename the entry", kind=_heading, metavar="TITLE")
    shared: bool = switch("init: let git track the priors")
    user_wide: bool = switch("init: install the skill for the user", names=("--global",))

    def run(self, context: Context) -> Output:
        if (self.shared or self.user_wide) and self.action != "init":
            raise UsageError("--shared and --global belong to `prior init`")
        if self.into and self.action not in ("merge", "split"):
            raise UsageError("--into belongs to `prior merge` and `prior split`")
        actions = {"add": self._add, "list": self._list, "show": self._show, "edit": self._edit, "remove": self._remove}
        actions |= {"merge": self._move, "split": self._move, "status": self._status, "init": self._init}
        return actions[self.action](locate(context.folder, context.place.root))

    def _needed(self, flag: str, value: str | None) -> str:
        if not value:
            raise UsageError(f"`prior {self.action}` needs {flag}", fix="see `precedent prior --help`")
        return value

    def _title(self) -> str | None:
        return self.titles[-1] if self.titles else None

    def _add(self, folder: str) -> Output:
        if not (self.topic and self.titles and self.text):
            given = {"--topic": self.topic, "--title": self.titles, "--text": self.text}
            missing = " and ".join(flag for flag, value in given.items() if not value)
            raise UsageError(f"`prior add` needs {missing}", fix="see `precedent prior --help`")
        body = markdown.checked_body(self.text)
        added = editing.add(folder, self.topic, self.titles[-1], body, self.section, self.summary)
        outcome = "Learned" if added["changed"] else "Already known"
        return Output(added, f"{outcome}: {_line(added)}")

    def _edit(self, folder: str) -> Output:
        title = self._title() or self.name
        if not (self.text or self.new_title or self.summary):
            raise UsageError("there is nothing to edit", fix="pass --text, --new-title or --summary")
        names_an_entry = self.text or self.new_title or title
        if self.summary and not names_an_entry:
            topic = self._needed("--topic", self.topic)
            editing.summarise(folder, topic, self.summary)
            return Output({"topic": topic, "summary": self.summary}, f"Summarised {topic}.")
        body = self.text and markdown.checked_body(self.text)
        edited = editing.edit(folder, self.topic, self._needed("--title", title), self.new_title, body, self.summary)
        return Output(edited, f"Edited: {_line(edited)}")

    def _remove(self, folder: str) -> Output:
        removed = editing.remove(folder, self.topic, self._needed("--title", self._title() or self.name))
        return Output(removed, f"Removed: {_line(removed)}")

    def _move(self, folder: str) -> Output:
        if self.action == "split":
            self._needed("--title", self._title())
        elif self.titles:
            raise UsageError("`prior merge` moves a whole topic", fix="`prior split` moves single entries")
        topic = self._needed("--topic", self.topic or self.name)
        into = self._needed("--into", self.into)
        moved = editing.move(folder, topic, self.titles, into, self.summary)
        rows = [f"Moved {len(moved)} prior(s) from {topic} to {into}:", *(f"  {line(each['title'])}" for each in moved)]
        return _output({"priors": moved}, rows, [])

    def _list(self, folder: str) -> Output:
        found, skipped = pages(folder)
        priors = [prior.json() for prior in editing.select(found, self.topic or self.name)]
        rows = [*map(_line, priors)] or ["no priors; `prior add` keeps one"]
        return _output({"priors": priors}, rows, skipped)

    def _show(self, folder: str) -> Output:
        found, skipped = pages(folder)
        chosen = editing.select(found, self.topic or self.name, self._title())
        if self.name and not chosen:
            chosen = editing.select(found, self.topic, self.name)
        if not chosen:
            raise UserError("no prior has that topic or title", fix="`prior list` shows them")
        priors = [prior.json() for prior in chosen]
        rows = []
        for prior in priors:
            learned = f"  (learned {line(prior['learned'], 30)})" if prior["learned"] else ""
            rows.append(_line(prior) + learned)
            rows += [f"  | {row}" for row in prior["text"].splitlines()]
        return _output({"priors": priors}, rows, skipped)

    def _status(self, folder: str) -> Output:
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
        topics = []
        for page in found.values():
            if page.entries:
                topics.append({"topic": page.topic, "summary": page.summary, "entries": len(page.entries)})
                rows.append(f"  {line(page.topic, 60)} ({len(page.entries)}): {quote(page.summary)}")
        too_long = []
        for prior in priors:
            if prior.entry.text.count("\n") >= markdown.MOST_LINES:
                too_long.append(prior.json())
                rows.append(f"longer than five lines: {_line(too_long[-1])}")
        if self.shared and rule:
            rows.append(f"git still ignores them, by the rule {quote(rule)}; change it to share them")
        data = {"folder": folder, "shared": shared, "entries": len(priors), "topics": topics, "too_long": too_long}
        return _output(data, rows, skipped)

    def _init(self, folder: str) -> Output:
        if self.user_wide and self.shared:
            raise UsageError(
                "--shared is for a project and --global for the user", fix="run `prior init` once for each"
            )
        if self.user_wide:
            return _install_skill()
        if self.shared:
            sharing.share(folder)
        else:
            sharing.prepare(folder)
        return self._status(folder)


def _install_skill() -> Output:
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
    return Output({"skill": str(skills / SKILL)}, f"The {SKILL} skill is installed for every project, in {skills}.")


def _line(prior: editing.PriorJson) -> str:
    return f"{line(prior['topic'], 60)}: {line(prior['title'])}"


def _output(data: dict[str, object], rows: list[str], skipped: list[tuple[str, str]]) -> Output:
    data["skipped"] = [{"file": path, "reason": reason} for path, reason in skipped]
    return Output(data, *rows, *(f"skipped {line(path, 500)}: {reason}" for path, reason in skipped))
