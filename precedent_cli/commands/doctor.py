"""`doctor`: tests the store and the wiring, and mends what needs no judgment."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.project.context import Context
from precedent_cli.setup import host_checks, install, store_checks, trial
from precedent_cli.setup.findings import REPAIR, Finding
from precedent_cli.store import queries, writer
from precedent_cli.store.graph import discard

HELP = "Test the store, the hooks and each agent's settings"
EXAMPLE = "precedent doctor --repair"


class Flags(parsing.CommonFlags):
    repair: bool


class Diagnosis(TypedDict):
    findings: list[dict[str, Any]]  # the problems among the checks
    checks: list[dict[str, Any]]
    repaired: list[dict[str, Any]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--repair", action="store_true", help="rebuild the graph, and rewire a broken or double install"
    )


def run(context: Context, args: Flags) -> Diagnosis:
    findings = list(_examine(context))
    repairable = [finding for finding in findings if finding.repairable]
    if args.repair:
        _repair(context, {finding.subject for finding in repairable})
        findings = list(_examine(context))
    rows = [finding._asdict() for finding in findings]
    return {
        "findings": [row for row in rows if row["level"] == "problem"],
        "checks": rows,
        "repaired": [finding._asdict() for finding in repairable if finding not in findings],
    }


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


def exit_code(result: Diagnosis) -> int:
    return 1 if result["findings"] else 0


def render(result: Diagnosis) -> str:
    rows = [f"{'repaired':<9}{row['subject']}: {row['detail']}" for row in result["repaired"]]
    for row in result["checks"]:
        level = "PROBLEM" if row["level"] == "problem" else row["level"]
        rows.append(f"{level:<9}{row['subject']}: {row['detail']}")
        if row["fix"]:
            rows.append(f"{'':<9}-> {row['fix']}")
    if result["findings"]:
        rows.append(f"{len(result['findings'])} problem(s).")
    else:
        rows.append("No problems.")
    return "\n".join(rows)
