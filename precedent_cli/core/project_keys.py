"""A project's key: `host/owner/repo` or an absolute path, with `#sub/folder` for a module."""

import os
from collections import Counter
from collections.abc import Iterable

from precedent_cli.core.text import line

# The setting of a project whose remote is known only in lower case, as the original precedent keeps it.
ANY_CASE = "any_case"

# On these, `Me/App` and `me/app` are one repository. Any other server may tell them apart.
FORGES_THAT_IGNORE_CASE = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gitea.com", "dev.azure.com")
_SSH_DOORS = ("ssh.github.com", "altssh.gitlab.com", "altssh.bitbucket.org", "ssh.dev.azure.com")
_SSH_SCHEMES = ("", "ssh", "git+ssh", "ssh+git")

# Control characters, the `#` that starts a module, and the bytes of a file name that are not text.
_ESCAPES = {code: f"%{code & 0xFF:02X}" for code in (*range(0x20), ord("#"), *range(0xDC80, 0xDD00))}


def path_key(folder: str) -> str:
    """The key of a project that is known by its folder."""
    return folder.replace(os.sep, "/").translate(_ESCAPES)


def module_key(repository: str, inside: str) -> str:
    """The key of the folder `inside` a repository. An empty `inside` is the repository's top."""
    return f"{repository}#{inside.translate(_ESCAPES)}" if inside else repository


def repository_of(key: str) -> str:
    """A key without its module."""
    return key.partition("#")[0]


def is_within(key: str, outer: str) -> bool:
    """Whether a project is `outer`, or a module or folder inside it."""
    if key == outer or key.startswith(f"{outer}#"):
        return True
    has_subfolders = "#" in outer or folder_of(outer) is not None
    return has_subfolders and key.startswith(f"{outer}/")


def in_repository(key: str, repository: str) -> str:
    """The key of the same module in another repository."""
    return repository + key.removeprefix(repository_of(key))


class Remote:
    """A remote's address, taken apart. `host` is empty for a folder on this machine."""

    __slots__ = ("host", "is_ssh", "path")

    def __init__(self, url: str) -> None:
        address = url.strip().rpartition("::")[2]  # `helper::address` names a program that fetches the address
        scheme, separator, rest = address.partition("://")
        if not separator:
            scheme, rest = "", address
        self.host = ""
        self.path = rest
        self.is_ssh = False
        if scheme.lower() == "file" or (not scheme and not _is_host_and_path(rest)):
            return
        self.is_ssh = scheme.lower() in _SSH_SCHEMES
        place = _without_login(rest, has_scheme=bool(scheme)).partition("?")[0].partition("#")[0]
        if scheme:
            authority, _, self.path = place.partition("/")
        elif place.startswith("["):
            authority, _, self.path = place.partition("]:")
        else:
            authority, _, self.path = place.partition(":")
        if authority.startswith("["):  # an IPv6 address
            self.host = authority[1:].partition("]")[0].lower()
        else:
            self.host = authority.partition(":")[0].lower()

    def without_login(self) -> str:
        """An address that has the same key, and is safe to keep."""
        if not self.host:
            return f"file://{self.path}"
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'ssh' if self.is_ssh else 'https'}://{host}/{self.path}"

    def key(self, base: str = "") -> str:
        """The key, with no user, password, port or query. `base` is the folder that a relative path starts from."""
        if not self.host:
            folder = os.path.realpath(os.path.join(base, os.path.expanduser(self.path)))
            return path_key(folder.removesuffix(".git").rstrip(os.sep) or folder)
        host = self.host.partition(".")[2] if self.host in _SSH_DOORS else self.host
        filler = ("", "~", "v3", "_git") if host == "dev.azure.com" else ("", "~")
        steps = [step for step in self.path.split("/") if step not in filler]
        return "/".join([host, *steps]).removesuffix(".git").rstrip("/").translate(_ESCAPES)


def remote_key(url: str, base: str = "") -> str:
    """One key for every way of writing a remote."""
    return Remote(url).key(base)


def _is_host_and_path(address: str) -> bool:
    """Whether git reads this as `host:path`: no slash comes before the colon, and it is no drive letter."""
    before_colon, colon, _ = address.partition(":")
    return bool(colon) and "/" not in before_colon and len(before_colon) != 1


def _without_login(address: str, *, has_scheme: bool) -> str:
    """The address without its user and password.

    A password may hold `/` or `@` unescaped, so after `user:` all up to the last `@` goes.
    """
    authority = address.partition("/")[0]
    password_has_slash = has_scheme and ":" in authority and "@" in address
    if "@" in authority or password_has_slash:
        return address.rpartition("@")[2]
    return address


def any_case_key(key: str) -> str | None:
    """What all spellings of a key have in common, on a forge that ignores letter case. None anywhere else.

    Keys themselves keep their spelling, since a project's name is read from its key, and stores hold them.
    """
    host, *steps = repository_of(key).removeprefix("www.").lower().split("/")
    if host == "dev.azure.com" or host.endswith(".visualstudio.com"):
        host, steps = "dev.azure.com", _azure_steps(host, steps)
    if host not in FORGES_THAT_IGNORE_CASE:
        return None
    return in_repository(key, "/".join([host, *steps]))


def _azure_steps(host: str, steps: list[str]) -> list[str]:
    """The organisation, project and repository, from any of the addresses that Azure has given out."""
    steps = [step for step in steps if step not in ("_git", "_ssh", "defaultcollection")]
    if host == "vs-ssh.visualstudio.com":
        # In the oldest form, only the login names the organisation.
        return steps[1:] if steps[:1] == ["v3"] else [host, *steps]
    if host != "dev.azure.com":
        steps.insert(0, host.partition(".")[0])
    is_named_as_its_project = len(steps) == 2
    return [*steps, steps[-1]] if is_named_as_its_project else steps


def folder_of(key: str) -> str | None:
    """The folder of a project that has no remote."""
    if key.startswith("/") or key[1:3] == ":/":
        return key.replace("#", "/").replace("%23", "#")
    return None


def project_name(key: str) -> str:
    """The repository's name, or `repo/sub` for a module."""
    repository, _, inside = key.partition("#")
    name = repository.rpartition("/")[2] or repository
    if inside:
        name += f"/{inside}"
    return line(name.replace("%23", "#"), 300) or "?"


def distinct_names(keys: Iterable[str]) -> dict[str, str]:
    """Each key's name. Where projects share one, it starts with as much of the path as tells them apart."""
    names = {key: project_name(key) for key in keys}
    above = {key: repository_of(key).split("/")[:-1] for key in names}
    while True:
        uses = Counter(name.casefold() for name in names.values())
        alike = [key for key, name in names.items() if uses[name.casefold()] > 1 and above[key]]
        if not alike:
            return names
        for key in alike:
            names[key] = f"{line(above[key].pop(), 100)}/{names[key]}"
