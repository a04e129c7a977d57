"""Which project a folder is in."""

import os
import re
from typing import NamedTuple

from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import FORGES_THAT_IGNORE_CASE, Remote, module_key, path_key, remote_key
from precedent_cli.identity import git_settings


class Level(NamedTuple):
    """A folder that could be a project."""

    folder: str
    key: str
    former_keys: list[str]  # those it had before it got a repository or a remote
    alias_key: str | None = None  # its key by the ssh alias in its remote; `key` then has the real host


class Place(NamedTuple):
    """A folder and the folders above it that may contain it."""

    levels: list[Level]  # nearest first
    root: str | None = None  # the top of its checkout
    git_folder: str | None = None  # where the repository's settings are
    remote: str | None = None  # the key of `origin`, else of the first remote by name
    upstream: str | None = None  # the key of the remote `upstream`, if that is another
    fault: UserError | None = None  # why git could not name the remotes. The keys are then not to be trusted.


def locate(folder: str) -> Place:
    """The place of a folder, which is given as a real path."""
    home = os.path.realpath(os.path.expanduser("~"))
    folders = [folder]
    while not (git_folder := _git_folder(folders[-1])):
        above = os.path.dirname(folders[-1])
        is_file_system_root = above == os.path.dirname(above)
        if is_file_system_root or home in (folders[-1], above):
            return Place([Level(path, path_key(path), []) for path in folders])
        folders.append(above)
    root = folders[-1]
    local = path_key(_main_folder(git_folder) or root)
    addresses: dict[str, str] = {}
    fault = None
    try:
        addresses = git_settings.read(root, git_folder)["remotes"]
    except UserError as error:
        fault = error
    keys = {name: _key_by_real_host(address, root) for name, address in addresses.items()}
    main = "origin" if "origin" in keys else min(keys, default="")
    remote = keys.get(main)
    as_written = remote and remote_key(addresses[main], root)
    levels = []
    for path in folders:
        inside = path[len(root) :].replace(os.sep, "/").strip("/")
        key = module_key(remote or local, inside)
        former_keys = [former for former in dict.fromkeys([module_key(local, inside), path_key(path)]) if former != key]
        alias_key = module_key(as_written, inside) if as_written and as_written != remote else None
        levels.append(Level(path, key, former_keys, alias_key))
    upstream = keys.get("upstream")
    return Place(levels, root, git_folder, remote, upstream if upstream != remote else None, fault)


def other_remotes(place: Place) -> list[str]:
    """The keys of a checkout's other remotes, and of the address that it was cloned from."""
    if not place.git_folder or not place.root:
        return []
    addresses = list(git_settings.read(place.root, place.git_folder)["remotes"].values())
    keys = [cloned_from(place)[0], *(_key_by_real_host(address, place.root) for address in addresses)]
    return [key for key in keys if key and key != place.remote]


def cloned_from(place: Place) -> tuple[str, str]:
    """The key of the repository that a checkout was cloned from, and the commit that it came with. Or both empty."""
    first_move = place.git_folder and _read(os.path.join(place.git_folder, "logs", "HEAD"))
    found = re.match(r"\w+ (\w+) .*\tclone: from (.+)", first_move or "")
    return (_key_by_real_host(found[2], place.root), found[1]) if found and place.root else ("", "")


def _main_folder(git_folder: str) -> str | None:
    """The one path that all worktrees of a repository share: its main checkout, or a bare repository's own name."""
    above, name = os.path.split(git_folder)
    if name in (".git", ".bare"):
        return above
    if name.endswith(".git"):
        return git_folder.removesuffix(".git")
    return None


def _read(path: str) -> str:
    """The start of a file as text, or "" where it cannot be read."""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read(4096))
    except (OSError, UnicodeError):
        return ""


def head_file(place: Place) -> str | None:
    """The file that names the branch which is checked out, in a repository."""
    return place.root and os.path.join(_own_git_folder(place.root), "HEAD")


def _own_git_folder(folder: str) -> str:
    dot_git = os.path.join(folder, ".git")
    if os.path.isfile(dot_git):  # a worktree or a submodule
        return os.path.join(folder, _read(dot_git).removeprefix("gitdir:").strip())
    return dot_git


def _git_folder(folder: str) -> str | None:
    """The folder that holds the repository's config, if `folder` is the top of a checkout."""
    dot_git = _own_git_folder(folder)
    if not os.path.exists(os.path.join(dot_git, "HEAD")):
        return None
    return os.path.realpath(os.path.join(dot_git, _read(os.path.join(dot_git, "commondir")).strip()))


def _key_by_real_host(address: str, root: str) -> str:
    """A remote's key, by the host behind its ssh alias. A forge's name is no alias, whatever proxy leads to it."""
    remote = Remote(address)
    if remote.is_ssh and remote.host not in FORGES_THAT_IGNORE_CASE:
        from precedent_cli.identity import ssh_config

        remote.host = ssh_config.host_name(remote.host) or remote.host
    return remote.key(root)
