"""`audit`: fails where a manifest or a change uses what was turned down."""

import os
import re
from dataclasses import dataclass, field

from precedent_cli.adr import git_files
from precedent_cli.capture.analyze.models import Model
from precedent_cli.commands.support import model_flags, terminal
from precedent_cli.commands.support.command import Output, argument, option, switch
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.project_keys import folder_of, project_name
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.dependencies.inventory import Inventory, skipped_lines
from precedent_cli.guards import git_changes, github
from precedent_cli.guards.audit import Audit, AuditFinding, doubts
from precedent_cli.guards.github import Remark
from precedent_cli.identity.folders import known_folders
from precedent_cli.project.context import Context
from precedent_cli.reminders import signs
from precedent_cli.reminders.signs import Bearing
from precedent_cli.store import queries
from precedent_cli.system.diffs import FileChange

_NO_RECORDS = "no decisions are on record here, so nothing could be found; see --home, or `init --shared`"
_JSON_FIELDS = ("findings", "bearing", "checked", "skipped", "warnings", "incomplete")


@dataclass
class Audited:
    within: str  # the project's folder, from the top of its repository
    warnings: list[str]
    incomplete: bool  # whether some decisions or changed files could not be read
    findings: list[AuditFinding] = field(default_factory=list)
    bearing: list[Bearing] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)
    checked: int = 0
    counted: str = "dependencies"  # what `checked` counts
    model_failed: bool = False


class AuditCommand(model_flags.ModelFlags):
    HELP = "Fail where a manifest or a change uses what was turned down"
    EXAMPLE = "precedent audit --base main --format github"

    files: list[str] = argument("with --staged or --base, report only on these", kind=str, nargs="*", metavar="FILE")
    staged: bool = switch("judge only what the next commit adds or removes")
    base: str | None = option("judge only what changed since leaving REF", metavar="REF")
    everywhere: bool = switch("check the manifests of every known project")
    strict: bool = switch("fail also on another project's rejection, and on what cannot be read")
    format: str = option("github prints annotations", choices=("text", "github"), default="text")

    def run(self, context: Context) -> Output:
        if self.staged + bool(self.base) + self.everywhere > 1:
            raise UsageError("--staged, --base and --everywhere each choose what is checked", fix="pass one of them")
        model = self.chosen_model()
        if (self.files or model) and not (self.staged or self.base):
            raise UsageError("FILE and --with apply to a change", fix="pass --staged or --base REF too")
        if self.everywhere and self.format == "github":
            raise UsageError("annotations are for one repository, and name no other", fix="leave out --everywhere")
        with context.reading() as view:
            unread = doubts(view)
            has_records = queries.decision_count(view.graph) or view.shared or view.regrets() or view.principles()
            folder = view.folder
        project_folders = [member.folder for member in view.lineage]
        if context.place.root and (left_out := git_files.left_out(project_folders)):
            unread.append(f"{some(left_out, 3)} may bear on this, but the sparse checkout leaves that out")
        result = Audited(os.path.relpath(folder, context.place.root or folder), unread, incomplete=bool(unread))
        if not has_records:
            result.warnings.append(_NO_RECORDS)
        if self.everywhere:
            self._audit_everywhere(context, result)
        else:
            self._audit_here(context, model, result)
        if result.incomplete and self.strict:
            result.warnings.append("--strict fails, since not everything could be read")
        result.findings.sort(key=lambda finding: finding["severity"])
        if not self.everywhere:
            _write_summary(result)
        has_errors = any(each["severity"] == "error" for each in result.findings)
        failed = has_errors or result.model_failed or (self.strict and result.incomplete)
        return Output({name: getattr(result, name) for name in _JSON_FIELDS}, self._text(result), failed=failed)

    def _audit_here(self, context: Context, model: Model | None, result: Audited) -> None:
        is_public = self.format == "github" or bool(os.environ.get("CI") or os.environ.get("GITHUB_STEP_SUMMARY"))
        audit = Audit(context, strict=self.strict, is_public=is_public)
        if (self.staged or self.base) and not context.place.root:
            raise UserError("this folder is in no git repository, so it has no changes", fix="run plain `audit`")
        named = {os.path.join(os.path.realpath(os.path.dirname(file)), os.path.basename(file)) for file in self.files}
        if diff := self._diff(audit.folder, named):
            _refuse_unknown_files(named, diff)
            audit.check_changes(diff, named)
            result.counted = "changed file(s)"
            result.incomplete |= bool(audit.skipped)
            sides = [[change for change in side if not named or change.path in named] for side in diff]
            result.bearing = _bearing(audit, sides)
            if model:
                _ask(model, audit, sides[0], result)
        else:
            audit.check_manifests(Inventory(context))
            if self.base:
                result.warnings.append("this run has no change to compare, so every dependency was checked instead")
        result.findings = audit.findings
        result.checked = audit.checked
        result.skipped = audit.skipped
        if audit.left_out:
            more = f"{audit.left_out} more rest only on your own store, which the team lacks"
            result.warnings.append(f"{more}; --strict includes them")

    def _diff(self, folder: str, named: set[str]) -> git_changes.Diff | None:
        """The change to judge, or None to judge the manifests."""
        if self.staged:
            return (
                git_changes.for_pre_commit(folder, named)
                if os.environ.get("PRE_COMMIT")
                else git_changes.staged(folder)
            )
        base = self.base
        if base and re.fullmatch(r".*/|0{40,64}", base):  # `origin/$GITHUB_BASE_REF`, or the `before` of a first push
            if not os.environ.get("GITHUB_EVENT_NAME"):
                raise UserError(
                    f"{quote(base, 80)} names no branch, as happens outside a pull request",
                    fix="pass the commit to compare with, or run plain `audit`",
                )
            base = github.base_of_the_run(base if base.endswith("/") else "origin/")
        return git_changes.since(folder, base) if base else None

    def _audit_everywhere(self, context: Context, result: Audited) -> None:
        folders, absent = _project_folders(context)
        for folder in folders:
            try:
                there = Context(context.store, folder)
                audit = Audit(there, strict=self.strict)
                audit.check_manifests(Inventory(there))
            except UserError as error:
                result.skipped.append({"file": folder, "reason": line(error.cause)})
                continue
            for each in audit.findings:
                result.findings.append(
                    {**each, "project": audit.project, "folder": folder, "decided_in": each["project"]}
                )
            for skipped in audit.skipped:
                result.skipped.append({"file": os.path.join(folder, skipped["file"]), "reason": skipped["reason"]})
            result.checked += audit.checked
        with context.reading() as view:
            if view.gate.hides_a_confidential_one():
                result.warnings.append("confidential projects were not checked; run `audit` in each")
        if absent:
            result.warnings.append(f"not checked, as no folder on this machine is known for them: {some(absent, 10)}")

    def _text(self, result: Audited) -> str:
        if self.format == "github":
            rows = github.annotations(_remarks(result))
        else:
            rows = [*map(_row, result.findings), *skipped_lines(result.skipped), *result.warnings]
        rows.append(_headline(result))
        if result.findings and (way_ahead := result.findings[0]["way_ahead"]):
            rows.append(f"next: undo it or, if it is meant, record that: `{way_ahead}`")
        if bearing := _bearing_rows(result):
            rows += [
                "This change bears on these decisions. See that it keeps to them:",
                *(f"- {row}" for row in bearing),
            ]
        return github.as_log_text("\n".join(rows))


def _refuse_unknown_files(named: set[str], diff: git_changes.Diff) -> None:
    """A mistyped name would pass for a file with nothing wrong in it."""
    for path in sorted(named.difference(change.path for side in diff for change in side)):
        if not os.path.isfile(path) and not os.path.islink(path):
            raise UserError(f"{quote(path, 300)} is no file, and not in the change", fix="name files, or none at all")


def _bearing(audit: Audit, sides: git_changes.Diff) -> list[Bearing]:
    """The records whose signs or paths the change touches. In a merge, it must do so on every side."""
    touched: list[list[tuple[str, str, str]]] = []
    for side in sides:
        touched.append([])
        for top, triggers, changed in audit.watched_over(side):
            with top.reading() as view:
                root = view.lineage[-1].folder
                met = {touch.trigger["uid"] for change in changed for touch in signs.touched(triggers, change, root)}
                listed = [trigger for trigger in triggers if trigger["uid"] in met and audit.may_list(trigger, view)]
                for each in signs.bearing(view, listed, changed):
                    files = [audit.relative(os.path.join(root, file)) for file in each["files"]]
                    touched[-1] += [(each["id"], each["statement"], file) for file in files]
    on_every_side = set(touched[0]).intersection(*touched)
    found: dict[tuple[str, str], Bearing] = {}
    for record_id, statement, file in sorted(on_every_side):
        bearing = found.setdefault((record_id, statement), {"id": record_id, "statement": statement, "files": []})
        bearing["files"].append(file)
    return list(found.values())


def _ask(model: Model, audit: Audit, changed: list[FileChange], result: Audited) -> None:
    rules = {each["id"]: each["statement"] for each in result.bearing}
    review = audit.review_of(changed, rules, {file for each in result.bearing for file in each["files"]})
    if size := sum(map(len, review.prompts)):
        terminal.say(f"precedent: sending {size:,} characters of decisions and diff to {model.recipient}")
    try:
        review.run(model.ask)
    except UserError as error:
        result.model_failed = result.incomplete = True
        result.warnings.append(f"the audit fails, as the model could not judge the change: {line(str(error), 400)}")
    for breach in review.breaches:
        audit.report_breach(breach, review.rules[breach.id])
    if review.refused:
        result.warnings.append(f"{review.refused} of the model's findings named no changed line or no decision")
    if review.unsent:
        result.incomplete = True
        result.warnings.append(f"there was no room to show the model {some(review.unsent)}")


def _project_folders(context: Context) -> tuple[list[str], list[str]]:
    """Each known repository's folder, and the names of those with none. A module is audited with its repository."""
    with context.reading() as view:
        remembered = known_folders(context)
        repositories: dict[str, str] = {}
        for project in queries.projects(view.graph):
            repositories[project["key"].partition("#")[0]] = ""
        if context.place.root:
            repositories[view.lineage[-1].key] = context.place.root
        named_by_keys = [(key, folder_of(key)) for key in repositories]
        for key, folder in [*remembered.items(), *named_by_keys]:
            repository = view.vocabulary.project(key).partition("#")[0]
            if repositories.get(repository) == "" and folder and os.path.isdir(folder):
                repositories[repository] = Context(context.store, folder).place.root or folder
    absent = [project_name(key) for key, folder in repositories.items() if not folder]
    return sorted(set(filter(None, repositories.values()))), absent


def _headline(result: Audited) -> str:
    errors = sum(each["severity"] == "error" for each in result.findings)
    notes = len(result.findings) - errors
    skipped = f", {len(result.skipped)} file(s) skipped" if result.skipped else ""
    return f"{result.checked} {result.counted} checked: {errors} error(s), {notes} note(s){skipped}."


def _row(finding: AuditFinding) -> str:
    path = line(os.path.join(finding.get("folder", ""), finding["file"]), 1000)
    return f"{path}:{finding['line']}: {finding['severity']}: {_with_its_id(finding)}"


def _with_its_id(finding: AuditFinding) -> str:
    return f"{finding['message']}  [{label(finding['id'], 60)}]" if finding["id"] else finding["message"]


def _bearing_rows(result: Audited) -> list[str]:
    return [f"[{label(each['id'], 60)}] {quote(each['statement'])} in {some(each['files'])}" for each in result.bearing]


def _remarks(result: Audited) -> list[Remark]:
    def from_the_top(file: str) -> str:
        return os.path.normpath(os.path.join(result.within, file)).replace(os.sep, "/")

    remarks = []
    for each in result.findings:
        level = "error" if each["severity"] == "error" else "notice"
        remarks.append(Remark(level, _with_its_id(each), from_the_top(each["file"]), each["line"]))
    for skipped in result.skipped:
        remarks.append(Remark("warning", f"skipped: {skipped['reason']}", from_the_top(skipped["file"])))
    return remarks + [Remark("warning", warning) for warning in result.warnings]


def _write_summary(result: Audited) -> None:
    sections: dict[str, list[str]] = {}
    for remark in _remarks(result):
        sections.setdefault(f"{remark.level.title()}s", []).append(remark.with_its_place())
    sections["Decisions that this change bears on"] = _bearing_rows(result)
    try:
        github.write_summary(_headline(result), sections)
    except OSError as error:
        result.warnings.append(f"the job summary could not be written: {error.strerror}")
