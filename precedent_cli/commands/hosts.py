"""The commands that a host or a shell runs: `hook`, `mcp`, `statusline`, `standing-orders` and `completion`."""

import json
import os
import sys

from precedent_cli import commands
from precedent_cli.commands.support.command import Command, Output, argument, option
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.present import principle_json, principle_line
from precedent_cli.core.stances import BINDING
from precedent_cli.hosts.dialect import EVENTS
from precedent_cli.hosts.dialects import HOSTS
from precedent_cli.project.context import Context
from precedent_cli.setup import completion
from precedent_cli.setup.extras import require

MOST_INPUT_BYTES = 1_000_000


class HookCommand(Command):
    HELP = "Answer a host's hook: its JSON in, its JSON out, always exit 0"
    EXAMPLE = "precedent hook session-start --host claude"

    event: str = argument(", ".join(EVENTS), choices=list(EVENTS), metavar="EVENT")
    host: str | None = option("default: detected", choices=sorted(HOSTS))

    def run(self, context: Context) -> Output:
        """Only help and completion use these flags: `__main__` runs a hook without a parser."""
        raise UsageError("a hook needs a process of its own", fix="run `precedent hook EVENT`")


class McpCommand(Command):
    HELP = "Run an MCP server on stdio"
    EXAMPLE = "precedent mcp"

    def run(self, context: Context) -> Output:
        require("mcp", "mcp")
        from precedent_cli.mcp.server import serve

        # Left to each call, an unnamed store is found again after `init` has moved it.
        home = context.store if self.home or os.environ.get("PRECEDENT_HOME") else None
        os.chdir(context.folder)
        serve(home)
        return Output({})


class StatuslineCommand(Command):
    HELP = "Print the [PRECEDENT] badge for Claude Code's status line"
    EXAMPLE = "precedent statusline"

    def run(self, context: Context) -> Output:
        """It is drawn often, so it never waits and never fails."""
        folder = context.folder if self.project else _host_folder() or context.folder
        try:
            with Context(context.store, folder, in_hook=True).reading() as view:
                standings = [headline.standing for headline in view.lineage_headlines()]
                state = "off" if view.setting("off") else "on"
        except (UserError, OSError):
            standings, state = [], "unavailable"
        in_force, drafts = sum(standing in BINDING for standing in standings), standings.count("proposed")
        counts = [f"{count} {what}" for count, what in ((in_force, "decided"), (drafts, "to review")) if count]
        badge = f"[PRECEDENT] {', '.join(counts) if state == 'on' else state}"
        return Output({"state": state, "decisions": in_force, "drafts": drafts}, badge.rstrip())


def _host_folder() -> str | None:
    try:
        payload = json.loads("{}" if sys.stdin.isatty() else sys.stdin.buffer.read(MOST_INPUT_BYTES).decode())
        folder = payload.get("workspace", {}).get("current_dir") or payload.get("cwd")
    except (AttributeError, ValueError):
        return None
    return folder if isinstance(folder, str) and os.path.isdir(folder) else None


class StandingOrdersCommand(Command):
    HELP = "Print the agent's short instructions and your principles"
    EXAMPLE = "precedent standing-orders"

    def run(self, context: Context) -> Output:
        from precedent_cli.brief.orders import standing_orders

        with context.reading() as view:
            principles = view.principles()
        text = standing_orders()
        if principles:
            text += "\n\n== principles ==" + "".join(f"\n  {principle_line(principle)}" for principle in principles)
        return Output({"text": text, "principles": list(map(principle_json, principles))}, text)


class CompletionCommand(Command):
    HELP = "Print the completion script for bash, zsh, fish or PowerShell"
    EXAMPLE = "precedent completion bash"

    shell: str = argument("the shell that will load the script", choices=list(completion.SHELLS))

    def run(self, context: Context) -> Output:
        offers = completion.offers_of({name: commands.parser_for(name) for name in commands.NAMES})
        script = completion.SHELLS[self.shell](offers)
        return Output({"shell": self.shell, "script": script}, script)
