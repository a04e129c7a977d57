"""Appends operations. Once they are in the journal the write has succeeded, whatever becomes of the graph."""

from __future__ import annotations

import errno
import os
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UsageError, UserError, WriteRefused
from precedent_cli.core.model import Operation
from precedent_cli.store.journal import encode
from precedent_cli.system import files, locations, notices

if TYPE_CHECKING:
    from precedent_cli.store.graph import Graph


def moved_marker(store: str) -> str:
    """Exists once `init` has moved the store, for the sake of a writer that was already waiting at the old place."""
    return os.path.join(locations.state_folder(store), "moved")


def writer_id(store: str) -> str:
    """This machine's id as a writer. It is kept outside the store, so that a copy of the store gets a new one."""
    cache = locations.cache_folder(store)
    path = os.path.join(cache, "writer")
    try:
        if not os.path.exists(path):
            files.make_private_folder(cache)
            files.replace(path, os.urandom(6).hex().encode(), durable=False)
        with open(path, "rb") as file:
            kept = file.read(64).strip()
        if kept.isalnum():
            return kept.decode()
    except OSError:
        pass
    import platform

    return locations.digest(platform.node() + store)[:12]


def own_file(store: str) -> str:
    """The name of the journal file that this machine appends to."""
    return f"{writer_id(store)}.jsonl"


def append(graph: Graph, *groups: Collection[Operation]) -> None:
    """Masks, stamps and stores new operations, all or none. It passes over them twice, and never holds them all."""

    def stamped() -> Iterator[Operation]:
        return operations.stamping(chain(*groups), graph.meta.get("clock", 0))

    erases = has_secrets = False
    for operation in stamped():
        if cause := operations.fault(operation):
            raise UsageError(f"nothing was stored: {cause}", fix="pass it as plain Unicode text")
        operations.check_limits(operation)
        erases = erases or operation["op"] == "purge"
        has_secrets = has_secrets or secrets.masked_operation(operation) is not operation
    safe = map(secrets.masked_operation, stamped()) if has_secrets else stamped()
    append_lines(graph, map(encode, safe), erases=erases)
    if has_secrets:
        say_masked()


def say_masked() -> None:
    notices.say(f"what looked like a key, token or password was stored as {secrets.MASK}")


def append_lines(graph: Graph, lines: Iterable[bytes], *, erases: bool = False) -> None:
    """Stores lines that already have their stamps, in this machine's file. `erases` says that a purge is among them."""
    store = graph.journal.store
    if os.path.exists(moved_marker(store)):
        fix = "run the command again, or run `init` to use the old folder anew"
        raise UserError(f"nothing was stored: the store has moved from {store}", fix=fix)
    name = own_file(store)
    try:
        graph.journal.append(name, lines)
    except OSError as error:
        cause = f"nothing was stored: the store {store} cannot be written ({error.strerror})"
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise UserError(cause, fix="free some disk space and try again") from error
        raise WriteRefused(cause, fix="check its permissions, or run this outside any sandbox") from error
    if erases:  # catching up first would build the graph twice
        graph.journal.scrub()
        graph.rebuild(erase=True)
    else:
        graph.catch_up(grown=name)


def scrub(graph: Graph, words: Iterable[str] = ()) -> None:
    """Takes what is left of purged entries out of the journal, then out of everything derived from it."""
    if graph.journal.scrub(words) or graph.meta.get("unscrubbed"):
        graph.rebuild(erase=True)
