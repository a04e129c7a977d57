"""How two packages or tools stand to each other, as rivals or as one thing, and whether a sentence names one."""

import re
from collections.abc import Collection, Iterable

from precedent_cli.core import mentions, names, vocabulary, words
from precedent_cli.manifests.holdings import Holding

# Words in a package's name that tell its platform or its role, and that people leave out.
_TRIMMINGS = frozenset(
    """py python django flask js node go golang rs rust ruby rails php net dotnet java spring boot starter grunt gulp
    contrib plugin bundle core api cli sdk lib client abstractions extensions microsoft aspnetcore dom ci v
    javax jakarta""".split()  # noqa: SIM905
)


def short_name(name: str) -> str:
    """A name without its owner: the artifact of Maven coordinates, or the last part of an address or a scoped name."""
    return re.split("[:/]", name)[-1]


def telling_words(name: str) -> list[str]:
    """The words of a name that tell what it is, without their version numbers."""
    written = words.words(short_name(name))
    bare = [word.rstrip("0123456789") for word in written]
    return [word for word in bare if word and word not in _TRIMMINGS] or written


def named_in(sentence: str, holdings: Iterable[Holding]) -> list[Holding]:
    """Those that a sentence names as people write them: "Biome" for `@biomejs/biome`, "GitHub Actions"."""
    pieces = ["".join(words.words(piece)) for piece in re.split(r"[\s/:>→]+", sentence)]
    runs: set[str] = set()
    for length in range(1, mentions.MOST_NAME_WORDS + 1):
        runs.update("".join(pieces[start : start + length]) for start in range(len(pieces)))
    found = []
    for holding in holdings:
        spellings = [short_name(holding.name), *(option.name for option in holding.options if option.ecosystem)]
        if any("".join(words.words(spelling.removesuffix(" ci"))) in runs for spelling in spellings):
            found.append(holding)
    return found


def shared_question(old: Holding, new: Holding, still_used: Collection[str] = ()) -> str:
    """The question on which the table has them as rivals, or "".

    `still_used` are names of options. Dropping one client of a database that is still used turns no database down.
    """
    for one in old.options:
        for other in new.options:
            if one.name not in still_used and vocabulary.are_rivals(one, other):
                return next(question for question in one.questions if question in other.questions)
    return ""


def only_question(holdings: Iterable[Holding]) -> list[str]:
    """The one question that the known ones among these all answer. Empty where there is none, or several."""
    answered = []
    for holding in holdings:
        # A client's technology is left out: two Postgres drivers are no choice of database.
        for option in holding.options:
            if names.closeness(option.key, holding.key) == names.EXACT:
                answered.append(set(option.questions))
                break
    if not answered:
        return []
    common = set.intersection(*answered)
    return list(common) if len(common) == 1 else []


def would_wrong_a_service(old: Holding, successors: Iterable[Holding]) -> bool:
    """Whether a client package goes by its service's name, and no rival service came. The service may well stay."""
    if not old.is_package or old.ecosystem == "docker" or names.parts(names.key(old.name))[1]:
        return False
    services = [option for option in old.options if not option.ecosystem and not option.commands]
    return bool(services) and not any(vocabulary.any_are_rivals(services, new.options) for new in successors)


def is_renaming(old: Holding, new: Holding) -> bool:
    """Whether the new name is the old one under another owner, version or packaging."""
    old_words, new_words = set(telling_words(old.name)), set(telling_words(new.name))
    return not shared_question(old, new) and (old_words <= new_words or new_words <= old_words or _are_kin(old, new))


def may_replace(new: Holding, old: Holding) -> bool:
    """Whether a message that says so can be believed. An image is often named as the project itself is."""
    is_a_tool = not (old.is_package and new.is_package) and "docker" not in (old.ecosystem, new.ecosystem)
    are_of_a_kind = old.ecosystem == new.ecosystem or is_a_tool or bool(shared_question(old, new))
    return are_of_a_kind and not is_renaming(old, new)


def without_companions(holdings: Iterable[Holding]) -> list[Holding]:
    """Leaves out what only comes along with another of them: `diesel_migrations` with `diesel`."""
    kept: list[Holding] = []
    for holding in sorted(holdings, key=lambda each: (not each.options, len(short_name(each.name)))):
        if not any(_comes_along(holding, main) for main in kept):
            kept.append(holding)
    return kept


def _comes_along(holding: Holding, main: Holding) -> bool:
    is_named_after_it = set(telling_words(main.name)) <= set(words.words(holding.name))
    return holding.key == main.key or is_named_after_it or _are_kin(holding, main)


def _are_kin(one: Holding, other: Holding) -> bool:
    return bool(_owner(one)) and _owner(one) == _owner(other)


def _owner(holding: Holding) -> str:
    """Its npm scope, Maven group, Composer vendor or Go account; for NuGet, the first part of its name."""
    if holding.ecosystem == "nuget":
        return holding.name.partition(".")[0].lower()
    return holding.name.removesuffix(short_name(holding.name)).lower()
