"""Starts team mode: finds the project's ADR folders, marks them, and writes the decisions that have no file yet."""

from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any, TypedDict, final

from precedent_cli.adr.formats import note
from precedent_cli.adr.git_files import ignored
from precedent_cli.adr.live import Live
from precedent_cli.adr.shared import checkouts
from precedent_cli.adr.shared.madr import revise
from precedent_cli.adr.shared.pages import Pages
from precedent_cli.adr.shared.publishing import add_files
from precedent_cli.adr.walk import read_adrs
from precedent_cli.core.adr_places import home_of, is_adr_folder
from precedent_cli.core.errors import UserError
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import label, line, shell_word
from precedent_cli.identity import shared_marker
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.system.foreign_files import read_text
from precedent_cli.team import regrets

_CUSTOMARY = ("docs/adr", "doc/adr", "docs/adrs", "docs/decisions", "docs/architecture/decisions", "adr", "decisions")
_EXPLANATION = "# precedent reads this project's decisions from these folders, and writes new ones to the first.\n"
_MOST_LISTED = 20
_LONGEST_ROW = 2000


class ChangedFile(TypedDict):
    file: str
    diff: str


@final
class Sharing(TypedDict):
    shared: str  # the folder that new records go to
    folders: list[str]
    project: str
    found: int
    written: list[str]  # with `dry_run`, what would be
    changed: list[ChangedFile]  # those of `written` that were there before
    unread: list[SkippedFile]
    regrets_to_share: list[str]  # a command for each
    dry_run: bool
    store: str


def start(context: Context, *, dry_run: bool = False) -> Sharing:
    """Gives each of the project's settled decisions a file. Running it again writes only those that are missing."""
    if not context.place.root:
        raise UserError("this folder is in no git repository", fix="run it in the project's checkout, or `git init`")
    with context.reading() as view:
        project_folder = view.folder
    marked = shared_marker.shared_folders(project_folder)
    folders = marked or _adr_folders(Path(project_folder))
    with context.reading() if dry_run else context.writing() as view:
        shared = view.read_shared(view.lineage[0], folders)
        pages = Pages(project_folder)
        if not marked:
            pages.put(_marker(project_folder, folders), _EXPLANATION + "".join(f"{folder}\n" for folder in folders))
            _carry_over_amendments(view, shared, pages)
        sources = {uid: decision["source"] or "" for uid, decision in shared.decisions.items()}
        stored = shared.member.stored_decisions(view.graph).values()
        add_files(shared, [old for old in stored if old["uid"] not in sources], sources, pages)
        result: Sharing = {
            "shared": folders[0],
            "folders": folders,
            "project": view.project["name"],
            "found": len(shared.decisions),
            "written": sorted(pages.changed),
            "changed": [{"file": file, "diff": diff} for file, diff in pages.diffs().items()],
            "unread": [{"file": file, "reason": reason} for file, reason in shared.unread.items()],
            "regrets_to_share": regrets.commands_to_share(view, [*stored, *shared.decisions.values()]),
            "dry_run": dry_run,
            "store": context.store,
        }
        if not dry_run:
            pages.write()
            checkouts.remember(context, shared.member)
        return result


def describe(result: Sharing) -> str:
    keeps = "would keep" if result["dry_run"] else "keeps"
    rows = [f"{label(result['project'])} {keeps} its decisions in {', '.join(map(label, result['folders']))}."]
    if result["found"]:
        rows.append(f"{result['found']} record(s) there are read as they are, with no import.")
    for file in result["unread"]:
        rows.append(f"warning: {label(file['file'], 200)} is left out: {line(file['reason'])}")
    rows += describe_changes(result)
    for command in result["regrets_to_share"]:
        rows.append(f"The files call a choice settled that you regret. To tell the team: `{command}`")
    if result["written"]:
        rows += _written_rows(result)
    return "\n".join(rows)


def describe_changes(result: Sharing) -> list[str]:
    """The lines that change in files that were there before."""
    rows = []
    for changed in result["changed"]:
        verb = "would change" if result["dry_run"] else "changed"
        rows.append(f"Your own amendments {verb} {label(changed['file'], 200)}:")
        rows += [f"  | {line(row, _LONGEST_ROW)}" for row in changed["diff"].splitlines()]
    return rows


def _written_rows(result: Sharing) -> list[str]:
    written = result["written"]
    listing = [f"  {label(file, 200)}" for file in written[:_MOST_LISTED]]
    if len(written) > _MOST_LISTED:
        listing.append(f"  and {len(written) - _MOST_LISTED} more")
    if result["dry_run"]:
        return [f"It would write {len(written)} file(s):", *listing, "Nothing was changed."]
    paths = dict.fromkeys(path.rpartition("/")[0] or path for path in written)
    return [
        f"Wrote {len(written)} file(s). Read them for anything private before you commit them.",
        *listing,
        f"next: git add {' '.join(map(shell_word, paths))}",
    ]


def _marker(project_folder: str, folders: list[str]) -> str:
    """Where the marker goes. A team gets it only if git does not ignore it."""
    places = [shared_marker.NAME]
    if folders[0] == shared_marker.USUAL_FOLDER:
        places.insert(0, f"{shared_marker.USUAL_FOLDER}/{shared_marker.NAME}")
    hidden = ignored(project_folder, places)
    for place in places:
        if place not in hidden:
            return place
    raise UserError(f"git ignores {shared_marker.NAME}", fix=f"add the line !{shared_marker.NAME} to .gitignore")


def _adr_folders(project: Path) -> list[str]:
    """The folder that adr-tools is set to, then those that hold records, else one of a usual name. None is ignored."""
    held = Counter(_adr_folder_of(record.source) for record in read_adrs(project).records)
    holding = []
    for folder, count in held.items():
        is_hidden = folder.startswith(".")  # such folders are other tools' stores
        if not is_hidden and (count > 1 or is_adr_folder(folder.rpartition("/")[2])):
            holding.append(folder)
    holding.sort(key=lambda folder: (folder not in _CUSTOMARY, -held[folder], folder))
    usual = sorted(_CUSTOMARY, key=lambda folder: not (project / folder).is_dir())
    in_use = list(dict.fromkeys([*_adr_tools_folder(project), *holding]))
    inside = [folder for folder in [*in_use, *usual] if shared_marker.is_inside(str(project), folder)]
    hidden = ignored(str(project), [f"{folder}/new.md" for folder in inside])
    fit = [folder for folder in inside if f"{folder}/new.md" not in hidden]
    if not fit:
        cause = "git ignores every usual folder for decisions, or cannot read this repository"
        raise UserError(cause, fix=f"name a folder in a file {shared_marker.NAME}")
    return [folder for folder in in_use if folder in fit][: shared_marker.MOST_FOLDERS] or fit[:1]


def _adr_folder_of(source: str) -> str:
    """The ADR folder that holds a file. Records in `adr/backend` and `adr/web` have one folder."""
    home = home_of(source)
    named = [folder for folder in (home, *home.parents) if is_adr_folder(folder.name)]
    return (named[0] if named else home).as_posix()


def _adr_tools_folder(project: Path) -> list[str]:
    try:
        first_row = read_text(project / ".adr-dir", project).partition("\n")[0]
    except UserError:
        return []
    if not first_row:
        return []
    return [PurePosixPath(first_row.strip()).as_posix()]


def _carry_over_amendments(view: View, shared: Live, pages: Pages) -> None:
    """Writes into the files what was amended here since they were imported, as from now on the files win."""
    for uid, decision in shared.decisions.items():
        stored: Any = queries.decision(view.graph, uid) or {}
        amended = {name: stored[name] for name in stored.get("edits", ()) if name in note.FIELDS}
        if amended and (source := decision["source"]):
            pages.put(source, revise(source, pages.read(source), amended))
