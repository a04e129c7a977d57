"""`doctor`: tests the store and the wiring, and mends what needs no judgment."""

from collections.abc import Iterator
from pathlib import Path

from precedent_cli.commands.support.command import Command, Output, switch
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.project.context import Context
from precedent_cli.setup import host_checks, install, store_checks, trial
from precedent_cli.setup.store_checks import REPAIR, Finding
from precedent_cli.store import queries, writer
from precedent_cli.store.graph import discard


class DoctorCommand(Command):
    HELP = "Test the store, the hooks and each agent's settings"
    EXAMPLE = "precedent doctor --repair"

    repair: bool = switch("rebuild the graph, and rewire a broken or double install")

    def run(self, context: Context) -> Output:
        findings = list(_examine(context))
        repairable = [finding for finding in findings if finding.repairable]
        if self.repair:
            _repair(context, {finding.subject for finding in repairable})
            findings = list(_examine(context))
        repaired = [finding for finding in repairable if finding not in findings]
        problems = [finding for finding in findings if finding.level == "problem"]
        rows = [f"{'repaired':<9}{finding.subject}: {finding.detail}" for finding in repaired]
        for finding in findings:
            rows.append(f"{'PROBLEM' if finding in problems else finding.level:<9}{finding.subject}: {finding.detail}")
            if finding.fix:
                rows.append(f"{'':<9}-> {finding.fix}")
        rows.append(f"{len(problems)} problem(s)." if problems else "No problems.")
        lists = {"findings": problems, "checks": findings, "repaired": repaired}
        data = {name: [finding._asdict() for finding in each] for name, each in lists.items()}
        return Output(data, *rows, failed=bool(problems))


def _repair(context: Context, subjects: set[str]) -> None:
    for name in subjects & AGENTS.keys():
        host = AGENTS[name]()
        install.installing(host, context.store, _project(context), install.Wishes(sandbox=False)).carry_out()
    if "store" in subjects:
        with context.writing() as view:
            writer.scrub(view.graph)
    else:
        discard(context.cache)  # the next read rebuilds it


def _examine(context: Context) -> Iterator[Finding]:
    yield from _store(context)
    yield from store_checks.recent_faults()
    if cause := install.try_start("--version"):
        yield Finding("launcher", "problem", cause)
    yield from list(_hosts(context)) or _not_installed()


def _store(context: Context) -> Iterator[Finding]:
    try:
        with context.reading() as view:
            yield Finding("store", "ok", f"{queries.decision_count(view.graph)} decision(s) in {context.store}")
            if view.graph.meta.get("unscrubbed"):
                yield Finding(
                    "store", "problem", "an old copy of a purged record has come back", REPAIR, repairable=True
                )
            if view.setting("off"):
                yield Finding("project", "note", "precedent is switched off here", "run `precedent on`")
            for file, reason in view.unread_files.items():
                yield Finding("project", "problem", f"{line(file)} cannot be read: {line(reason)}", "correct that file")
        yield from store_checks.writable(context.journal)
        yield from store_checks.damaged_lines(context.journal)
        yield from store_checks.missing_targets(context.journal, view.shared)
        yield from store_checks.syncing(context.settings)
    except (UserError, OSError) as error:
        yield Finding("store", "problem", str(error))


def _hosts(context: Context) -> Iterator[Finding]:
    for name, settings in AGENTS.items():
        try:
            yield from host_checks.examine(settings(), context.store, _project(context))
        except UserError as error:
            yield Finding(name, "problem", line(error.cause, 600), "correct that file")


def _project(context: Context) -> Path:
    return Path(context.place.root or context.folder)


def _not_installed() -> Iterator[Finding]:
    usual = AGENTS["claude-code"]()
    if cause := trial.why_hooks_fail([usual.hook_line("session-start")], usual.hook_shell()):
        yield Finding("hook", "problem", f"this copy's hook fails: {cause}")
    else:
        yield Finding("hook", "ok", "this copy's hook ran and answered")
    yield Finding("agents", "note", "precedent is in no agent's user-wide settings", "see `precedent install --help`")
