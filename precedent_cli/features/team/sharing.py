"""Starts team mode: finds the project's ADR folders, marks them, and writes the decisions that have no file yet."""

from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any, TypedDict, final

from precedent_cli.core.errors import UserError
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import line, shell_word
from precedent_cli.project import shared_marker
from precedent_cli.project.context import Context
from precedent_cli.project.shared import checkouts
from precedent_cli.project.shared.live import Shared
from precedent_cli.project.shared.pages import Pages
from precedent_cli.project.shared.publishing import add_files
from precedent_cli.project.shared.revising import revise
from precedent_cli.project.view import View
from precedent_cli.readers.adr import note
from precedent_cli.readers.adr.recognition import is_adr_folder
from precedent_cli.readers.adr.walk import home_of, read_adrs
from precedent_cli.readers.files import read_text
from precedent_cli.store import queries

_CUSTOMARY = ("docs/adr", "doc/adr", "docs/adrs", "docs/decisions", "docs/architecture/decisions", "adr", "decisions")
_EXPLANATION = "# precedent reads this project's decisions from these folders, and writes new ones to the first.\n"


@final
class Sharing(TypedDict):
    shared: str  # the folder that new records go to
    folders: list[str]
    project: str
    found: int
    written: list[str]
    unread: list[SkippedFile]
    store: str


def start(context: Context) -> Sharing:
    """Running it again writes only the files that are missing."""
    if not context.place.root:
        raise UserError("this folder is in no git repository", fix="run it in the project's checkout, or `git init`")
    with context.reading() as view:
        project_folder = view.folder
    marked = shared_marker.shared_folders(project_folder)
    folders = marked or _adr_folders(Path(project_folder))
    with context.writing() as view:
        shared = view.read_shared(view.lineage[0], folders)
        pages = Pages(project_folder)
        if not marked:
            place = f"{shared_marker.USUAL_FOLDER}/" if folders[0] == shared_marker.USUAL_FOLDER else ""
            pages.put(place + shared_marker.NAME, _EXPLANATION + "".join(f"{folder}\n" for folder in folders))
            _carry_over_amendments(view, shared, pages)
        sources = {uid: decision["source"] or "" for uid, decision in shared.decisions.items()}
        add_files(shared, [decision for decision in view.decisions() if decision["uid"] not in sources], sources, pages)
        pages.write()
        checkouts.remember(context, shared.member)
        return {
            "shared": folders[0],
            "folders": folders,
            "project": view.project["name"],
            "found": len(shared.decisions),
            "written": sorted(pages.changed),
            "unread": [{"file": file, "reason": reason} for file, reason in shared.unread.items()],
            "store": context.store,
        }


def describe(result: Sharing) -> str:
    rows = [f"{line(result['project'])} keeps its decisions in {', '.join(map(line, result['folders']))}."]
    rows += [f"{result['found']} record(s) there are read as they are, with no import."] if result["found"] else []
    rows += [f"warning: {line(file['file'])} is left out: {line(file['reason'])}" for file in result["unread"]]
    if written := result["written"]:
        paths = dict.fromkeys(path.rpartition("/")[0] or path for path in written)
        rows.append(f"Wrote {len(written)} file(s). Read them for anything private before you commit them.")
        rows.append(f"next: git add {' '.join(map(shell_word, paths))}")
    return "\n".join(rows)


def _adr_folders(project: Path) -> list[str]:
    """The folder that adr-tools is set to, then those that hold records, then an empty one of a usual name."""
    held = Counter(_adr_folder_of(record.source) for record in read_adrs(project).records)
    holding = [folder for folder in held if is_adr_folder(folder.rpartition("/")[2]) or held[folder] > 1]
    holding = [folder for folder in holding if not folder.startswith(".")]  # hidden ones are other tools' stores
    holding.sort(key=lambda folder: (folder not in _CUSTOMARY, -held[folder], folder))
    empty = [folder for folder in _CUSTOMARY if (project / folder).is_dir()][:1] or [shared_marker.USUAL_FOLDER]
    found = [*_adr_tools_folder(project), *holding] or empty
    if not (inside := [folder for folder in dict.fromkeys(found) if shared_marker.is_inside(str(project), folder)]):
        raise UserError(
            f"{line(found[0])} leads out of the project", fix=f"name another folder in a file {shared_marker.NAME}"
        )
    return inside[: shared_marker.MOST_FOLDERS]


def _adr_folder_of(source: str) -> str:
    """Records in `adr/backend` and `adr/web` have one folder."""
    home = home_of(source)
    named = [folder for folder in (home, *home.parents) if is_adr_folder(folder.name)]
    return (named[0] if named else home).as_posix()


def _adr_tools_folder(project: Path) -> list[str]:
    try:
        return [
            PurePosixPath(row.strip()).as_posix()
            for row in read_text(project / ".adr-dir", project).split("\n")[:1]
            if row
        ]
    except UserError:
        return []


def _carry_over_amendments(view: View, shared: Shared, pages: Pages) -> None:
    """From now on the files win, so they must first get what was amended here since they were imported."""
    for uid, decision in shared.decisions.items():
        stored: Any = queries.decision(view.graph, uid) or {}
        amended = {name: stored[name] for name in stored.get("edits", ()) if name in note.FIELDS}
        if amended and (source := decision["source"]):
            pages.put(source, revise(source, pages.read(source), amended))
