"""A remote's address in the form that may be saved and shown."""

import os


def without_credentials(address: str) -> str:
    """The address without its secrets.

    A web address loses its whole login, since a token may stand for the user's name. An ssh one loses the password.
    """
    scheme, separator, rest = address.partition("://")
    if not separator:
        return address
    login, place = _split_off_login(rest)
    if "ssh" not in scheme.lower():
        return f"{scheme}://{place.partition('?')[0]}"
    if user := login.partition(":")[0]:
        return f"{scheme}://{user}@{place}"
    return f"{scheme}://{place}"


def _split_off_login(address: str) -> tuple[str, str]:
    """The login, which may be empty, and the rest of an address that has no scheme."""
    authority = address.partition("/")[0]
    _, colon, port = authority.rpartition("]")[2].partition(":")
    looks_like_a_password = bool(colon) and not port.isdigit()
    password_has_slash = looks_like_a_password and "@" not in authority
    login = (address if password_has_slash else authority).rpartition("@")[0]
    return login, address.removeprefix(f"{login}@")


def from_anywhere(address: str) -> str:
    """The address with a local path made absolute. As in git, `host:path` has no slash before its colon."""
    before_colon, colon, _ = address.partition(":")
    is_path = not colon or "/" in before_colon or os.path.splitdrive(address)[0]
    return os.path.abspath(os.path.expanduser(address)) if is_path else address
