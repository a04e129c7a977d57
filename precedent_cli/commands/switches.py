"""`on`, `off`, `guard` and `decay`: how precedent behaves in one project. A module follows its project until set."""

from precedent_cli.brief import decay
from precedent_cli.capture import record
from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, Output, argument
from precedent_cli.core import operations
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

_WHILE_OFF = (
    "no brief, no warnings and no sweep. Its decisions are kept and still count elsewhere, and commands still answer. "
    "`on` undoes this.\nTo keep its decisions out of other projects, use `confidential on`."
)
_EFFECTS = {
    "warn": "the agent is told the reason, and no call is refused.",
    "pause": "a call that uses what is rejected, forbidden or regretted is refused once, with the reason.",
}
PREVIEW_SESSIONS = 10


class OnCommand(Command):
    HELP = "Let the hooks speak in this project again"
    EXAMPLE = "precedent on"

    def run(self, context: Context) -> Output:
        return _switch(context, on=True)


def _switch(context: Context, *, on: bool) -> Output:
    with context.writing() as view:
        name, changed = view.project["name"], bool(view.setting("off")) == on
        if changed:
            view.append(operations.setting(view.project["key"], "off", not on))
    when = "now" if changed else "already"
    text = f"precedent is {when} on in {name}." if on else f"precedent is {when} off in {name}: {_WHILE_OFF}"
    return Output({"project": name, "on": on, "changed": changed}, text)


class OffCommand(Command):
    HELP = "Silence the hooks and the sweep in this project"
    EXAMPLE = "precedent off"

    def run(self, context: Context) -> Output:
        return _switch(context, on=False)


class GuardCommand(Command):
    HELP = "Warn of an act against a decision, or pause it once"
    EXAMPLE = "precedent guard pause"

    mode: str | None = argument("leave it out to see the mode", nargs="?", choices=tuple(_EFFECTS))

    def run(self, context: Context) -> Output:

        with context.writing() if self.mode else context.reading() as view:
            mode = "pause" if view.setting("guard") == "pause" else "warn"
            changed = self.mode not in (None, mode)
            if changed:
                view.append(operations.setting(view.project["key"], "guard", self.mode))
        name, mode = view.project["name"], self.mode or mode
        text = f"The guard in {name} is {'now ' if changed else ''}set to {mode}: {_EFFECTS[mode]}"
        return Output({"project": name, "mode": mode, "changed": changed}, text)


def _sessions(value: str) -> int:
    return 0 if value.strip().lower() in ("off", "0") else parsing.count(value)


class DecayCommand(Command):
    HELP = "Fold decisions not read in N sessions into one line of the brief"
    EXAMPLE = "precedent decay 20"

    sessions: int | None = argument("leave it out for a preview", kind=_sessions, nargs="?", metavar="N|off")

    def run(self, context: Context) -> Output:
        only_a_preview = self.sessions is None
        with context.reading() if only_a_preview else context.writing() as view:
            if not only_a_preview and self.sessions != (view.setting("decay") or 0):
                view.append(operations.setting(view.project["key"], "decay", self.sessions))
            name, setting = view.project["name"], view.setting("decay") or None
            sessions = setting or (PREVIEW_SESSIONS if only_a_preview else None)
            folded = _folded(view, sessions) if sessions else []
        rows = [f"Decay is {'on' if setting else 'off'} in {name}."]
        if sessions:
            folds = "The brief folds" if setting else f"`decay {sessions}` would fold"
            span = "the last session" if sessions == 1 else f"{sessions} sessions"
            rows[0] += f" {folds} what was not read in {span}: {len(folded)} now."
            rows += [f"  {decision_line(decision)}" for decision in folded]
            rows.append("`show ID` brings one back. `check` and the guards always see them all.")
        return Output({"project": name, "decay": setting, "sessions": sessions, "folded": folded}, *rows)


def _folded(view: View, sessions: int) -> list[DecisionJson]:
    headlines = []
    for depth in range(len(view.lineage)):
        headlines += view.headlines(depth)
    return [record.stored_json(view, headline.uid) for headline in decay.cold(view, headlines, sessions)]
