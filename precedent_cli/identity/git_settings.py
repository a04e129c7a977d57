"""What git's configuration says of a checkout and of the user. Git is asked once, and again when a file changes."""

import os
import re
from typing import TypedDict

from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import Remote
from precedent_cli.system import cache, files, locations

_VARIABLES = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")
_ABOUT_THE_USER = ("user.email", "author.email", "github.user", "gitlab.user")


class GitSettings(TypedDict):
    remotes: dict[str, str]  # each one's first address, without its login
    user: list[tuple[str, str]]  # the names and values of the settings that say who the user is
    files: dict[str, str]  # the signature of each file that the answer rests on


def read(root: str | None, git_folder: str | None) -> GitSettings:
    """The settings of a checkout, or outside any the user's own. Raises GitError if git cannot tell."""
    path = os.path.join(locations.cache_root(), "git", locations.digest(root or ""))
    inputs = (root, git_folder, [os.environ.get(name) for name in _VARIABLES])
    kept: GitSettings | None = cache.load(path, inputs)
    if kept and cache.are_unchanged(kept["files"]):
        return kept
    try:
        settings = _ask(root or os.path.abspath(os.sep), git_folder)
    except UserError:
        if not git_folder or (remotes := _remotes_without_git(git_folder)) is None:
            raise
        return {"remotes": remotes, "user": [], "files": {}}
    cache.save(path, inputs, settings)
    return settings


def _ask(folder: str, git_folder: str | None) -> GitSettings:
    from precedent_cli.system import git

    own_file = git_folder and os.path.join(git_folder, "config")
    watched = [own_file, *_users_files()]
    # The signatures come first, so that a change made while git runs shows the next time.
    signatures = cache.signatures(filter(None, watched))
    rows = _listed(folder)
    if own_file and signatures[own_file] and not any(scope == "local" for scope, *_ in rows):
        # Git passes over the settings of a checkout that another account owns. Naming the file runs nothing.
        rows += _listed(folder, "--file", own_file, "--includes")
    settings: GitSettings = {"remotes": {}, "user": [], "files": signatures}
    for _, file, name, value in rows:
        if file:
            signatures.setdefault(file, cache.file_signature(file))
        if name in _ABOUT_THE_USER:
            settings["user"].append((name, value))
        elif git_folder and value and name.startswith("remote.") and name.endswith(".url"):
            remote = name.removeprefix("remote.").removesuffix(".url")
            if _may_be_shorthand(value):
                value = git.answer(folder, "remote", "get-url", "--", remote).strip() or value
            settings["remotes"].setdefault(remote, Remote(value).without_login())
    return settings


def _listed(folder: str, *source: str) -> list[tuple[str, str, str, str]]:
    """The scope, file, name and value of each setting."""
    from precedent_cli.system import git

    listing = git.run(folder, "config", *source, "--list", "--show-scope", "--show-origin", "-z", seconds=5)
    fields = os.fsdecode(listing).split("\0")
    rows = []
    for scope, origin, setting in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        file = os.path.join(folder, origin.removeprefix("file:")) if origin.startswith("file:") else ""
        name, _, value = setting.partition("\n")
        rows.append((scope, file, name, value.strip()))
    return rows


def _remotes_without_git(git_folder: str) -> dict[str, str] | None:
    """For a container that has a checkout and no git: the remotes as git writes them. None if that may not be all."""
    try:
        with open(os.path.join(git_folder, "config"), "rb") as file:
            text = files.decode(file.read(1_000_000))
    except OSError:
        return None
    remotes = re.findall(r'(?m)^\[remote "(.+)"\]\s+url ?= ?([^\s"\\]+)\r?$', text)
    if "[include" in text.lower() or len(remotes) != text.lower().count("[remote"):
        return None
    return {name: Remote(address).without_login() for name, address in remotes}


def _users_files() -> list[str]:
    """Where git looks for the user's settings, which may not be there yet."""
    if named := os.environ.get("GIT_CONFIG_GLOBAL"):
        return [named]
    home = os.environ.get("HOME") or os.path.expanduser("~")
    settings_folder = os.environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config")
    return [os.path.join(home, ".gitconfig"), os.path.join(settings_folder, "git", "config")]


def _may_be_shorthand(url: str) -> bool:
    """Whether this is like `gh:me/app`, which git's `insteadOf` setting may stand behind."""
    prefix, _, rest = url.partition(":")
    return prefix.isalnum() and not rest.startswith("//")
