"""Candidates from the bans that a repository's linters already hold."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from precedent_cli.capture.scan import linters, rivalry
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.linters import Ban
from precedent_cli.core import mentions, vocabulary
from precedent_cli.core.text import line
from precedent_cli.manifests.formats import BrokenManifest
from precedent_cli.manifests.holdings import Holding

MOST_BANS_IN_A_FILE = 100
_LONGEST_MESSAGE = 400

_NODE_MODULES = frozenset(
    "assert buffer child_process console crypto events fs http https net os path process stream url util".split()  # noqa: SIM905
)
_SAYS_TO_USE = re.compile(r"\b(?:use|using|switch to|replace with) (\S+)", re.IGNORECASE)
# Such a message keeps the package, and only says by which door to reach it.
_ONLY_REDIRECTS = re.compile(
    r"\b(?:directly|wrapper|re-?export\w*|lazy|lazily|dynamic import|here)\b|[\s'\"`][@~.]/", re.IGNORECASE
)


def candidates_from_bans(checkout: Checkout) -> Iterator[Candidate]:
    for path in filter(linters.may_hold_bans, checkout.files):
        text = checkout.text_of(path)
        try:
            listed = linters.read(path, text)
        except (BrokenManifest, RecursionError) as error:
            checkout.unread[path] = str(error)
            continue
        for written in listed[:MOST_BANS_IN_A_FILE]:
            ban = replace(written, message=line(written.message, _LONGEST_MESSAGE))
            banned = Holding(ban.name, ban.ecosystem, path)
            instead = _replacement(ban, banned, checkout.held)
            if _turns_down_a_package(ban, banned, checkout) and not rivalry.would_wrong_a_service(banned, instead):
                yield _candidate(ban, banned, instead, text)


def _turns_down_a_package(ban: Ban, banned: Holding, checkout: Checkout) -> bool:
    """Whether a ban turns a package down, rather than keep layers apart or confine a package to one place."""
    if _ONLY_REDIRECTS.search(ban.message) or any(_is_part_of(banned, holding) for holding in checkout.held):
        return False
    if banned.options:
        return True
    if _is_built_in(ban) or not (ban.message or ban.instead):
        return False
    if ban.ecosystem == "go":
        own_module = re.search(r"^module\s+(\S+)", checkout.text_of("go.mod"), re.MULTILINE)
        return not (own_module and ban.name.startswith(own_module[1].rpartition("/v")[0] or own_module[1]))
    folder, file = f"/{rivalry.short_name(ban.name)}/", f"/{ban.name}.py"
    is_own_module = any(folder in f"/{path}" or file in f"/{path}" for path in checkout.files)
    return not (is_own_module and ban.ecosystem in ("pypi", "npm"))


def _is_part_of(banned: Holding, holding: Holding) -> bool:
    name, held_name = banned.name.lower(), holding.name.lower()
    is_inside = name.startswith(f"{held_name}/") or held_name.startswith((f"{name}:", f"{name}/"))
    return holding.is_package and (banned.key == holding.key or is_inside)


def _is_built_in(ban: Ban) -> bool:
    if ban.ecosystem == "go":
        return "." not in ban.name.partition("/")[0]
    if ban.ecosystem == "npm":
        return ban.name in _NODE_MODULES
    return ban.ecosystem == "pypi" and ban.name in sys.stdlib_module_names


def _candidate(ban: Ban, banned: Holding, instead: list[Holding], text: str) -> Candidate:
    line_number, quote = linters.line_of(ban, text)
    topics = [topic for successor in instead if (topic := rivalry.shared_question(banned, successor))]
    return Candidate(
        speaker="linter",
        source=f"{banned.file}:{line_number}",
        quote=quote,
        chose=[successor.name for successor in instead],
        rejected=[ban.name],
        topics=topics or rivalry.only_question([banned]),
        reason=ban.message,
        files=(banned.file,),
    )


def _replacement(ban: Ban, banned: Holding, held: list[Holding]) -> list[Holding]:
    """The one rival that the ban's message names, or the one package of the project that it says to use."""
    if re.fullmatch(r"[\w-]+", ban.instead):
        return [banned._replace(name=ban.instead)]
    if re.search(r"\b(?:nor|neither)\b", ban.message):
        return []
    named = []
    for mention in mentions.options_in(mentions.split(ban.message)):
        if vocabulary.any_are_rivals(banned.options, mention.options):
            named.append(banned._replace(name=mention.name))
    advised = {name.strip("`'\".,;").lower() for name in _SAYS_TO_USE.findall(ban.message)}
    named += [holding for holding in held if holding.ecosystem == ban.ecosystem and holding.name.lower() in advised]
    return named[-1:] if len({holding.key for holding in named}) == 1 else []
