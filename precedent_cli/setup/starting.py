"""What `init --yes` wires in one repository."""

from pathlib import Path

from precedent_cli.setup import install
from precedent_cli.system import installation

_USUAL_AGENT = "claude-code"


def wiring(repository: Path, agents: list[str]) -> tuple[list[install.Plan], list[str]]:
    """A plan for each agent that does not run precedent here yet, and a note on each of the others."""
    if installation.FROM_ACR:
        return [], ["ACR already manages this project's hooks and skills."]
    plans = []
    notes = []
    for agent in dict.fromkeys(agents or _agents_in_use(repository)):
        own = install.AGENTS[agent].load_settings()
        if own.plugin() or own.hooks():
            notes.append(f"{own.title} already runs precedent in all your projects.")
        else:
            plans.append(install.installing_for_a_team(install.AGENTS[agent].load_settings(repository)))
    return plans, notes


def _agents_in_use(repository: Path) -> list[str]:
    """Those that have a folder of settings in the home folder or in the repository."""
    found = []
    for agent, host in install.AGENTS.items():
        settings = host.load_settings()
        if settings.folder.is_dir() or (repository / settings.folder_name).is_dir():
            found.append(agent)
    return found or [_USUAL_AGENT]
