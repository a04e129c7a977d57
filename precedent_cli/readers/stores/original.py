"""The original precedent's `journal.jsonl`, as operations of ours.

Ids and clocks follow from the journal alone. So a second import, on any machine, makes the same operations, and
whatever was said here since outranks them.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator
from typing import Any

from precedent_cli.core import names, operations, quickjson, text
from precedent_cli.core.model import Operation
from precedent_cli.core.project_keys import ANY_CASE, folder_of
from precedent_cli.readers.records import Reading, Remark
from precedent_cli.readers.stores import ORIGINAL
from precedent_cli.readers.stores.exported import why_unfit
from precedent_cli.readers.stores.original_lines import BadLine, Line
from precedent_cli.readers.stores.original_replay import Entry, Replay

_DAY = 86_400_000


def read(lines: Iterable[bytes], source: str, now: int) -> Reading:
    """`now` is in milliseconds. Raises `UserError` for a journal of a newer format."""
    reading, replay = Reading(), Replay(latest_clock=now + _DAY)
    for number, raw in enumerate(lines, 1):
        try:
            if raw.strip():
                replay.apply(line := Line(raw))
                reading.warnings += [Remark(f"{source}:{number}", warning) for warning in line.warnings]
        except BadLine as error:
            reading.skipped.append(Remark(source, f"line {number}: {error}"))
    for name, operation in _operations(replay):
        if cause := why_unfit(operation):
            reading.skipped.append(Remark(source, f"{text.quote(name, 80)}: {cause}"))
        else:
            reading.operations.append(operation)
    return reading


def _operations(replay: Replay) -> Iterator[tuple[str, Operation]]:
    lead = replay.applied  # so that what a longer journal says of an entry outranks what a shorter one said
    replaced: dict[Entry, list[Entry]] = {}
    for entry in replay.entries.values():
        for successor in dict.fromkeys(entry.successors):
            replaced.setdefault(successor, []).append(entry)
    for entry in replay.entries.values():
        fields = entry.fields | _decision_fields(entry) | {"supersedes": replaced.get(entry)}
        links = {name: [_uid(other) for other in fields.get(name) or []] for name in operations.LINK_FIELDS}
        stated = {name: value for name, value in (fields | links).items() if value}
        yield entry.id, _stamped({"op": entry.kind, "target": _uid(entry)} | stated, entry.clock + lead, entry.revision)
    for project in replay.projects.all():
        if not folder_of(project.our_key()):
            yield project.key, _stamped(operations.setting(project.our_key(), ANY_CASE, True), 0, 0)
        if project.tags:
            now, gone = ([tag for tag, present in project.tags.items() if present == side] for side in (True, False))
            tags = operations.tag(project.our_key(), now, gone)
            yield project.key, _stamped(tags, project.tagged + lead, project.tagged)


def _decision_fields(entry: Entry) -> dict[str, Any]:
    if entry.project is None:
        return {}
    title = entry.fields["title"] or text.line(entry.fields["statement"]) or entry.id
    fields = {"project": entry.project.survivor().our_key(), "title": title}
    if entry.regret and not _reaches(entry.regret, entry):
        return fields | {"status": "deprecated", "because": f"Regretted: {entry.regret.fields['rationale']}"}
    return fields


def _reaches(regret: Entry, decision: Entry) -> bool:
    """There a regret lists its decisions. Here it finds them by topic and choice, and would miss a refiled one."""
    return all(
        any(names.key(name) == names.key(regret.fields[field][0]) for name in decision.fields[field])
        for field in ("topics", "chose")
    )


def _uid(entry: Entry) -> str:
    return f"{text.line(entry.id).replace('~', '-')}~{_digest([entry.kind, entry.id, entry.born])[:10]}"


def _stamped(operation: Operation, clock: int, revision: int) -> Operation:
    at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(clock // 1000))
    stamp = {"v": operations.VERSION, "id": _digest([operation, revision]), "clock": clock, "at": at}
    return stamp | {"via": ORIGINAL} | operation


def _digest(value: object) -> str:
    return hashlib.sha256(quickjson.dumps(value).encode()).hexdigest()[:16]
