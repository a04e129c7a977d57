"""Where an imported decision came from, as a place worth watching for later changes."""

from __future__ import annotations

from precedent_cli.core.model import Decision

_OTHER_TOOLS_FOLDERS = {".adr-agent", ".adr"}  # their files are not read as ADRs


def place_to_watch(decision: Decision) -> str:
    """The decision's folder, with a `/` at its end, if that is a folder of ADRs. Else its file. "" if it has none."""
    source = decision["source"]
    details = decision["details"]
    if not source or not details.get("digest") or not source.isprintable():
        return ""
    if not _OTHER_TOOLS_FOLDERS.isdisjoint(source.split("/")):
        return ""
    if details.get("entry") or details.get("alone"):
        return source
    from pathlib import PurePosixPath

    from precedent_cli.core.adr_places import home_of, is_adr_folder, is_serial, name_of

    home = home_of(source)
    is_among_records = any(map(is_adr_folder, home.parts)) or is_serial(name_of(PurePosixPath(source)))
    if home.parts and is_among_records:
        return f"{home}/"
    return source
