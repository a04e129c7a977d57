"""Who will read what this process prints. Every view that it opens, of whichever folder, is gated for them."""

from typing import TYPE_CHECKING

from precedent_cli.core.errors import UserError

if TYPE_CHECKING:
    from precedent_cli.core.gate import Gate


class Audience:
    """`folder` is where a command was run, or where an agent's session began. It is empty where only the user reads.

    `is_an_agent` holds for hooks and MCP tools, which are gated even outside any project.
    """

    def __init__(self, folder: str = "", *, is_an_agent: bool = False) -> None:
        self.folder = folder
        self.is_an_agent = is_an_agent
        self.gates: list[Gate] = []  # those of the views opened so far

    @property
    def has_missed_something(self) -> bool:
        return any(gate.held_back for gate in self.gates)


class OutOfReach(UserError):
    """The project that was asked for may not be heard where the answer would be read."""

    def __init__(self) -> None:
        cause = "that project is confidential or has another owner, so its decisions are held back from this one"
        super().__init__(cause, fix="work from its own folder, or ask the user to run `precedent owner`")


# Until a front end says otherwise, each project hears only what its own agent may.
_current = Audience(is_an_agent=True)


def current() -> Audience:
    return _current


def speak_to(audience: Audience) -> None:
    global _current
    _current = audience
