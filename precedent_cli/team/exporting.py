"""A project's decisions as MADR files in any folder."""

from pathlib import Path

from precedent_cli.adr.formats import note
from precedent_cli.adr.shared import madr, naming
from precedent_cli.adr.shared.madr import revise
from precedent_cli.adr.shared.pages import Pages
from precedent_cli.adr.shared.publishing import fit_to_publish
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.text import quote


def export(decisions: list[Decision], project_folder: Path, out: Path) -> tuple[int, int]:
    """Writes the decisions as ADR files, or brings an earlier export up to date.

    Returns how many decisions the folder now holds, and how many files changed.
    """
    if out.exists() and not out.is_dir():
        raise UserError(f"{quote(str(out))} is a file", fix="pass a folder to --out")
    decisions = [decision for decision in decisions if decision["status"] != "retracted"]
    kept = {decision["uid"]: decision for decision in fit_to_publish(str(project_folder), decisions)}
    earlier = {naming.mark_in(file.name): file.name for file in out.glob("adr-*.md")}
    sources = {}
    originals = set()  # the decisions that were imported from a file in this very folder
    for uid, decision in kept.items():
        file = project_folder / (decision["source"] or "")
        if decision["source"] and file.is_relative_to(out) and file.exists():
            sources[uid] = file.relative_to(out).as_posix()
            originals.add(uid)
        else:
            name = naming.own_name(uid, decision)
            sources[uid] = earlier.get(naming.mark_in(name), name)
    pages = Pages(out)
    for uid in kept.keys() - originals:
        source, decision = sources[uid], kept[uid]
        links = madr.links(decision, sources)
        if (out / source).exists():
            words = {name: decision.get(name) for name in note.FIELDS}
            pages.put(source, revise(source, pages.read(source), words, links))
        else:
            pages.put(source, madr.render(uid, decision, *links))
    pages.write()
    return len(kept), len(pages.changed)
