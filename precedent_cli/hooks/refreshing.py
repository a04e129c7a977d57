"""When a session ends, notes what the project uses now, so that habits follow the repositories."""

from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    context = event.context()
    if context.place.root and context.journal.survey():
        from precedent_cli.project.habits import refresh_uses

        refresh_uses(context)
