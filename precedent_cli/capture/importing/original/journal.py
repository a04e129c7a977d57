"""The original precedent's `journal.jsonl`, as operations of ours.

Ids and clocks follow from the journal alone. So a second import, on any machine, makes the same operations, and
whatever was said here since outranks them.
"""

import hashlib
import json
import time
from collections.abc import Iterable, Iterator
from typing import Any

from precedent_cli.adr.identifying import why_unfit
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.capture.importing.original import ORIGINAL
from precedent_cli.capture.importing.original.replay import BadLine, Entry, Line, Replay
from precedent_cli.core import names, operations, text
from precedent_cli.core.model import Operation
from precedent_cli.core.project_keys import ANY_CASE, folder_of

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
    # Added to each clock, so that what a longer journal says of an entry outranks what a shorter one said.
    head_start = replay.applied
    replaced: dict[Entry, list[Entry]] = {}
    for entry in replay.entries.values():
        for successor in dict.fromkeys(entry.successors):
            replaced.setdefault(successor, []).append(entry)
    for entry in replay.entries.values():
        fields = entry.fields | _decision_fields(entry) | {"supersedes": replaced.get(entry)}
        for name in operations.LINK_FIELDS:
            fields[name] = list(map(_uid, fields.get(name) or []))
        stated = {name: value for name, value in fields.items() if value}
        yield (
            entry.id,
            _stamped({"op": entry.kind, "target": _uid(entry)} | stated, entry.clock + head_start, entry.revision),
        )
    for project in replay.projects.all():
        if not folder_of(project.our_key()):
            yield project.key, _stamped(operations.setting(project.our_key(), ANY_CASE, True), 0, 0)
        if project.tags:
            now = [tag for tag, present in project.tags.items() if present]
            gone = [tag for tag, present in project.tags.items() if not present]
            tags = operations.tag(project.our_key(), now, gone)
            yield project.key, _stamped(tags, project.tagged + head_start, project.tagged)


def _decision_fields(entry: Entry) -> dict[str, Any]:
    if entry.project is None:
        return {}
    title = entry.fields["title"] or text.line(entry.fields["statement"]) or entry.id
    fields = {"project": entry.project.survivor().our_key(), "title": title}
    if entry.regret and not _regret_covers(entry.regret, entry):
        return fields | {"status": "deprecated", "because": f"Regretted: {entry.regret.fields['rationale']}"}
    return fields


def _regret_covers(regret: Entry, decision: Entry) -> bool:
    """Whether a regret names the decision's topic and choice. The original lists ids, which outlast a refiling."""
    for field in ("topics", "chose"):
        if names.key(regret.fields[field][0]) not in map(names.key, decision.fields[field]):
            return False
    return True


def _uid(entry: Entry) -> str:
    return f"{text.line(entry.id).replace('~', '-')}~{_digest([entry.kind, entry.id, entry.born])[:10]}"


def _stamped(operation: Operation, clock: int, revision: int) -> Operation:
    at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(clock // 1000))
    stamp = {"v": operations.VERSION, "id": _digest([operation, revision]), "clock": clock, "at": at}
    return stamp | {"via": ORIGINAL} | operation


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
