"""A remote's address in the form that may be saved and shown."""

from __future__ import annotations

import os


def without_credentials(address: str) -> str:
    """A web address loses its whole login, since a token may stand for the user's name. Others lose the password."""
    scheme, separator, rest = address.partition("://")
    if not separator:
        return address
    authority = rest.partition("/")[0]
    _, colon, port = authority.rpartition("]")[2].partition(":")
    password_has_slash = "@" not in authority and colon and not port.isdigit()
    at = (rest if password_has_slash else authority).rfind("@")
    user, place = rest[: max(at, 0)].partition(":")[0], rest[at + 1 :]
    if "ssh" in scheme.lower():
        return f"{scheme}://{user}@{place}" if user else f"{scheme}://{place}"
    return f"{scheme}://{place.partition('?')[0]}"


def from_anywhere(address: str) -> str:
    """The address with a local path made absolute. As in git, `host:path` has no slash before its colon."""
    before_colon, colon, _ = address.partition(":")
    is_path = not colon or "/" in before_colon or os.path.splitdrive(address)[0]
    return os.path.abspath(os.path.expanduser(address)) if is_path else address
