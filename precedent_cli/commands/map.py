"""`map`: every project's decisions as one HTML page."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote
from precedent_cli.project.context import Context
from precedent_cli.system import files

HELP = "Draw all your decisions as one HTML page"
EXAMPLE = "precedent map --out decisions.html --open"


class Flags(parsing.CommonFlags):
    out: str | None
    open: bool


class Drawn(TypedDict):
    out: str
    decisions: int
    projects: int
    bytes: int
    texts_cut_to: int | None
    bodies_cut_to: int | None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=parsing.text, metavar="FILE", help="where to write (default: in the cache)")
    parser.add_argument("--open", action="store_true", help="show it in your browser")


def run(context: Context, args: Flags) -> Drawn:
    # `--help` loads every command, and should not load the template engine.
    from precedent_cli.map import render
    from precedent_cli.map.content import Atlas

    # The page holds every project's words, so by default it stays out of the repository, where `purge` reaches it.
    out = Path(os.path.expanduser(args.out or os.path.join(context.derived, "map.html"))).resolve()
    with context.reading() as view:
        atlas = Atlas(view)
    html, most_characters, most_body_characters = render.page(atlas)
    _write(out, html)
    if args.open:
        import webbrowser

        webbrowser.open(out.as_uri())
    return {
        "out": str(out),
        "decisions": len(atlas.decisions),
        "projects": len(atlas.projects),
        "bytes": len(html),
        "texts_cut_to": most_characters if most_characters < render.MOST_CHARACTERS else None,
        "bodies_cut_to": most_body_characters if most_body_characters < render.MOST_BODY_CHARACTERS else None,
    }


def _write(out: Path, html: bytes) -> None:
    if out.exists() and not out.is_file():
        raise UserError(f"{quote(str(out))} is not a file", fix="pass --out a file name, such as map.html")
    try:
        files.make_private_folder(str(out.parent))
        files.replace(str(out), html, durable=False)
    except OSError as error:
        raise UserError(f"cannot write {quote(str(out))}: {error.strerror}", fix="pass --out another file") from error


def render(result: Drawn) -> str:
    rows = [f"Drew {result['decisions']} decision(s) in {result['projects']} project(s): {result['out']}"]
    if result["texts_cut_to"]:
        rows.append(f"Long texts were cut to {result['texts_cut_to']} characters, to keep the page small.")
    if result["bodies_cut_to"] is not None:
        rows.append(f"The whole text of each record was cut to {result['bodies_cut_to']} characters; `show` has it.")
    return "\n".join(rows)
