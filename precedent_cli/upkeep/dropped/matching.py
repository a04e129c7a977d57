"""Whether packages stand for a chosen option, and which one took its place."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from precedent_cli.core import names, option_facts, vocabulary
from precedent_cli.core.traces import options_meant, traces_of

if TYPE_CHECKING:
    from precedent_cli.project.dropped import Drop


def spellings(option: str) -> list[str]:
    """The names under which a manifest may list the option."""
    found = [option]
    for line in options_meant(option):
        found += [line.name, *line.packages]
    return found


def search_words(option: str) -> set[str]:
    """Words of which a manifest's line holds one, if it lists the option or a client of it."""
    return {*spellings(option), *(package for _, _, package in traces_of(option)["imports"])}


class Packages:
    """Package names, in which options can be looked up."""

    def __init__(self, packages: Iterable[str]) -> None:
        self._by_family: dict[str, dict[str, str]] = {}
        for package in sorted(packages):
            key = names.key(package)
            self._by_family.setdefault(names.family(key), {})[key] = package

    def find(self, option: str) -> str:
        """The package that is the option, or a client of it. "" where there is none."""
        for wanted in map(names.key, spellings(option)):
            for key, package in self._by_family.get(names.family(wanted), {}).items():
                if names.closeness(wanted, key):
                    return package
        return ""


def drop_of(option: str, package: str, manifest: str, added: Collection[str], listed: Packages) -> Drop | None:
    """What it means that `package` left while others were `added`. `listed` is what the manifests hold now.

    A database's driver can leave while the database stays, behind an ORM. So that counts only once a rival is listed.
    """
    successor = _rival(option, Packages(added), listed) or _rival(option, listed, listed)
    is_only_a_client = not option_facts.ecosystems_of(option) and names.key(package) != names.key(option)
    if is_only_a_client and not successor and option_facts.lines_of(option):
        return None
    still_listed = [name for name in added if listed.find(name)]
    if not successor and len(still_listed) == 1 and not _answers_another_question(still_listed[0], option):
        successor = still_listed[0]
    return {"package": package, "manifest": manifest, "successor": successor}


def _rival(option: str, among: Packages, listed: Packages) -> str:
    for line in vocabulary.options_named(option):
        for rival in vocabulary.rivals_of(line):
            package = among.find(rival.name)
            if package and listed.find(package):
                return package
    return ""


def _answers_another_question(package: str, option: str) -> bool:
    """Whether the table knows both, and knows them for different jobs."""
    own, other = _questions(package), _questions(option)
    return bool(own and other) and own.isdisjoint(other)


def _questions(name: str) -> set[str]:
    found: set[str] = set()
    for line in vocabulary.options_named(name):
        found.update(line.questions)
    return found
