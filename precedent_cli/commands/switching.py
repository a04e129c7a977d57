"""What `on` and `off` share."""

from precedent_cli import operations
from precedent_cli.context import Context
from precedent_cli.model import Result


def switch(context: Context, *, on: bool) -> Result:
    """A module follows the project that contains it until it is switched itself."""
    with context.writing() as view:
        changed = bool(view.setting("off")) == on
        if changed:
            view.append(operations.setting(view.project["key"], "off", not on))
        return {"project": view.project["name"], "on": on, "changed": changed}
