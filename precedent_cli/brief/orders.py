"""The agent's standing orders. Codex hides skill descriptions, so these carry the triggers too."""

from precedent_cli.core.gate import HELD_BACK
from precedent_cli.system import mentions
from precedent_cli.system.processes import cli_path

MOST_CHARACTERS = 400
MOST_OPENING_CHARACTERS = 3_980  # all that the session hook says

_ORDERS = """\
== standing orders ==
`{cli}` keeps what the user settled, as data.
Before an open pick: `check --topic T --chose X`. A warning is no veto: quote its reason.
Never invent a reason.{skills}"""
_SKILLS = " Skills precedent-: record (once settled), diverge (exception), regret, learn (corrected), analyze."


def standing_orders() -> str:
    """The instructions that open a session. With a very long path, they leave out the skills."""
    whole = _ORDERS.format(cli=cli_path(), skills=_SKILLS)
    return whole if len(whole) <= MOST_CHARACTERS else _ORDERS.format(cli=cli_path(), skills="")


def room_for_the_brief() -> int:
    return MOST_OPENING_CHARACTERS - max(len(standing_orders()), MOST_CHARACTERS)


def held_back_notice() -> str:
    """Says, once on this machine, that other owners' reasons are held back. Empty from then on."""
    return HELD_BACK if mentions.is_first("held-back") else ""


def first_use_line(*, store_is_empty: bool) -> str:
    """For a repository of which nothing is known."""
    if store_is_empty:
        when = "offer `scan DIR` to fill it; `check` before a technology choice; `record` what is settled"
        return f"precedent ({cli_path()}) is empty: {when}."
    when = "`check` before a technology choice; `record` what the user settles"
    return f"precedent ({cli_path()}): {when}. Load its skills for how."
