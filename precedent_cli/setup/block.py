"""The managed block: instructions in AGENTS.md or CLAUDE.md, for an agent that runs no hooks."""

import shutil

from precedent_cli.core.text import shell_word
from precedent_cli.hosts.documents import TextFile
from precedent_cli.system import installation

BEGIN, END = "<!-- precedent:begin -->", "<!-- precedent:end -->"
# No decision or principle goes in here: the file is often committed, and the store is personal.
INSTRUCTIONS = """\
## Settled decisions

At the start of a session, run `{cli} standing-orders` and `{cli} brief`, and follow the orders. Before you choose a \
library, a service or a process, run `{cli} check --topic TOPIC --chose OPTION`. Record a decision only once the user \
has confirmed it.

When you learn a lasting fact that the code does not show (a correction, a surprise, a root cause), keep it without \
asking: `{cli} prior add --topic TOPIC --title TITLE --text TEXT`. Never store a secret. Correct an outdated one with \
`prior edit`, and tidy topics with `prior merge` and `prior split`.

If the command is not on this machine, ignore this section."""


def around_block(file: TextFile) -> tuple[str, str]:
    """The text before the block and after it. With no block, all of it is before."""
    before, begun, rest = file.text.partition(BEGIN)
    inside, ended, after = rest.partition(END)
    if bool(begun) != bool(ended) or END in before or BEGIN in inside + after:
        raise file.refusal(f"it needs one {BEGIN} followed by one {END}, or neither")
    return before, after


def add(file: TextFile, *, for_a_team: bool = False) -> None:
    before, after = around_block(file)
    if BEGIN not in file.text:
        before = before.rstrip("\n") + "\n\n" if before.strip() else ""
        after = "\n"
    cli = "precedent"
    if not for_a_team and not shutil.which("precedent"):
        cli = shell_word(installation.launcher())
    file.text = f"{before}{BEGIN}\n{INSTRUCTIONS.format(cli=cli)}\n{END}{after}"


def remove(file: TextFile) -> None:
    before, after = around_block(file)
    if BEGIN in file.text:
        parts = [part for part in (before.rstrip("\n"), after.strip("\n")) if part]
        file.text = "\n\n".join(parts) + "\n" if parts else ""
