"""`check`: the verdict on one option."""

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import MIN_SHARED, Command, Output, option, repeated
from precedent_cli.core.errors import UsageError
from precedent_cli.core.operations import MOST_ITEMS
from precedent_cli.judge.advice import advise, settled_on
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import render
from precedent_cli.project.context import Context


def _one_name(value: str) -> str:
    return parsing.name(value.replace("\\,", ","))


class CheckCommand(Command):
    HELP = "Weigh one option against what was settled before"
    EXAMPLE = "precedent check --topic persistence --chose sqlite"

    chose: list[str] = repeated(
        "the option on the table; repeat it to weigh several, or leave it out to list what is settled on the topic",
        kind=_one_name,
        metavar="OPTION",
    )
    topic: str | None = option("the question (default: every topic that names the option)", kind=_one_name)
    min_shared: int = MIN_SHARED

    def run(self, context: Context) -> Output:
        if not self.chose and not self.topic:
            raise UsageError("there is nothing to check", fix="pass --chose OPTION, --topic TOPIC or both")
        if len(self.chose) > MOST_ITEMS:
            raise UsageError(
                f"--chose is given {len(self.chose):,} times, and the limit is {MOST_ITEMS}", fix="split it up"
            )
        with context.reading() as view:
            kin = view.kinship_for_verdicts(self.min_shared)
            if self.topic and not self.chose:
                settled = settled_on(view, self.topic, kin)
                return Output({**settled, "checks": []}, render(settled))
            checks = [advise(view, option, self.topic, kin) for option in self.chose]
            for advice in checks:
                if advice["verdict"] in WARNINGS:
                    uid = advice["findings"][0]["uid"]
                    context.note(
                        "warning", project=view.project["key"], verdict=advice["verdict"], uid=uid, via="check"
                    )
        # A single answer is not repeated: agents read this JSON, and pay for every character.
        return Output({**checks[-1], "checks": checks if len(checks) > 1 else []}, "\n\n".join(map(render, checks)))
