"""What a command is: a class with a typed attribute for each flag, and a `run` that returns an `Output`."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from precedent_cli.commands.support import parsing
from precedent_cli.project.context import Context


class Output:
    """What a command has to show: `data` with `--json`, else its rows of text. An empty row is left out."""

    def __init__(self, data: Mapping[str, object], *rows: str, failed: bool = False) -> None:
        self.data = data
        self.text = "\n".join(filter(None, rows))
        self.exit_code = int(failed)


class Flag:
    """One flag. It is spelled as the attribute that holds it, unless `names` says otherwise.

    Flags of one `group` exclude each other. `settings` go to argparse's `add_argument`.
    """

    def __init__(
        self, *, names: tuple[str, ...] = (), group: str = "", positional: bool = False, **settings: Any
    ) -> None:
        self.names = names
        self.group = group
        self.is_positional = positional
        self.settings = settings


def option(about: str, *, kind: Callable[[str], object] = parsing.text, **settings: Any) -> Any:
    """`--name VALUE`. `kind` checks and converts the value. Choices may be typed in any case."""
    return Flag(help=about, type=str.lower if "choices" in settings else kind, **settings)


def argument(about: str, **settings: Any) -> Any:
    """A value that stands with no flag before it."""
    return option(about, positional=True, **settings)


def switch(about: str, **settings: Any) -> Any:
    return Flag(help=about, action="store_true", default=False, **settings)


def repeated(about: str, **settings: Any) -> Any:
    """An option that may be given several times. A comma is part of its value."""
    return option(about, action="append", default=[], **settings)


def listed(about: str, *, kind: Callable[[str], str] = parsing.name, **settings: Any) -> Any:
    """An option that takes commas, repeats or both."""

    def items(value: str) -> list[str]:
        return [kind(item) for item in parsing.split_commas(value)]

    return option(about, kind=items, action="extend", default=[], **settings)


def number(about: str, default: int, metavar: str = "N") -> Any:
    return option(f"{about} (default: {default})", kind=parsing.count, default=default, metavar=metavar)


MIN_SHARED = number("tags that a comparable project shares", 1)


class Command:
    """An instance holds one command line: each flag's attribute has its value, or else its default."""

    HELP: ClassVar[str]
    EXAMPLE: ClassVar[str]

    project: str | None = option("the project's folder (default: the working directory)", kind=str, metavar="PATH")
    home: str | None = option("the store (default: PRECEDENT_HOME, else your data folder)", kind=str, metavar="DIR")
    json: bool = switch("print one JSON object")

    def __init__(self, **values: object) -> None:
        for name, flag in self.flags().items():
            setattr(self, name, values.get(name, flag.settings.get("default")))

    @classmethod
    def flags(cls) -> dict[str, Flag]:
        """By attribute: inherited ones first, and those of every command last."""
        attributes: dict[str, object] = {}
        for owner in [*reversed(cls.__mro__[:-2]), Command]:
            attributes |= vars(owner)
        return {name: value for name, value in attributes.items() if isinstance(value, Flag)}

    @classmethod
    def parser(cls, typed: set[str] | None = None, **settings: Any) -> parsing.Parser:
        """With `typed`, it has only the flags among those words, and those that must be given."""
        parser = parsing.Parser(**settings)
        groups: dict[str, Any] = {}
        for attribute, flag in cls.flags().items():
            names, dest = flag.names or ("--" + attribute.replace("_", "-"),), {"dest": attribute}
            if flag.is_positional:
                names, dest = (attribute,), {}
            elif typed is not None and typed.isdisjoint(names) and not flag.settings.get("required"):
                continue
            if flag.group and flag.group not in groups:
                groups[flag.group] = parser.add_mutually_exclusive_group()
            groups.get(flag.group, parser).add_argument(*names, **(flag.settings | dest))
        return parser

    def run(self, context: Context) -> Output:
        """Does the work, and prints nothing on stdout."""
        raise NotImplementedError
