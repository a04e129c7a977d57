"""At the start of a session: keeps the path that allow rules name pointing here, and mentions those rules once."""

from precedent_cli.hooks.event import Event
from precedent_cli.system import fixed_path, installation, mentions, processes


def handle(event: Event) -> None:
    # A plugin's folder changes with each version. One project's copy must not become every project's.
    if fixed_path.exists() and not installation.FROM_ACR:
        fixed_path.point_here()
    is_worth_saying = event.for_model and event.dialect.asks_before_lookups and event.dialect.is_attended()
    if is_worth_saying and mentions.is_first(f"allow-{event.dialect.agent}"):
        command = f"{processes.cli_path()} install --agent {event.dialect.agent} --allow reads"
        event.tell_user(f"precedent: for lookups with no permission prompt, run `{command}`")
