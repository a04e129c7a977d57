"""How two packages or tools stand to each other: as rivals, or as one thing under two names."""

from collections.abc import Collection, Iterable

from precedent_cli.capture.scan.mentions import short_name, telling_words, words_of
from precedent_cli.core import names, vocabulary
from precedent_cli.manifests.holdings import Holding

# Words that a project swapped for each other when it renamed its packages.
_RENAMED_WORDS = ({"javax", "jakarta"}, {"girl", "bot"}, {"raven", "sentry"}, {"jade", "pug"}, {"rxjs", "rx"})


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
    if shared_question(old, new) and _owner(old) != _owner(new):
        return _bare_words(old) == _bare_words(new) and old.ecosystem != "go"
    old_words, new_words = _bare_words(old), _bare_words(new)
    if old_words <= new_words or new_words <= old_words or old_words ^ new_words in _RENAMED_WORDS:
        return not shared_question(old, new)
    if "".join(sorted(old_words)) == "".join(sorted(new_words)):
        return True
    return bool(_owner(old)) and _owner(old) == _owner(new) and not shared_question(old, new)


def may_replace(new: Holding, old: Holding) -> bool:
    """Whether a message that says so can be believed. An image is often named as the project itself is."""
    only_one_is_an_image = (old.ecosystem == "docker") != (new.ecosystem == "docker")
    are_of_two_ecosystems = old.is_package and new.is_package and old.ecosystem != new.ecosystem
    if (only_one_is_an_image or are_of_two_ecosystems) and not shared_question(old, new):
        return False
    is_its_plugin = set(words_of(new.name)) < set(words_of(old.name)) and not shared_question(old, new)
    return not is_its_plugin and not is_renaming(old, new)


def without_companions(holdings: Iterable[Holding]) -> list[Holding]:
    """Leaves out what only comes along with another of them: `diesel_migrations` with `diesel`."""
    kept: list[Holding] = []
    for holding in sorted(holdings, key=lambda each: (not each.options, len(short_name(each.name)))):
        if not any(_comes_along(holding, main) for main in kept):
            kept.append(holding)
    return kept


def _comes_along(holding: Holding, main: Holding) -> bool:
    if _owner(holding) and _owner(holding) == _owner(main):
        return True
    return holding.key == main.key or set(telling_words(main.name)) <= set(words_of(holding.name))


def _bare_words(holding: Holding) -> set[str]:
    return {word.rstrip("0123456789") for word in telling_words(holding.name)} - {"", "v"}


def _owner(holding: Holding) -> str:
    """Its npm scope, Maven group, Composer vendor or Go account; for NuGet, the first part of its name."""
    if holding.ecosystem == "nuget":
        return holding.name.partition(".")[0].lower()
    return holding.name.removesuffix(short_name(holding.name)).lower()
