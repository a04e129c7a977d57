"""Which project a folder is in, from git's own files: starting `git` would double the cost of a hook."""

from __future__ import annotations

import os

from precedent_cli.core.project_keys import FORGES_THAT_IGNORE_CASE, Remote, module_key, path_key, remote_key

MOST_FILE_BYTES = 1_000_000


class Level:
    """A folder that could be a project.

    `former_keys` are those it had before it got a repository or a remote. `alias_key` is its key by the ssh alias in
    its remote, where there is one; `key` then has the real host.
    """

    __slots__ = ("alias_key", "folder", "former_keys", "key")

    def __init__(self, folder: str, key: str, former_keys: list[str], alias_key: str | None = None) -> None:
        self.folder = folder
        self.key = key
        self.former_keys = [former for former in dict.fromkeys(former_keys) if former != key]
        self.alias_key = alias_key


class Place:
    """A folder and the folders above it that may contain it, nearest first.

    In a repository, `root` is its top, `git_folder` holds its settings, and `remote` is its remote's key, if any.
    """

    __slots__ = ("git_folder", "levels", "remote", "root")

    def __init__(
        self, levels: list[Level], root: str | None = None, git_folder: str | None = None, remote: str | None = None
    ) -> None:
        self.levels = levels
        self.root = root
        self.git_folder = git_folder
        self.remote = remote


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
    remote, remote_by_alias = _remote_keys(root, git_folder)
    levels = []
    for path in folders:
        inside = path[len(root) :].replace(os.sep, "/").strip("/")
        former_keys = [module_key(local, inside), path_key(path)]
        alias_key = remote_by_alias and module_key(remote_by_alias, inside)
        levels.append(Level(path, module_key(remote or local, inside), former_keys, alias_key))
    return Place(levels, root, git_folder, remote)


def other_remotes(place: Place) -> list[str]:
    """The keys of a checkout's other remotes, and of the address that it was cloned from."""
    if not place.git_folder or not place.root:
        return []
    urls = list(_remote_urls(_read(os.path.join(place.git_folder, "config"))).values())
    first_move = _read(os.path.join(place.git_folder, "logs", "HEAD"), 4000).partition("\n")[0]
    if cloned_from := first_move.partition("\tclone: from ")[2]:
        urls.insert(0, cloned_from)
    keys = [remote_key(url, place.root) for url in urls]
    return [key for key in keys if key != place.remote]


def _main_folder(git_folder: str) -> str | None:
    """The one path that all worktrees of a repository share: its main checkout, or a bare repository's own name."""
    above, name = os.path.split(git_folder)
    if name in (".git", ".bare"):
        return above
    if name.endswith(".git"):
        return git_folder.removesuffix(".git")
    return None


def _read(path: str, most_bytes: int = MOST_FILE_BYTES) -> str:
    """The start of a file as text, or "" where it cannot be read."""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read(most_bytes)).removeprefix("\ufeff")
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


def _remote_keys(root: str, git_folder: str) -> tuple[str | None, str | None]:
    """The key of `origin`, else of the first remote by name. Then its key as written, if that is by an ssh alias."""
    config = _read(os.path.join(git_folder, "config"))
    urls = _remote_urls_from_git(root) if "[include" in config.lower() else _remote_urls(config)
    if not urls:
        return None, None
    name = "origin" if "origin" in urls else min(urls)
    remote = Remote(urls[name])
    if remote.is_ssh and not _real_host(remote) and _may_be_shorthand(urls[name]):
        remote = Remote(_ask_git(root, "remote", "get-url", "--", name).strip() or urls[name])
    as_written = remote.key(root)
    remote.host = _real_host(remote) or remote.host
    key = remote.key(root)
    return key, (as_written if as_written != key else None)


def _real_host(remote: Remote) -> str | None:
    """The host behind an ssh alias. A forge's own name is no alias, whatever proxy it is reached through."""
    if not remote.is_ssh or remote.host in FORGES_THAT_IGNORE_CASE:
        return None
    from precedent_cli.identity import ssh_config

    return ssh_config.host_name(remote.host)


def _may_be_shorthand(url: str) -> bool:
    """Whether this is like `gh:me/app`, which git's `insteadOf` setting may stand behind."""
    prefix, _, rest = url.partition(":")
    return prefix.isalnum() and not rest.startswith("//")


def _remote_urls(config: str) -> dict[str, str]:
    """The first address of each remote, by its name, from the text of a config file."""
    urls: dict[str, str] = {}
    remote = ""
    for row in config.splitlines():
        row = row.strip()
        if row.startswith("["):
            header, _, row = row[1:].partition("]")
            remote = _remote_named_by(header)
        name, _, value = row.partition("=")
        if remote and name.strip().lower() == "url" and (url := _config_value(value)):
            urls.setdefault(remote, url)
    return urls


def _remote_named_by(header: str) -> str:
    """The name in `remote "origin"`, or in the older `remote.origin`. Empty for any other section."""
    section, _, subsection = header.strip().partition(" " if '"' in header else ".")
    if section.lower() != "remote":
        return ""
    return subsection.strip().strip('"')


def _config_value(written: str) -> str:
    """A value without its quotes, backslashes and comment."""
    kept = []
    in_quotes = False
    characters = iter(written)
    for character in characters:
        if character in "#;" and not in_quotes:
            break
        if character == '"':
            in_quotes = not in_quotes
        elif character == "\\":
            kept.append(next(characters, ""))
        else:
            kept.append(character)
    return "".join(kept).strip()


def _remote_urls_from_git(root: str) -> dict[str, str]:
    """As `_remote_urls`, for a config that includes other files."""
    urls: dict[str, str] = {}
    for row in _ask_git(root, "config", "--get-regexp", r"^remote\..*\.url$").splitlines():
        setting, _, url = row.partition(" ")
        urls.setdefault(setting.removeprefix("remote.").removesuffix(".url"), url)
    return urls


def _ask_git(root: str, *words: str) -> str:
    from precedent_cli.system import git

    return git.answer(root, *words)
