"""A project's decisions as MADR files in any folder."""

from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.text import quote
from precedent_cli.project.shared import madr, naming
from precedent_cli.project.shared.pages import Pages
from precedent_cli.project.shared.revising import revise
from precedent_cli.readers.adr import note


def export(decisions: list[Decision], project_folder: Path, out: Path) -> tuple[int, int]:
    """How many decisions the folder now holds, and how many files changed. An earlier export is brought up to date."""
    if out.exists() and not out.is_dir():
        raise UserError(f"{quote(str(out))} is a file", fix="pass a folder to --out")
    kept = {decision["uid"]: decision for decision in decisions if decision["status"] != "retracted"}
    originals = {
        uid: file.relative_to(out).as_posix()
        for uid, decision in kept.items()
        if decision["source"] and (file := project_folder / decision["source"]).is_relative_to(out) and file.exists()
    }
    earlier = {naming.mark_in(file.name): file.name for file in out.glob("adr-*.md")}
    named = {uid: naming.own_name(uid, decision) for uid, decision in kept.items()}
    sources = {uid: earlier.get(naming.mark_in(name), name) for uid, name in named.items()} | originals
    pages = Pages(out)
    for uid in kept.keys() - originals.keys():
        source, decision = sources[uid], kept[uid]
        links = madr.links(decision, sources)
        if (out / source).exists():
            words = {name: decision.get(name) for name in note.FIELDS}
            pages.put(source, revise(source, pages.read(source), words, links))
        else:
            pages.put(source, madr.render(uid, decision, *links))
    pages.write()
    return len(kept), len(pages.changed)
