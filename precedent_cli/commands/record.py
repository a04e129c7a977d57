"""`record`, `diverge` and `propose`: three ways to store a decision."""

from precedent_cli.capture import record
from precedent_cli.capture.record import Recorded
from precedent_cli.commands.support import decision_flags, parsing, prompts
from precedent_cli.commands.support.command import Command, Output, listed, option
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Draft, Status
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import some_phrases
from precedent_cli.project.context import Context


class RecordCommand(decision_flags.DecisionFlags):
    HELP = "Store a settled decision"
    EXAMPLE = 'precedent record --title "Postgres for state" --topic persistence --chose postgres --rejected sqlite'

    status: Status = option(
        "default: accepted", choices=("accepted", "observed", "proposed", "rejected"), default="accepted"
    )
    id: str | None = option("an id of your own (default: a generated one)", kind=parsing.chosen_id)
    title: str = option("the decision, as broadly as it holds", required=True)

    def run(self, context: Context) -> Output:
        with context.writing() as view:
            draft = decision_flags.draft_from(view, self)
            decision_flags.require_topic(view, draft)
            decision_flags.refuse_contradiction(view, draft)
            draft["status"] = self.status
            if self.status == "observed":
                draft["observed_via"] = "manual"
            return _output(record.record(view, draft, self.id))


def _output(recorded: Recorded) -> Output:
    """The keys that start with `_` serve only the text."""
    data = {name: value for name, value in recorded.items() if not name.startswith("_")}
    return Output(data, record.render(recorded))


class DivergeCommand(Command):
    HELP = "Record that this project is an exception, and why"
    EXAMPLE = 'precedent diverge --topic persistence --chose sqlite --because "one writer, on one machine"'

    topic: list[str] = listed("the question it settles", required=True)
    chose: list[str] = listed("what this project uses", required=True, metavar="OPTION")
    because: str = option("what is different here", required=True, metavar="REASON")
    title: str | None = option("default: made from the option and the topic")
    rejected: list[str] = listed("what was turned down here", metavar="OPTION")
    supersedes: list[str] = listed("decisions here that it replaces", kind=parsing.text, metavar="ID")
    scope: str | None = option("what kind of decision it is", choices=SCOPES)
    cue: list[str] = decision_flags.CUE
    sign: list[str] = decision_flags.SIGN

    def run(self, context: Context) -> Output:
        with context.writing() as view:
            topics = decision_flags.topics_in_use(view, self.topic)
            chose = parsing.distinct(self.chose)
            draft: Draft = {
                "title": self.title or f"{some_phrases(chose)} for {some_phrases(topics)}",
                "topics": topics,
                "chose": chose,
                "rejected": parsing.distinct(self.rejected),
                "rationale": self.because,
                "despite": self.because,
                "scope": self.scope,
                "supersedes": decision_flags.uids(view, self.supersedes),
                "cues": decision_flags.each_once(self.cue),
                "signs": decision_flags.each_once(self.sign),
                "status": "accepted",
            }
            decision_flags.refuse_contradiction(view, draft)
            return _output(record.record(view, draft))


class ProposeCommand(prompts.PromptFlags):
    HELP = "The same as `record`, but asks on a terminal for what the flags leave out"
    EXAMPLE = 'precedent propose --dependency httpx --topic http-client --rationale "one API for sync and async"'

    status: Status = option("default: accepted", choices=("accepted", "proposed", "rejected"), default="accepted")
    id: str | None = option("an id of your own (default: a generated one)", kind=parsing.chosen_id)

    def run(self, context: Context) -> Output:
        from precedent_cli.dependencies import observed  # `record` is in a hurry

        if self.dependency:
            self.chose = parsing.distinct([*self.chose, self.dependency])
            self.title = self.title or f"Use {self.dependency}"
        needed = ["rationale"] if self.dependency else ["title", "topic", "chose"]
        prompts.fill_in(self, ["title", "topic", "chose", "rejected", "rationale"], needed)
        missing = [f"--{flag}" for flag in needed if not getattr(self, flag)]
        if missing and not self.dependency:
            raise UsageError(
                f"propose needs {', '.join(missing)}", fix="pass them, or run it on a terminal to be asked"
            )
        with context.writing() as view:
            draft = prompts.draft_from(view, self)
            decision_flags.refuse_contradiction(view, draft)
            draft["status"] = self.status
            result = record.record(view, draft, self.id)
            observed.drop_covered(view)
        return _output(result)
