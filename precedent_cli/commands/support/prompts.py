"""What `promote` and `propose` share: their extra flags, and their questions on a terminal."""

from argparse import ArgumentTypeError

from precedent_cli.commands.support import decision_flags, parsing, terminal
from precedent_cli.commands.support.command import listed, option
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft
from precedent_cli.project.view import View

_QUESTIONS = {
    "title": "The decision, in a few words",
    "topic": "The question it settles, such as persistence",
    "chose": "What was chosen",
    "rejected": "What was turned down, with commas between",
    "rationale": "Why",
}
_LISTS = ("topic", "chose", "rejected")


class PromptFlags(decision_flags.DecisionFlags):
    dependency: str | None = option("the package that it is about", kind=parsing.name, metavar="NAME")
    relevant_adrs: list[str] = listed("decisions that bear on it", kind=parsing.text, metavar="ID")


def fill_in(args: PromptFlags, flags: list[str], needed: list[str]) -> None:
    """On a terminal, asks for those of `flags` that were not given, unless nothing in `needed` is missing."""
    if not terminal.can_ask() or all(getattr(args, flag) for flag in needed):
        return
    for flag in flags:
        if not getattr(args, flag):
            _ask_for(args, flag, optional=flag not in needed)


def _ask_for(args: PromptFlags, flag: str, *, optional: bool) -> None:
    """Asks until the answer is one that the flag would take."""
    question = f"{_QUESTIONS[flag]} (optional)" if optional else _QUESTIONS[flag]
    while not getattr(args, flag):
        answer = terminal.ask(f"{question}:")
        if answer is None:
            raise UserError("the input ended before the answers did, so nothing was stored", fix="pass them as flags")
        if optional and not answer:
            return
        try:
            if flag in _LISTS:
                setattr(args, flag, [parsing.name(item) for item in parsing.split_commas(answer)])
            else:
                setattr(args, flag, parsing.text(answer))
        except ArgumentTypeError as error:
            terminal.say(f"  {error}")


def draft_from(view: View, args: PromptFlags, earlier_body: str | None = None) -> Draft:
    """Related decisions are named at the end of the body."""
    draft = decision_flags.draft_from(view, args)
    if related := ", ".join(dict.fromkeys(view.find(each)["id"] for each in args.relevant_adrs)):
        draft["body"] = f"{draft.get('body') or earlier_body or ''}\n\nRelated decisions: {related}".lstrip()
    return draft
