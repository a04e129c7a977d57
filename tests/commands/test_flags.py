"""Each flag's annotation says what its parser really gives, so that mypy's view of it is true."""

import pytest

from precedent_cli import commands
from precedent_cli.commands.support import parsing


def declared_types(flags_class):
    """As text, because the modules on the hot path cannot evaluate their annotations."""
    types = {}
    for each in reversed(flags_class.__mro__[:-1]):
        for name, annotation in each.__annotations__.items():
            if name.isupper():
                continue
            types[name] = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return types


@pytest.mark.parametrize("name", commands.NAMES)
def test_the_flags_class_matches_the_parser(name):
    declared = declared_types(commands.load(name))
    flags = [flag for flag in commands.parser_for(name)._actions if flag.dest != "help"]

    assert set(declared) == {flag.dest for flag in flags}
    for flag in flags:
        written = declared[flag.dest]
        may_be_missing = flag.default is None and not flag.required
        assert (written == "bool") == (flag.nargs == 0), flag.dest
        assert written.startswith("list") == (isinstance(flag.default, list) or flag.nargs in ("+", "*")), flag.dest
        if may_be_missing:
            assert "None" in written or "Optional" in written or written == "object", flag.dest
        if flag.type is parsing.count:
            assert written.startswith("int"), flag.dest
