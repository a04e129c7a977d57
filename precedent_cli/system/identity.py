"""Which project a folder is in, from git's own files: starting `git` would double the cost of a hook."""

from __future__ import annotations

import os

from precedent_cli.core.project_keys import module_key, path_key, remote_key


class Level:
    """A folder that could be a project, with the keys it had before it got a repository or a remote."""

    __slots__ = ("folder", "former_keys", "key")

    def __init__(self, folder: str, key: str, former_keys: list[str]) -> None:
        self.folder = folder
        self.key = key
        self.former_keys = [former for former in dict.fromkeys(former_keys) if former != key]


class Place:
    """A folder and the folders above it that may contain it, nearest first. `root` is its repository's top, if any."""

    __slots__ = ("levels", "root")

    def __init__(self, levels: list[Level], root: str | None) -> None:
        self.levels = levels
        self.root = root


def locate(folder: str) -> Place:
    """`folder` is a real path."""
    home, folders = os.path.realpath(os.path.expanduser("~")), [folder]
    while not (git_folder := _git_folder(folders[-1])):
        above = os.path.dirname(folders[-1])
        if home in (folders[-1], above) or above == os.path.dirname(above):
            return Place([Level(path, path_key(path), []) for path in folders], None)
        folders.append(above)
    root = folders[-1]
    local = path_key(_main_folder(git_folder) or root)
    repository = _remote(root, git_folder) or local
    levels = []
    for path in folders:
        inside = path[len(root) :].replace(os.sep, "/").strip("/")
        levels.append(Level(path, module_key(repository, inside), [module_key(local, inside), path_key(path)]))
    return Place(levels, root)


def _main_folder(git_folder: str) -> str | None:
    """The one path that all worktrees of a repository share: its main checkout, or a bare repository's own name."""
    above, name = os.path.split(git_folder)
    if name in (".git", ".bare"):
        return above
    return git_folder.removesuffix(".git") if name.endswith(".git") else None


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read(1_000_000)).removeprefix("\ufeff")
    except (OSError, UnicodeError):
        return ""


def _git_folder(folder: str) -> str | None:
    """The folder that holds the repository's config, if `folder` is the top of a checkout."""
    dot_git = os.path.join(folder, ".git")
    if os.path.isfile(dot_git):
        dot_git = os.path.join(folder, _read(dot_git).removeprefix("gitdir:").strip())
    if not os.path.exists(os.path.join(dot_git, "HEAD")):
        return None
    return os.path.realpath(os.path.join(dot_git, _read(os.path.join(dot_git, "commondir")).strip()))


def _remote(root: str, git_folder: str) -> str | None:
    config = _read(os.path.join(git_folder, "config"))
    if "[include" in config.lower():
        listed = [row.partition(" ") for row in _git(root, "config", "--get-regexp", r"^remote\..*\.url$").splitlines()]
        urls = {name[len("remote.") : -len(".url")]: url for name, _, url in reversed(listed)}
    else:
        urls = _remote_urls(config)
    if not urls:
        return None
    name = "origin" if "origin" in urls else min(urls)
    url = urls[name]
    prefix, colon, rest = url.partition(":")
    if colon and prefix.isalnum() and len(prefix) > 1 and not rest.startswith("//"):  # `gh:me/app`, by `insteadOf`
        url = _git(root, "remote", "get-url", "--", name).strip() or url
    return remote_key(url, root)


def _remote_urls(config: str) -> dict[str, str]:
    urls: dict[str, str] = {}
    remote = ""
    for row in config.splitlines():
        row = row.strip()
        if row.startswith("["):
            header, _, row = row[1:].partition("]")
            section, _, subsection = header.strip().partition(" " if '"' in header else ".")
            remote = subsection.strip().strip('"') if section.lower() == "remote" else ""
        name, _, value = row.partition("=")
        if remote and name.strip().lower() == "url" and (url := _config_value(value)):
            urls.setdefault(remote, url)
    return urls


def _config_value(written: str) -> str:
    kept, quoted, characters = [], False, iter(written)
    for character in characters:
        if character in "#;" and not quoted:
            break
        if character == '"':
            quoted = not quoted
        else:
            kept.append(next(characters, "") if character == "\\" else character)
    return "".join(kept).strip()


def _git(root: str, *words: str) -> str:
    from precedent_cli.system import git

    return git.answer(root, *words)
