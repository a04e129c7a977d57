"""`map`: every project's decisions as one HTML page."""

import os
from pathlib import Path

from precedent_cli.commands.support.command import Command, Output, option, switch
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote
from precedent_cli.map import render
from precedent_cli.map.content import Atlas
from precedent_cli.project.context import Context
from precedent_cli.system import files


class MapCommand(Command):
    HELP = "Draw all your decisions as one HTML page"
    EXAMPLE = "precedent map --out decisions.html --open"

    out: str | None = option("where to write (default: in the cache)", metavar="FILE")
    open: bool = switch("show it in your browser")

    def run(self, context: Context) -> Output:

        # The page holds every project's words, so by default it stays out of the repository, where `purge` reaches it.
        out = Path(os.path.expanduser(self.out or os.path.join(context.derived, "map.html"))).resolve()
        with context.reading() as view:
            atlas = Atlas(view)
        html, most_characters, most_body_characters = render.page(atlas)
        _write(out, html)
        if self.open:
            import webbrowser

            webbrowser.open(out.as_uri())
        texts_cut_to = most_characters if most_characters < render.MOST_CHARACTERS else None
        bodies_cut_to = most_body_characters if most_body_characters < render.MOST_BODY_CHARACTERS else None
        rows = [f"Drew {len(atlas.decisions)} decision(s) in {len(atlas.projects)} project(s): {out}"]
        if texts_cut_to:
            rows.append(f"Long texts were cut to {texts_cut_to} characters, to keep the page small.")
        if bodies_cut_to is not None:
            rows.append(f"The whole text of each record was cut to {bodies_cut_to} characters; `show` has it.")
        data = {"out": str(out), "decisions": len(atlas.decisions), "projects": len(atlas.projects), "bytes": len(html)}
        return Output({**data, "texts_cut_to": texts_cut_to, "bodies_cut_to": bodies_cut_to}, *rows)


def _write(out: Path, html: bytes) -> None:
    if out.exists() and not out.is_file():
        raise UserError(f"{quote(str(out))} is not a file", fix="pass --out a file name, such as map.html")
    try:
        files.make_private_folder(str(out.parent))
        files.replace(str(out), html, durable=False)
    except OSError as error:
        raise UserError(f"cannot write {quote(str(out))}: {error.strerror}", fix="pass --out another file") from error
