"""One file of passive-adr's `.adr/`, or of adr-agent's `.adr-agent/decisions/`, which says more in its front matter."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from precedent_cli.adr import front_matter
from precedent_cli.adr.formats import markdown
from precedent_cli.adr.formats.dates import Order, read_date
from precedent_cli.adr.formats.document import Document, plain
from precedent_cli.adr.formats.outcome import read_outcome
from precedent_cli.adr.formats.status import read_status
from precedent_cli.adr.formats.titles import title_in_name
from precedent_cli.adr.front_matter import Fields, as_text, as_texts
from precedent_cli.adr.records import Record
from precedent_cli.core import names
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Alternative, Draft
from precedent_cli.core.text import quote

_TITLE_ON_TOP = re.compile(r"\s*+# [^\n]*\n")

_FATES = {"chosen": "chose", "rejected": "rejected", "notchosen": "considered"}
_OBSERVED_TITLE = "uses "


@dataclass(frozen=True, slots=True)
class Parsed:
    record: Record
    fields: Fields  # the front matter, with its keys in lower case
    warnings: list[str]


def read(source: str, text: str, order: Order | None = None) -> Parsed:
    """What both tools write. Options never come from the prose. Raises `UserError` for a file that is no record."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    heading = found[0] if (found := _TITLE_ON_TOP.match(text)) else ""
    front, rest = front_matter.read(text.removeprefix(heading))
    fields, body = {key.lower(): value for key, value in front.items()}, heading + rest
    name = as_text(fields.get("id"))
    if not name:
        raise UserError("it has no complete front matter with an id")
    document = Document(markdown.parts(body))
    headings = [plain(section.heading) for section in document.sections if section.level == 1 and not section.role]
    title = " ".join((as_texts(fields.get("title")) or headings or [title_in_name(PurePosixPath(source))])[0].split())
    prose, _ = read_outcome(document, title)
    status = read_status(as_texts(fields.get("status")))
    draft = Draft(
        title=title,
        statement=prose["statement"],
        rationale=prose["rationale"],
        body=body.strip() or None,
        status=status.name,
        decided_by=as_text(fields.get("decided_by")),
    )
    warnings = [status.doubt] if status.doubt else []
    try:
        draft["created"] = read_date(as_text(fields.get("created") or fields.get("date")) or "", order)
    except UserError as error:
        warnings.append(f"it is left undated: {error}")
    record = Record(source, name, draft, _ids(fields.get("supersedes")), _ids(fields.get("superseded_by")))
    record.from_prose = ["statement", "rationale"]
    return Parsed(record, fields, warnings)


def _ids(value: object) -> list[str]:
    parts = map(str.strip, ",".join(as_texts(value)).split(","))
    return [part for part in parts if part.lower() not in ("", "-", "none", "n/a")]


def read_adr_agent(source: str, text: str, order: Order | None = None) -> Parsed:
    parsed = read(source, text, order)
    fields, draft = parsed.fields, parsed.record.draft
    scope = next(iter(_maps(fields.get("scope"))), {})
    options = _options(_maps(fields.get("alternatives")), parsed.warnings)
    draft |= options
    parsed.record.from_prose = [name for name in parsed.record.from_prose if name not in options]
    draft |= Draft(
        confidence=_word(fields.get("confidence")),
        observed_via=_word(fields.get("observed_via")),
        constraints=as_texts(fields.get("constraints_depended_on")),
        paths=as_texts(scope.get("paths")),
    )
    was_observed = draft["observed_via"] or draft["status"] == "observed"
    if was_observed and not draft["chose"] and draft["title"].lower().startswith(_OBSERVED_TITLE):
        draft["chose"] = [draft["title"][len(_OBSERVED_TITLE) :]]
    draft["topics"] = _topics(as_texts(scope.get("tags")), [*draft["chose"], *draft["rejected"], *draft["considered"]])
    return parsed


def _options(alternatives: list[Fields], warnings: list[str]) -> Draft:
    by_fate: dict[str, list[Alternative]] = {fate: [] for fate in _FATES.values()}
    for fields in alternatives:
        if not (name := as_text(fields.get("name"))):
            continue
        fate = _FATES.get("".join(filter(str.isalpha, _word(fields.get("outcome")) or "")))
        if fate is None:
            warnings.append(f"the outcome of {quote(name, 60)} is unknown, so it is read as considered")
        reason, constraint = as_text(fields.get("reason")), as_text(fields.get("constraint"))
        reversible = _word(fields.get("reversible"))
        option = Alternative(name=name, reason=reason, constraint=constraint, reversible=reversible)
        by_fate[fate or "considered"].append(option)
    draft = Draft(
        chose=_names(by_fate["chose"]), rejected=_names(by_fate["rejected"]), considered=_names(by_fate["considered"])
    )
    draft["alternatives"] = [*by_fate["rejected"], *by_fate["considered"]]
    draft["reversible"] = next((option["reversible"] for option in by_fate["chose"]), None)
    if reasons := [option["reason"] for option in by_fate["chose"] if option["reason"]]:
        draft["rationale"] = "; ".join(reasons)
    return draft


def _names(options: list[Alternative]) -> list[str]:
    return [option["name"] for option in options]


def _topics(tags: list[str], options: list[str]) -> list[str]:
    """The tags that name no option. adr-agent mixes topics with the packages that a record is about."""
    families = {names.family(names.key(option)) for option in options}
    return [tag for tag in tags if names.family(names.key(tag)) not in families]


def _maps(value: object) -> list[Fields]:
    """The maps in a field that holds one or a list of them, with their keys in lower case."""
    maps = []
    listed = value if isinstance(value, list) else [value]
    for item in listed:
        if isinstance(item, dict):
            maps.append({key.lower(): field for key, field in item.items()})
    return maps


def _word(value: object) -> str | None:
    return (as_text(value) or "").lower() or None
