"""The flags by which a command is given a model to call."""

from precedent_cli.capture.analyze.models import Model
from precedent_cli.commands.support.command import Command, option
from precedent_cli.core.errors import UsageError


class ModelFlags(Command):
    with_client: str | None = option(
        "have this client's model read it, on your account",
        names=("--with",),
        choices=("claude", "codex"),
        group="model",
    )
    with_command: str | None = option(
        "as --with, for a shell command that reads a prompt on stdin and prints the answer",
        metavar="CMD",
        group="model",
    )
    model: str | None = option("the model that --with asks for", metavar="NAME")

    def chosen_model(self) -> Model | None:
        if self.model and not self.with_client:
            raise UsageError("--model names a model of the client that --with names", fix="pass --with too")
        return Model(self.with_client, self.with_command, self.model) if self.with_client or self.with_command else None
