"""Moves a store. Each step leaves a whole store in use, so a move that is cut short can simply be run again."""

import os
import shutil

from precedent_cli.core.errors import UserError
from precedent_cli.store import writer
from precedent_cli.store.graph import open_graph
from precedent_cli.store.journal import Journal
from precedent_cli.store.sync.join import all_lines
from precedent_cli.system import files, locations
from precedent_cli.system.settings import Settings
from precedent_cli.system.usage import usage_log

_COPIES = "store_copies"  # the setting that lists the stores which this one was copied from, or to


def create(journal: Journal) -> None:
    """Makes an empty store, or takes one that had moved back into use."""
    journal.lock().release()
    files.remove(writer.moved_marker(journal.store))


def copy(old: Journal, new: Journal) -> None:
    """Adds to `new`, which may be in use already, every line and setting of `old` that it lacks."""
    if os.path.join(new.store, "").startswith(os.path.join(old.folder, "")):
        raise UserError(f"{new.store} is inside the journal", fix="name a folder outside it")
    if os.path.isfile(new.store):
        raise UserError(f"{new.store} is a file", fix="name a folder")
    for path, why in old.absent_files().items():
        raise UserError(f"{path} would be left behind: {why}", fix="make the whole store available offline first")
    create(new)
    with open_graph(new, writing=True) as graph:
        held = set(all_lines(new))
        lacking = [line for line in dict.fromkeys(all_lines(old)) if line not in held]
        if lacking:
            writer.append_lines(graph, (line + b"\n" for line in lacking))
        if graph.meta.get("unscrubbed"):
            writer.scrub(graph)
    state = locations.state_folder(old.store)
    files.remove_folder(locations.sync_clone(old.store))  # the next sync fetches another
    if os.path.isdir(state):
        shutil.copytree(state, locations.state_folder(new.store), copy_function=_copy_if_new, dirs_exist_ok=True)
    _copy_if_new(usage_log(old.store).path, usage_log(new.store).path)
    files.remove(writer.moved_marker(new.store))
    stores = {old.store, new.store, *copies_of(old.store), *copies_of(new.store)}
    for store in stores:
        Settings(store).set(_COPIES, sorted(stores))


def copies_of(store: str) -> list[str]:
    """The folders where `init` may have left a copy of this store's journal, for `purge` to reach."""
    return [other for other in Settings(store).get(_COPIES, []) if other != store]


def move(old: Journal, new: Journal) -> bool:
    """Makes `new` this user's store. Returns whether the old journal was left for other machines that write to it."""
    with open_graph(old, writing=True):
        names = list(old.survey())
        copy(old, new)
        _point_at(new.store)
        files.make_private_folder(locations.state_folder(old.store))
        files.replace(writer.moved_marker(old.store), b"")
        # Deleting from a synced folder would empty the store of every machine that shares it.
        others_wrote = any(name != writer.own_file(old.store) for name in names)
        is_shared = others_wrote and not _is_default(old.store)
        if not is_shared:
            for name in names:
                files.remove(old.path(name))
    files.remove_folder(locations.derived_folder(locations.cache_folder(old.store)))
    return is_shared


def _is_default(store: str) -> bool:
    return store == os.path.realpath(locations.data_root())


def _point_at(store: str) -> None:
    if _is_default(store):
        files.remove(locations.pointer_file())
    else:
        files.make_private_folder(locations.data_root())
        files.replace(locations.pointer_file(), store.encode() + b"\n")


def _copy_if_new(source: str, target: str) -> None:
    if os.path.exists(source) and not os.path.exists(target):
        shutil.copy2(source, target)
