"""The page, with its styles, script and data inside it."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from precedent_cli.map.content import Atlas
from precedent_cli.map.marks import MARKS

MOST_BYTES = 10_000_000
MOST_CHARACTERS = 4000
MOST_BODY_CHARACTERS = 100_000
# The limits on short texts and on whole records, tried in turn until the page is small enough.
_LIMITS = ((MOST_CHARACTERS, MOST_BODY_CHARACTERS), (MOST_CHARACTERS, 6000), (600, 2000), (300, 500), (150, 0), (60, 0))

_PAGE = Path(__file__).with_name("page")
_STYLES = ("base.css", "matrix.css")
_SCRIPTS = ("elements.js", "model.js", "search.js", "address.js", "usual.js", "matrix.js", "panel.js", "main.js")


def page(atlas: Atlas) -> tuple[bytes, int, int]:
    """The page, and the lengths that short texts and whole records were cut to, so that it stays under its size."""
    for most_characters, most_body_characters in _LIMITS:
        html = _filled(atlas.content(most_characters, most_body_characters)).encode()
        if len(html) < MOST_BYTES:
            break
    return html, most_characters, most_body_characters


def _filled(atlas: dict[str, Any]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    style, script = _joined(*_STYLES), _joined(*_SCRIPTS)
    return environment.from_string(_joined("map.html")).render(
        atlas=atlas,
        marks=MARKS,
        style=Markup(style),
        style_hash=_policy_hash(style),
        script=Markup(script),
        script_hash=_policy_hash(script),
    )


def _joined(*names: str) -> str:
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


def _policy_hash(source: str) -> str:
    """The page's policy lets the browser run this text and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
