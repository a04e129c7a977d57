"""Whose a project is. An owner is a remote's host and its first path part, such as `github.com/acme`."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Literal, TypeAlias

from precedent_cli.core.operations import stamp
from precedent_cli.core.project_keys import FORGES_THAT_IGNORE_CASE, any_case_key, folder_of, repository_of

if TYPE_CHECKING:
    from precedent_cli.core.model import Node, Operation

Kind: TypeAlias = Literal["mine", "work", "other"]

KINDS: tuple[Kind, ...] = ("mine", "work", "other")
LOCAL = "local"  # the owner of the projects that have no remote
NOWHERE = "-"  # where a regret was made, if outside any project
FORK_SETTING = "fork_of"  # the project setting that names the owner of a fork's upstream
CONFIDENTIAL = "confidential"  # the project setting by which it keeps its decisions from every other

# Some servers put one of these before the organisation, for all alike.
_SHARED_PREFIXES = ("scm", "git", "r", "a", "gerrit", "gitlab", "gitea", "bitbucket", "tfs", "v1", "repos", "srv")
_ITSELF = "\0"  # stands for a repository's own name


def owner_of(project: str) -> str:
    """The owner that a project's key names. Where the path names none, the repository is an owner by itself."""
    above, _, name = repository_of(project).rpartition("/")
    return _owner_above(above).replace(_ITSELF, name.casefold())


@functools.cache
def _owner_above(above: str) -> str:
    """The owner of the repositories at one address. Thousands of projects have only a few of those."""
    repository = f"{above}/{_ITSELF}"
    repository = any_case_key(repository) or repository
    if folder_of(repository):
        return LOCAL
    host, *steps = repository.casefold().removeprefix("www.").split("/")
    prefix_length = 0
    while prefix_length < len(steps) - 1 and steps[prefix_length] in _SHARED_PREFIXES:
        prefix_length += 1
    if host in FORGES_THAT_IGNORE_CASE:  # on these, such a word is an account's name
        prefix_length = 0
    return "/".join([host, *steps[: prefix_length + 1]])


def learn(said: Node, operation: Operation) -> None:
    """Takes an `owner` operation into what was said of owners. The latest stamp wins each field."""
    facts = dict(said.get(operation["name"], {}))
    for field in ("kind", "same_as"):
        if operation.get(field) and stamp(operation) > facts.get(field, [""])[0]:
            facts[field] = [stamp(operation), operation[field]]
    said[operation["name"]] = facts


class Owners:
    """Each project's owner, and each owner's kind.

    `said` is what `learn` gathered. `forks` maps a repository's key to the owner of its upstream.
    """

    def __init__(self, said: Node, forks: dict[str, str]) -> None:
        self._said = said
        self._forks = forks
        self.has_forks = bool(forks)
        self.has_strangers = any(self.stated_kind(owner) == "other" for owner in said)

    def of(self, project: str) -> str:
        upstream = self._forks and self._forks.get(repository_of(project))
        if upstream and self.stated_kind(upstream) != "mine":  # what a fork holds was written upstream
            return self.main_name(upstream)
        return self.main_name(owner_of(project)) if self._said else owner_of(project)

    def main_name(self, owner: str) -> str:
        """The owner that this one was joined to, or itself."""
        chain = [owner]
        while joined := self._said.get(chain[-1], {}).get("same_as"):
            if joined[1] in chain:  # a join was undone, or two machines joined in opposite directions
                return min(chain[chain.index(joined[1]) :])
            chain.append(joined[1])
        return chain[-1]

    def stated_kind(self, owner: str) -> Kind | None:
        """The kind that the user or a scan gave an owner. One that this version does not know lends nothing."""
        stated = self._said.get(self.main_name(owner), {}).get("kind")
        if not stated:
            return None
        return stated[1] if stated[1] in KINDS else "other"
