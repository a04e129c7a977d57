"""Wires a host in a repository, for everyone who clones it. Nothing written there names a path on this machine."""

from pathlib import Path

from precedent_cli.features.setup import skill_links
from precedent_cli.hosts.settings import Settings

COPY_MARK = "<!-- Copied by `precedent install --scope project`, which renews it. -->"
_WHEN_MISSING = (
    "If this session has no standing orders from precedent and there is no `precedent` command, "
    "it is not installed on this machine: go on without this skill."
)


def set_skills(host: Settings, on: bool) -> list[Path]:
    """Copies the skills, since a link would name a path. Returns those left alone because they are not ours."""
    for path in host.skills_folder.glob("precedent*/SKILL.md"):
        if _is_a_copy(path):
            host.own_text(path).text = ""
    taken = []
    for skill in skill_links.shipped() if on else []:
        path = host.skills_folder / skill.name / "SKILL.md"
        if path.exists() and not _is_a_copy(path):
            taken.append(path.parent)
            continue
        text = (skill / "SKILL.md").read_text(encoding="utf-8")
        host.own_text(path).text = f"{text}\n{_WHEN_MISSING}\n\n{COPY_MARK}\n"
    return taken


def _is_a_copy(path: Path) -> bool:
    return path.is_file() and COPY_MARK.encode() in path.read_bytes()
