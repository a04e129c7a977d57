"""What `on` and `off` share."""

from typing import TypedDict

from precedent_cli.core import operations
from precedent_cli.project.context import Context


class Switched(TypedDict):
    project: str
    on: bool
    changed: bool


def switch(context: Context, *, on: bool) -> Switched:
    """A module follows the project that contains it until it is switched itself."""
    with context.writing() as view:
        changed = bool(view.setting("off")) == on
        if changed:
            view.append(operations.setting(view.project["key"], "off", not on))
        return {"project": view.project["name"], "on": on, "changed": changed}
