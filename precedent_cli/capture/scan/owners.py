"""What a scan can tell of the owners of its repositories."""

from precedent_cli.capture.scan.results import ScannedOwner
from precedent_cli.capture.scan.survey import Survey
from precedent_cli.core.owners import LOCAL, owner_of
from precedent_cli.project.view import View
from precedent_cli.store import queries


def owners_of(view: View, surveys: list[Survey]) -> dict[str, ScannedOwner]:
    """The owner of each repository, by its key. A new owner in whose repositories the user has no commit is `other`."""
    known = {view.owners.of(key) for key in queries.project_keys(view.graph)}
    names = {}
    evidence: dict[str, list[bool | None]] = {}
    for survey in surveys:
        key, upstream = survey.repository.key, survey.repository.upstream
        name = view.owners.main_name(owner_of(key))
        is_worked_in = survey.is_worked_in
        if upstream and owner_of(upstream) not in (LOCAL, owner_of(key)):
            upstream_owner = view.owners.main_name(owner_of(upstream))
            if view.gate.kind(upstream_owner) != "mine":
                name, is_worked_in = upstream_owner, survey.is_upstream_worked_in
        names[key] = name
        evidence.setdefault(name, []).append(is_worked_in)
    owners = {}
    for name, worked_in in evidence.items():
        kind = view.gate.kind(name)
        is_new = name not in known and not view.owners.stated_kind(name)
        if is_new and kind == "work" and name != LOCAL and False in worked_in and True not in worked_in:
            kind = "other"
        owners[name] = ScannedOwner(name=name, kind=kind, is_new=is_new, repositories=len(worked_in))
    return {key: owners[name] for key, name in names.items()}
