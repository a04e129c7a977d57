"""`list` and `show`: decisions one a line, and one in full."""

from typing import Final

from precedent_cli.capture.importing import gaps
from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, Output, argument, listed, switch
from precedent_cli.core import names
from precedent_cli.core.operations import STATUSES
from precedent_cli.core.present import decision_json, decision_line, decision_text
from precedent_cli.core.text import label, quote, some
from precedent_cli.project.context import Context

_NAME_FIELDS: Final = ("topics", "chose", "rejected")


def _status(value: str) -> str:
    if value.strip().lower() not in STATUSES:
        raise parsing.invalid(f"a status is one of {', '.join(STATUSES)}")
    return value.strip().lower()


class ListCommand(Command):
    HELP = "List this project's decisions in force"
    EXAMPLE = "precedent list --all --topic persistence"

    all: bool = switch("in every status")
    status: list[str] = listed(f"only these: {', '.join(STATUSES)}", kind=_status)
    topic: list[str] = listed("only on these topics")
    everywhere: bool = switch("in every project")
    incomplete: bool = switch("only those that lack a topic or options, each with what it decided")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            found = view.all_decisions() if self.everywhere else view.decisions()
            if self.status or not self.all:
                statuses = self.status or ["accepted"]
                found = [decision for decision in found if decision["status"] in statuses]
            if self.topic:
                wanted = [view.vocabulary.key("topic", topic) for topic in self.topic]

                def is_wanted(topic: str) -> bool:
                    return any(names.closeness(view.vocabulary.key("topic", topic), key) for key in wanted)

                found = [decision for decision in found if any(map(is_wanted, decision["topics"]))]
            if self.incomplete:
                incomplete = [gaps.gap_of(decision) for decision in found if gaps.has_gap(decision)]
                return Output({"decisions": [], "incomplete": incomplete}, _render_gaps(incomplete))
            shown = [decision_json(decision) for decision in found]
        text = "\n".join(decision_line(decision, with_project=self.everywhere) for decision in shown)
        if not shown:
            text = "No decisions."
            text += "" if self.all else " `--all` adds every status."
            text += "" if self.everywhere else " `--everywhere` adds every project."
        return Output({"decisions": shown}, text)


def _render_gaps(incomplete: list[gaps.Gap]) -> str:
    if not incomplete:
        return "No decision lacks a topic or options."
    rows = []
    for gap in incomplete:
        rows.append(f"[{label(gap['id'], 80)}] {quote(gap['title'], 140)}")
        if gap["excerpt"]:
            rows.append(f"  says: {quote(gap['excerpt'], gaps.MOST_EXCERPT_CHARACTERS)}")
        for heading, names_by_field in (("lists", gap), ("inferred", gap["inferred"])):
            named = [f"{name} {some(names_by_field[name], 8)}" for name in _NAME_FIELDS if names_by_field[name]]
            if named:
                rows.append(f"  {heading}: {'; '.join(named)}")
    rows.append(
        'Fill them in with `amend --batch`: [{"id": …, "topics": […], "chose": […], "rejected": […]}] on stdin.'
    )
    return "\n".join(rows)


class ShowCommand(Command):
    HELP = "Show one decision in full"
    EXAMPLE = "precedent show k7m2"

    id: str = argument("its id, or a unique start of it", metavar="ID")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            decision = view.find(self.id)
            context.note("read", project=decision["project"], uids=[decision["uid"]])
            shown = decision_json(decision)
        body = [f"  | {row}".rstrip() for row in (shown["body"] or "").splitlines()]
        return Output(shown, decision_text(shown), *body)
