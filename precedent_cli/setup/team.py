"""The skills in a repository, for everyone who clones it."""

from pathlib import Path

from precedent_cli.hosts.settings import Settings
from precedent_cli.setup import skill_links


def copy_skills(host: Settings) -> list[Path]:
    """Copies them, since a link would name a path. Returns the folders that were left alone, not being ours."""
    remove_skills(host)
    taken = []
    for skill in skill_links.shipped():
        folder = host.skills_folder / skill.name
        if (folder / "SKILL.md").exists() and not skill_links.is_a_copy(folder):
            taken.append(folder)
        else:
            host.own_text(folder / "SKILL.md").text = skill_links.text_of_a_copy(skill)
    return taken


def remove_skills(host: Settings) -> None:
    for folder in host.skills_folder.glob("precedent*"):
        if skill_links.is_a_copy(folder):
            host.own_text(folder / "SKILL.md").text = ""
