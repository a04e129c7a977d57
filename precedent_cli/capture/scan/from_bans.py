"""Candidates from the bans that a repository's linters already hold."""

import re
import sys
from dataclasses import replace

from precedent_cli.capture.scan import bans, rivalry
from precedent_cli.capture.scan.bans.ban import Ban, line_of
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.mentions import Mentions, short_name
from precedent_cli.core import mentions, vocabulary
from precedent_cli.core.text import line
from precedent_cli.manifests.formats import BrokenManifest
from precedent_cli.manifests.holdings import Holding

MOST_BANS_IN_A_FILE = 100
_LONGEST_MESSAGE = 400

_NODE_MODULES = frozenset(
    "assert buffer child_process console crypto events fs http https net os path process stream url util".split()  # noqa: SIM905
)
_SAYS_TO_USE = re.compile(r"\b(?:use|using|switch to|replace with) [`'\"@]*$", re.IGNORECASE)
# Such a message keeps the package, and only says by which door to reach it.
_ONLY_REDIRECTS = re.compile(
    r"\b(?:directly|wrapper|re-?export\w*|lazy|lazily|dynamic import|here)\b|[\s'\"`][@~.]/", re.IGNORECASE
)


def candidates_from_bans(checkout: Checkout) -> list[Candidate]:
    found = []
    for path in filter(bans.may_hold_bans, checkout.files):
        text = checkout.text_of(path)
        try:
            listed = bans.read(path, text)
        except (BrokenManifest, RecursionError) as error:
            checkout.unread[path] = str(error)
            continue
        for written in listed[:MOST_BANS_IN_A_FILE]:
            ban = replace(written, message=line(written.message, _LONGEST_MESSAGE))
            banned = Holding(ban.name, ban.ecosystem, path)
            if _turns_down_a_package(ban, banned, checkout):
                candidate = _candidate(ban, banned, text, checkout.held)
                successors = [Holding(name, ban.ecosystem, path) for name in candidate.chose]
                if not rivalry.would_wrong_a_service(banned, successors):
                    found.append(candidate)
    return found


def _turns_down_a_package(ban: Ban, banned: Holding, checkout: Checkout) -> bool:
    """Whether a ban turns a package down, rather than keep layers apart or confine a package to one place."""
    if _ONLY_REDIRECTS.search(ban.message) or any(_is_part_of(banned, holding) for holding in checkout.held):
        return False
    if banned.options:
        return True
    if _is_built_in(ban) or not (ban.message or ban.instead):
        return False
    own_module = re.search(r"^module\s+(\S+)", checkout.text_of("go.mod"), re.MULTILINE)
    if own_module and ban.name.startswith(own_module[1].rpartition("/v")[0] or own_module[1]):
        return False
    return not _is_own_module(ban, checkout)


def _is_own_module(ban: Ban, checkout: Checkout) -> bool:
    """Whether the banned name is a Python or JavaScript module of the project itself."""
    if ban.ecosystem not in ("pypi", "npm"):
        return False
    folder, file = f"/{short_name(ban.name)}/", f"/{ban.name}.py"
    return any(folder in f"/{path}" or file in f"/{path}" for path in checkout.files)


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


def _candidate(ban: Ban, banned: Holding, text: str, held: list[Holding]) -> Candidate:
    line_number, quote = line_of(ban, text)
    instead = _replacement(ban, banned, held)
    chose = []
    topic = ""
    if instead:
        chose = [instead.name]
        topic = rivalry.shared_question(banned, instead)
    return Candidate(
        speaker="linter",
        source=f"{banned.file}:{line_number}",
        quote=quote,
        chose=chose,
        rejected=[ban.name],
        topics=[topic] if topic else rivalry.only_question([banned]),
        reason=ban.message,
        files=(banned.file,),
    )


def _replacement(ban: Ban, banned: Holding, held: list[Holding]) -> Holding | None:
    """The one rival that the ban's message names, or the one package of the project that it says to use."""
    if re.fullmatch(r"[\w-]+", ban.instead):
        return Holding(ban.instead, ban.ecosystem, banned.file)
    if re.search(r"\b(?:nor|neither)\b", ban.message):
        return None
    named = {}
    for mention in mentions.options_in(mentions.split(ban.message)):
        if vocabulary.any_are_rivals(banned.options, mention.options):
            rival = Holding(mention.name, ban.ecosystem, banned.file)
            named[rival.key] = rival
    packages = [holding for holding in held if holding.ecosystem == ban.ecosystem]
    for found in Mentions(packages).within(ban.message):
        # Many Go modules end in the name of a standard package, as in "Use errors".
        is_only_its_end = ban.ecosystem == "go" and "/" not in ban.message[found.start : found.end]
        if _SAYS_TO_USE.search(ban.message[: found.start]) and not is_only_its_end:
            named[found.holdings[0].key] = found.holdings[0]
    return next(iter(named.values())) if len(named) == 1 else None
