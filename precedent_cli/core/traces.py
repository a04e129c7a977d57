"""The traces that using an option leaves: what code imports, which programs run and which files appear."""

from functools import cache
from typing import TypedDict

from precedent_cli.core import import_names, literals, names, vocabulary


class Traces(TypedDict):
    imports: list[tuple[str, str, str]]  # a stem, its ecosystem or "", and the package that it stands for
    programs: list[str]  # those that the table lists
    namesake: str  # a program of the option's own name, which the table may not know
    files: list[str]
    identifier: str


# Turning one of these down for one purpose says nothing of a module or a program of the same name.
_PLAIN_WORDS = """
    json yaml toml xml csv ini html css markdown text binary base64 hex uuid sql http https tcp udp ssh ssl tls dns
    email socket file files config settings env custom manual none native default system microsoft google static
    string time date datetime random queue cache log core common util utils data api app web client server test tests
    events stream types enum array list map set class function path os io net url re regex hash crypto token session
    python java javascript typescript node go golang rust ruby php kotlin dart elixir swift bash sh zsh shell git
    cat cd cp curl echo find grep ls mv rm sed awk sort diff copy source export sync wait watch open
"""
_PLAIN = frozenset(_PLAIN_WORDS.split())
_MOST_WORDS = 4
# Here a library often brings a program of its own name. The `openssl` program has nothing to do with Rust's crate.
_ECOSYSTEMS_WITH_PROGRAMS = ("pypi", "npm", "rubygems", "composer")


def traces_of(option: str) -> Traces:
    found: Traces = {"imports": [], "programs": [], "namesake": "", "files": [], "identifier": ""}
    if len(option.split()) > _MOST_WORDS:
        return found
    found["identifier"] = literals.identifier_text(option)
    known = options_meant(option)
    for each in known:
        found["programs"] += [command.partition(" ")[0] for command in each.commands]
        found["files"] += each.files
    for package in _packages(option, known):
        for stem, ecosystem in import_names.stems_of_package(package):
            if stem not in _PLAIN or (_is_a_package(package, ecosystem) and option.lower() not in _PLAIN):
                found["imports"].append((stem, ecosystem, package))
    may_be_a_program = all(each.ecosystem in _ECOSYSTEMS_WITH_PROGRAMS for each in known)
    if may_be_a_program and option.lower() not in _PLAIN and option.replace("-", "").isalnum():
        found["namesake"] = option.lower()
    return found


def options_meant(name: str) -> list[vocabulary.Option]:
    """The table's lines for a name. Unlike `options_named`, a client package does not bring its technology."""
    is_a_client = bool(names.parts(names.key(name))[1])
    return [option for option in vocabulary.options_named(name) if option.ecosystem or not is_a_client]


def library_of(package: str) -> str:
    """The library that a package is a part of, or "": tiptap for `@tiptap/core`, EF Core for its SQL Server provider.

    A service's or a company's scope stands for nothing: `@vercel/ncc` is no use of Vercel.
    """
    if package.startswith("@") and "/" in package:
        scope = package[1:].partition("/")[0].lower()
        is_a_service = any(not option.ecosystem for option in vocabulary.options_named(scope))
        has_a_core = names.family(names.key(f"@{scope}/core")) == names.key(scope)
        return "" if scope in _PLAIN or (is_a_service and not has_a_core) else scope
    parts = package.split(".")
    library = ".".join(parts[:2])
    return library if len(parts) > 2 and package[0].isupper() and names.is_well_known(library) else ""


def _packages(option: str, known: list[vocabulary.Option]) -> list[str]:
    """Every name under which the option can be a dependency."""
    packages = []
    is_only_a_word = any(each.is_plain_word and not each.ecosystem for each in known)  # `rest`, `sessions`
    if not is_only_a_word or import_names.is_built_in(option, "pypi"):  # `pickle`
        packages.append(option)
    for each in known:
        if each.ecosystem:
            packages += [each.name, *each.packages]
        else:
            packages += each.packages
    family, client, _, _ = names.parts(names.key(option))
    if not client:
        packages += _spellings_and_clients().get(family, [])
    return list(dict.fromkeys(packages))


def _is_a_package(name: str, ecosystem: str) -> bool:
    """Whether a plain stem is known to mean this package, as `yaml` means PyYAML in Python."""
    return bool(ecosystem) and name.lower() not in _PLAIN and not {"/", ":"}.intersection(name)


@cache
def _spellings_and_clients() -> dict[str, list[str]]:
    found = {}
    for row in import_names.table_rows(names.TABLE):
        listed = [name.strip() for name in row.replace("|", ",").split(",") if name.strip()]
        found[import_names.squash(listed[0])] = listed
    return found
