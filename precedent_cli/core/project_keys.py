"""A project's key: `host/owner/repo` or an absolute path, with `#sub/folder` for a module."""

from __future__ import annotations

import os

from precedent_cli.core.text import line

# The setting of a project whose remote is known only in lower case, as the original precedent keeps it.
ANY_CASE = "any_case"

_ESCAPES = {code: f"%{code & 0xFF:02X}" for code in (*range(0x20), ord("#"), *range(0xDC80, 0xDD00))}


def path_key(folder: str) -> str:
    return folder.replace(os.sep, "/").translate(_ESCAPES)


def module_key(repository: str, inside: str) -> str:
    return f"{repository}#{inside.translate(_ESCAPES)}" if inside else repository


def remote_key(url: str, base: str = "") -> str:
    """One key for every way of writing a remote, with no user, password, port or query. `base` anchors a path."""
    scheme, has_scheme, rest = url.strip().rpartition("::")[2].partition("://")
    if not has_scheme:
        scheme, rest = "", scheme
    before_colon, colon, _ = rest.partition(":")
    if scheme.lower() == "file" or (not scheme and (not colon or "/" in before_colon or len(before_colon) == 1)):
        folder = os.path.realpath(os.path.join(base, os.path.expanduser(rest)))
        return path_key(folder.removesuffix(".git").rstrip(os.sep) or folder)
    # A password may hold `/` or `@` unescaped, so after `user:` all up to the last `@` goes.
    authority = rest.partition("/")[0]
    if "@" in authority or (scheme and ":" in authority and "@" in rest):
        rest = rest.rpartition("@")[2]
    rest = rest.partition("?")[0].partition("#")[0]
    host, _, path = rest.partition("/" if scheme else "]:" if rest.startswith("[") else ":")
    host = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    host, steps = host.lower(), [step for step in path.split("/") if step not in ("", "~")]
    if host in ("dev.azure.com", "ssh.dev.azure.com"):
        steps = [step for step in steps if step not in ("v3", "_git")]
    if host in ("ssh.github.com", "altssh.gitlab.com", "altssh.bitbucket.org", "ssh.dev.azure.com"):
        host = host.partition(".")[2]
    return "/".join([host, *steps]).removesuffix(".git").rstrip("/").translate(_ESCAPES)


def folder_of(key: str) -> str | None:
    """The folder of a project that has no remote."""
    if key.startswith("/") or key[1:3] == ":/":
        return key.replace("#", "/").replace("%23", "#")
    return None


def project_name(key: str) -> str:
    repository, _, inside = key.partition("#")
    name = repository.rpartition("/")[2] or repository
    return line((f"{name}/{inside}" if inside else name).replace("%23", "#"), 300) or "?"
