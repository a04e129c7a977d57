"""What goes against the record in a project's manifests, or in a change. Each act is judged in its own module."""

import os
from collections import Counter
from functools import cache
from typing import Literal, NotRequired, TypedDict

from precedent_cli.adr import git_files
from precedent_cli.core.headlines import rule_of
from precedent_cli.core.model import Verdict
from precedent_cli.core.owners import NOWHERE
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import label, line, quote
from precedent_cli.core.traces import library_of
from precedent_cli.dependencies.inventory import Inventory
from precedent_cli.guards import changes
from precedent_cli.guards.acts import Act
from precedent_cli.guards.diff_review import Breach, DiffReview
from precedent_cli.guards.git_changes import UNREAD, Diff
from precedent_cli.guards.matcher import Matcher
from precedent_cli.guards.objection import Objection
from precedent_cli.guards.watchlist import Watched
from precedent_cli.guards.watchlist_cache import Watchlists
from precedent_cli.manifests import languages, triggers
from precedent_cli.manifests.formats import BrokenManifest
from precedent_cli.manifests.specifiers import plain_name
from precedent_cli.manifests.tree import Tree, is_foreign, read_text
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.system.diffs import FileChange

_UNQUOTED = "{} goes against a private record ({}); to read it, run `precedent audit` on your own machine"


class AuditFinding(TypedDict):
    name: str
    manifest: str | None  # the file again, where it is a manifest
    file: str
    line: int
    kind: str  # of the objection
    act: str
    verdict: Verdict
    severity: Literal["error", "note"]
    id: str
    project: str | None  # whose record it is
    title: str
    topic: str | None
    option: str | None
    instead: list[str]
    reason: str | None
    inferred: bool
    message: str
    way_ahead: str
    # With `--everywhere`, `project` is where it was found, and these say the rest.
    folder: NotRequired[str]
    decided_in: NotRequired[str | None]


class Audit:
    """Collects the findings under the context's folder.

    `strict` makes an error of another project's rejection. `is_public` says that other people will read the result.
    """

    def __init__(self, context: Context, *, strict: bool, is_public: bool = False) -> None:
        self._context = context
        self._strict = strict
        self._is_public = is_public
        self._context_at = cache(lambda folder: Context(context.store, folder))
        self._watchlists = Watchlists(self._context_at)
        self._may_quote: dict[str, bool] = {}
        with context.reading() as view:
            self.folder = view.folder
            self.project = view.project["name"]
        self.findings: list[AuditFinding] = []
        self.skipped: list[SkippedFile] = []
        self.checked = 0  # dependencies, or changed files
        self.left_out = 0  # findings in a shared project that rest on the user's store alone
        self._reported: set[tuple[str, int, str, str]] = set()

    def check_manifests(self, inventory: Inventory) -> None:
        """Every direct dependency, against what is rejected or regretted."""
        text_of = cache(read_text)
        for folder, dependencies in inventory.by_project.items():
            self.checked += len(dependencies)
            acts = []
            for dependency in dependencies:
                if dependency.scope != "local":
                    act = Act("add", dependency.name, folder, dependency.ecosystem)
                    acts.append(act.in_file(os.path.normpath(os.path.join(self.folder, dependency.manifest)), 1))
            for act, objections in zip(acts, self._against(folder, acts), strict=True):
                if objections:
                    act.line = changes.line_naming(act.name, text_of(act.file))
                    self._report(objections)
        self.skipped += inventory.skipped()

    def _against(self, folder: str, acts: list[Act]) -> list[list[Objection]]:
        """The objections to each act. A shared project is judged by its files, so that every clone gets one answer.

        The user's regrets count as well, and with `strict`, so does the rest of their store.
        """
        context = self._context_at(folder)
        with context.reading() as view:
            personal = _turned_down(view, acts)
            if not view.teams:
                return personal
        with context.without_the_store().reading() as view:
            found = _turned_down(view, acts)
        for of_the_team, own in zip(found, personal, strict=True):
            for objection in own:
                if self._strict or objection.kind == "regretted":
                    of_the_team.append(objection)
            if own and not of_the_team:
                self.left_out += 1
        return found

    def check_changes(self, diff: Diff, only: set[str]) -> None:
        """What the changes add or remove, against all that the guards know. `only` names the files, if not all."""
        self.checked += sum(not only or change.path in only for change in diff[0])
        found, *on_other_sides = [self._objections(side) + self._objections_to_moves(side) for side in diff]
        for other in on_other_sides:
            there_too = {_where(objections[0].act) for objections in other}
            found = [objections for objections in found if _where(objections[0].act) in there_too]
        for objections in found:
            if not only or objections[0].act.file in only:
                self._report(objections)
        if only:
            named = set(map(self.relative, only))
            self.skipped = [each for each in self.skipped if each["file"] in named]

    def watched_over(self, changed: list[FileChange]) -> list[tuple[Context, list[Watched], list[FileChange]]]:
        """The changes under each watchlist, with its context and its triggers."""
        by_top: dict[Context, list[FileChange]] = {}
        for change in changed:
            by_top.setdefault(self._watchlists.top(change.folder), []).append(change)
        return [(top, self._watchlists.for_folder(top.folder)["triggers"], there) for top, there in by_top.items()]

    def may_list(self, trigger: Watched, view: View) -> bool:
        """Whether a record may be named with no finding. In public, that is only for the project's own decisions."""
        if not self._is_public:
            return True
        folder = trigger["folder"] or view.folder
        is_a_decision = view.decision(trigger["uid"]) is not None
        return is_a_decision and os.path.isdir(folder) and self.may_quote(trigger["uid"], folder)

    def review_of(self, changed: list[FileChange], bearing: dict[str, str], at_stake: set[str]) -> DiffReview:
        """What a model is to judge: the rules that bear on the change, and those with nothing to tell that by.

        The files `at_stake` come first.
        """
        rules = dict(bearing)
        for folder in dict.fromkeys(change.folder for change in changed):
            with self._context_at(folder).reading() as view:
                for decision in view.decisions(inherited=True):
                    is_in_force = decision["status"] == "accepted" and not decision["regretted"]
                    has_marks = decision["card"] or decision["signs"] or decision["paths"]
                    if is_in_force and not has_marks and self.may_quote(decision["uid"], folder):
                        rules.setdefault(decision["id"], f"{decision['title']}: {rule_of(decision, 1000)}")
        by_name = {self.relative(change.path): change for change in changed if changes.is_hand_written(change)}
        # A file of environment variables holds secrets that no mask can tell.
        names = sorted((name for name in by_name if not name.endswith(".env")), key=lambda name: name not in at_stake)
        return DiffReview(rules, {name: by_name[name] for name in names})

    def report_breach(self, breach: Breach, rule: str) -> None:
        finding: AuditFinding = {
            "name": breach.id,
            "manifest": None,
            "file": breach.file,
            "line": breach.line,
            "kind": "judged",
            "act": "text",
            "verdict": "conflict",
            "severity": "error" if self._strict else "note",
            "id": breach.id,
            "project": None,
            "title": rule,
            "topic": None,
            "option": None,
            "instead": [],
            "reason": breach.reason,
            "inferred": True,
            "message": f"a model says that this goes against {quote(rule)}: {quote(breach.reason)}",
            "way_ahead": "",
        }
        self.findings.append(finding)

    def _objections(self, changed: list[FileChange]) -> list[list[Objection]]:
        """The objections to each act that has any."""
        changed_files = {change.path for change in changed}
        by_folder: dict[str, list[Act]] = {}
        for act in self._acts_in_manifests(changed) + self._other_acts(changed):
            by_folder.setdefault(act.folder, []).append(act)
        found: list[list[Objection]] = []
        for folder, acts in by_folder.items():
            with self._context_at(folder).reading() as view:
                found += filter(None, map(Matcher(view, changed_files).objections, acts))
        return found

    def _objections_to_moves(self, changed: list[FileChange]) -> list[list[Objection]]:
        """What speaks against a moved file in its new place, and did not in its old one.

        It may come from a folder that is not read, a module with an exception, or outside a decision's paths.
        """
        moves = [change for change in changed if change.former_path != change.path]
        former_paths = {move.path: move.former_path for move in moves}
        judged = [move for move in moves if not is_foreign(self.relative(move.former_path))]
        stood: set[tuple[str, str, str]] = set()
        for objections in self._objections([FileChange(move.former_path, None, move.after) for move in judged]):
            stood.update((each.act.file, each.uid, each.act.name) for each in objections)
        found = []
        for objections in self._objections([FileChange(move.path, None, move.after) for move in moves]):
            found.append(
                [each for each in objections if (former_paths[each.act.file], each.uid, each.act.name) not in stood]
            )
        return list(filter(None, found))

    def _acts_in_manifests(self, changed: list[FileChange]) -> list[Act]:
        """A package that only moves from one manifest to another is neither added nor removed."""
        tree = Tree(self.folder, self._context.place.root)
        acts = []
        for change in changed:
            if triggers.manifest_format(change.path):
                emptied = FileChange(change.path, change.before, change.after or "")
                try:
                    acts += changes.acts_in_manifest(emptied, tree)
                except BrokenManifest as error:
                    acts += self._acts_in_mended(change, tree, error)
        added = {plain_name(act.name): act.name for act in acts if act.kind == "add"}
        removed = {plain_name(act.name) for act in acts if act.kind == "remove"}
        moved = removed.intersection(added)
        deleted = {change.path for change in changed if change.after is None}
        for act in acts:
            act.adds = list(added.values())
        kept = []
        for act in acts:
            has_only_moved = plain_name(act.name) in moved or _only_moves_a_version(act, changed)
            if not has_only_moved and act.file not in deleted:
                kept.append(act)
        return kept

    def _acts_in_mended(self, change: FileChange, tree: Tree, error: BrokenManifest) -> list[Act]:
        """Where only the earlier text is broken, whatever it does not even mention is new."""
        try:
            acts = changes.acts_in_manifest(FileChange(change.path, "", change.after), tree)
        except BrokenManifest:
            self._skip(change, line(str(error)))
            return []
        return [act for act in acts if act.name not in (change.before or "")]

    def _other_acts(self, changed: list[FileChange]) -> list[Act]:
        moved: Counter[str] = Counter()
        for change in changed:
            moved.update(change.changed_lines()[1])
        acts = []
        for change in changed:
            acts += changes.acts_in_new_file(change)
            language = languages.language_of(change.path)
            if language and language.ecosystem and (changes.is_too_large(change) or change.before == UNREAD):
                self._skip(change, f"it is binary, or longer than {changes.LONGEST_SOURCE:,} characters")
            elif language:
                acts += changes.acts_in_code(change, self._watchlists.for_folder(change.folder), moved)
        return acts

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.folder).replace(os.sep, "/")

    def _skip(self, change: FileChange, reason: str) -> None:
        skipped: SkippedFile = {"file": self.relative(change.path), "reason": reason}
        if skipped not in self.skipped:
            self.skipped.append(skipped)

    def may_quote(self, uid: str, folder: str) -> bool:
        """Whether a record's words may be shown. In public, those of another project or an ignored file may not."""
        if self._is_public and uid not in self._may_quote:
            with self._context_at(folder).reading() as view:
                self._may_quote[uid] = _is_for_the_team(view, uid)
        return self._may_quote.get(uid, True)

    def _fails(self, objection: Objection) -> bool:
        return objection.is_firm and (self._strict or not objection.is_borrowed)

    def _report(self, objections: list[Objection]) -> None:
        """One finding for an act: its first error, or else this project's own word."""
        objection = min(objections, key=lambda each: (not self._fails(each), each.is_borrowed))
        act = objection.act
        file = self.relative(act.file)
        # One line of code can fit a record in several ways. One line of a manifest can list several packages.
        is_in_a_manifest = act.kind in ("add", "remove")
        said = (file, act.line, objection.uid, act.name if is_in_a_manifest else "")
        if said in self._reported:
            return
        self._reported.add(said)
        is_quoted = self.may_quote(objection.uid, act.folder)
        shown = objection if is_quoted else objection.without_its_record()
        finding: AuditFinding = {
            "name": objection.name,
            "manifest": file if is_in_a_manifest else None,
            "file": file,
            "line": act.line,
            "kind": objection.kind,
            "act": act.kind,
            "verdict": objection.verdict,
            "severity": "error" if self._fails(objection) else "note",
            "id": shown.id,
            "project": shown.project or None,
            "title": shown.title,
            "topic": shown.topic or None,
            "option": shown.option,
            "instead": shown.instead,
            "reason": shown.reason or None,
            "inferred": bool(objection.read_from),
            "message": objection.sentence() if is_quoted else _UNQUOTED.format(label(objection.name), objection.kind),
            "way_ahead": objection.way_ahead() if is_quoted else "",
        }
        self.findings.append(finding)


def _where(act: Act) -> tuple[str, str, str, int]:
    """The same for one act, whichever parent of a merge it was found against. A removal's line is the parent's."""
    return act.kind, act.name, act.file, 0 if act.kind == "remove" else act.line


def _is_for_the_team(view: View, uid: str) -> bool:
    """Whether a record is this project's own, inherited or made for all projects, and from no file that git ignores."""
    if not (decision := view.decision(uid)):
        regrets = [regret for regret in view.regrets() if regret["made_in"] in (NOWHERE, *view.depths)]
        return any(record["uid"] == uid for record in [*regrets, *view.principles()])
    if decision["project"] not in view.depths:
        return False
    return not git_files.private(view.lineage[view.depths[decision["project"]]].folder, [decision])


def _turned_down(view: View, acts: list[Act]) -> list[list[Objection]]:
    matcher = Matcher(view)
    found = []
    for act in acts:
        objections = matcher.turned_down(act, act.name)
        if not objections and (library := library_of(act.name)):
            objections = matcher.turned_down(act, library)
        found.append(objections)
    return found


def _only_moves_a_version(act: Act, changed: list[FileChange]) -> bool:
    """Whether .NET's central list of versions gains a package that a changed project file had already."""
    if act.kind != "add" or os.path.basename(act.file).lower() != "directory.packages.props":
        return False
    for change in changed:
        if change.path.endswith("proj") and f'"{act.name}"' in (change.before or ""):
            return True
    return False


def doubts(view: View) -> list[str]:
    """The records that could not be read. While there are any, no finding is no all-clear."""
    found = []
    if unread := view.graph.skipped_lines():
        found.append(f"{unread} journal line(s) could not be read and may bear on this; see `doctor`")
    for file, why in sorted(view.unread_files.items()):
        found.append(f"{label(file, 200)} may bear on this, but {line(why)}")
    return found
