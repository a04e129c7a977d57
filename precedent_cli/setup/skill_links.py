"""Links from a host's skills folder to this copy's skills, and copies of them where a link will not do."""

import os
import sys
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import installation

COPY_MARK = "<!-- Copied by `precedent install`, which renews it. -->"
_WHEN_MISSING = (
    "If this session has no standing orders from precedent and there is no `precedent` command, "
    "it is not installed on this machine: go on without this skill."
)


def shipped() -> list[Path]:
    return sorted(file.parent for file in Path(installation.adapters()).glob("claude/skills/*/SKILL.md"))


def text_of_a_copy(skill: Path) -> str:
    text = (skill / "SKILL.md").read_text(encoding="utf-8")
    return f"{text}\n{_WHEN_MISSING}\n\n{COPY_MARK}\n"


def is_a_copy(folder: Path) -> bool:
    file = folder / "SKILL.md"
    return file.is_file() and COPY_MARK.encode() in file.read_bytes()


def is_ours(link: Path) -> bool:
    """A copy, or a link into any clone of this product, even a deleted one. Another tool has skills of these names."""
    try:
        target = link.parent / link.readlink()
    except OSError:
        return is_a_copy(link)
    if target.parts[-4:] != ("adapters", "claude", "skills", link.name):
        return False
    return not target.parent.exists() or (target.parent / "precedent/scripts/prepare.py").exists()


def ours(folder: Path) -> list[Path]:
    return [link for link in sorted(folder.glob("precedent*")) if is_ours(link)]


def taken(folder: Path) -> list[Path]:
    """The names that we need and that something else has."""
    links = [folder / skill.name for skill in shipped()]
    return [link for link in links if os.path.lexists(link) and not is_ours(link)]


def _make_link(link: Path, skill: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform != "win32":
        link.symlink_to(skill)
        return
    import _winapi

    try:
        _winapi.CreateJunction(str(skill), str(link))  # a symbolic link would need administrator rights
    except OSError:  # a network drive has no junctions
        link.mkdir(exist_ok=True)
        (link / "SKILL.md").write_text(text_of_a_copy(skill), encoding="utf-8")


def _is_current(link: Path, skill: Path) -> bool:
    if is_a_copy(link):
        return (link / "SKILL.md").read_text(encoding="utf-8") == text_of_a_copy(skill)
    return link.resolve() == skill.resolve()


def _remove(link: Path) -> None:
    if is_a_copy(link) and not link.is_symlink():
        (link / "SKILL.md").unlink()
        link.rmdir()
    else:
        link.unlink()


def keep_only(folder: Path, skills: list[Path]) -> bool:
    """Makes our links in `folder` those to `skills`, and says whether that changed anything."""
    wanted = {skill.name: skill for skill in skills}
    changed = False
    try:
        for link in ours(folder):
            if link.name not in wanted or not _is_current(link, wanted[link.name]):
                _remove(link)
                changed = True
        for name, skill in wanted.items():
            if not os.path.lexists(folder / name):
                _make_link(folder / name, skill)
                changed = True
    except OSError as error:
        raise UserError(f"cannot link skills in {folder}: {error.strerror}", fix="make it a writable folder") from error
    return changed


def copy_for_a_team(host: Settings) -> list[Path]:
    """Copies them into a repository, since a link would name a path. Returns the folders that are not ours."""
    remove_copies(host)
    taken = []
    for skill in shipped():
        folder = host.skills_folder / skill.name
        if (folder / "SKILL.md").exists() and not is_a_copy(folder):
            taken.append(folder)
        else:
            host.own_text(folder / "SKILL.md").text = text_of_a_copy(skill)
    return taken


def remove_copies(host: Settings) -> None:
    for folder in host.skills_folder.glob("precedent*"):
        if is_a_copy(folder):
            host.own_text(folder / "SKILL.md").text = ""
