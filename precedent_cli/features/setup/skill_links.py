"""Links from a host's skills folder to this copy's skills."""

import os
import sys
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.system import installation


def shipped() -> list[Path]:
    return sorted(file.parent for file in Path(installation.adapters()).glob("claude/skills/*/SKILL.md"))


def is_ours(link: Path) -> bool:
    """A link into any copy of this product, even a deleted one. Another tool has skills of the same names."""
    try:
        target = link.parent / link.readlink()
    except OSError:
        return False
    if target.parts[-4:] != ("adapters", "claude", "skills", link.name):
        return False
    return not target.parent.exists() or (target.parent / "precedent/scripts/prepare.py").exists()


def ours(folder: Path) -> list[Path]:
    return [link for link in sorted(folder.glob("precedent*")) if is_ours(link)]


def taken(folder: Path) -> list[Path]:
    """The names that we need and that something else has."""
    links = [folder / skill.name for skill in shipped()]
    return [link for link in links if os.path.lexists(link) and not is_ours(link)]


def make_link(link: Path, target: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(target), str(link))  # a symbolic link would need administrator rights
    else:
        link.symlink_to(target)


def keep_only(folder: Path, skills: list[Path]) -> bool:
    """Makes our links in `folder` those to `skills`, and says whether that changed anything."""
    wanted = {skill.resolve() for skill in skills}
    try:
        stale = [link for link in ours(folder) if link.resolve() not in wanted]
        for link in stale:
            link.unlink()
        missing = [skill for skill in skills if not os.path.lexists(folder / skill.name)]
        for skill in missing:
            folder.mkdir(parents=True, exist_ok=True)
            make_link(folder / skill.name, skill)
    except OSError as error:
        raise UserError(f"cannot link skills in {folder}: {error.strerror}", fix="make it a writable folder") from error
    return bool(stale or missing)
