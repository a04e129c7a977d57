"""`doctor`'s checks of one host."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from precedent_cli.core.text import line
from precedent_cli.hosts import hook_entries, shell
from precedent_cli.hosts.activity import Session
from precedent_cli.hosts.settings import Plugin, Settings
from precedent_cli.setup import install, sandbox, skill_links, trial
from precedent_cli.setup.store_checks import REPAIR, Finding
from precedent_cli.system import fixed_path, installation, usage

SKILLS_OF_PRIORS = 2  # `prior init --global` links this many, and installs nothing else
SECONDS_APART = 2  # a host may log a session's start just after its first hook


def examine(host: Settings, store: str, project: Path) -> Iterator[Finding]:
    """Checks how precedent is set up in a host. It finds nothing for a host that precedent is not in."""
    plugin = host.plugin()
    installed = bool(host.hooks()) or len(skill_links.ours(host.skills_folder)) > SKILLS_OF_PRIORS
    through_acr = project != Path.home() and any(host.team_folder(project).glob("skills/acr__*__precedent"))
    for_the_team = list(_team_hooks(type(host)(project)))
    yield from for_the_team
    yield from _optional_parts(host)
    if not (plugin or installed or through_acr or for_the_team):
        return
    if plugin and installed:
        yield _repairable(host, f"double install: the plugin {plugin.id}, and `precedent install`")
    if through_acr and (plugin or installed):
        detail = f"double install: ACR in {project}, and user-wide"
        yield Finding(host.name, "problem", detail, "remove one of them; with both, the skills are listed twice")
    elif through_acr:
        yield Finding(host.name, "ok", "installed by ACR; commands in a project's own settings are not run here")
    if plugin:
        yield _plugin_hooks(host, plugin)
    elif installed:
        yield from _completeness(host)
        yield from _installed_hooks(host)
    if plugin or installed or through_acr:
        if setting := host.hooks_switched_off():
            yield Finding(host.name, "problem", f"all hooks are switched off by {setting}", "undo that")
        yield from _untrusted(host)
    yield from _what_the_host_did(host, is_everywhere=bool(plugin or host.hooks()))
    yield from _unknown_calls(host)
    if host.hook_shell() == shell.POWERSHELL:
        yield from powershell_scripts(host.name, f"{installation.launcher()}.ps1")
    yield from _allow_rules(host)
    if obstacle := sandbox.obstacle(host, store, project):
        fix = f"{_install_command(host, obstacle.flags)}, or add --mcp to leave the sandbox as it is"
        yield Finding(host.name, "problem" if obstacle.is_certain else "note", obstacle.detail, fix)


def _repairable(host: Settings, detail: str) -> Finding:
    if installation.FROM_ACR:
        return Finding(host.name, "problem", detail, f"{REPAIR} from a clone")
    return Finding(host.name, "problem", detail, REPAIR, repairable=True)


def _install_command(host: Settings, flags: str) -> str:
    return f"run `precedent install --agent {host.name} {flags}".rstrip() + "`"


def _completeness(host: Settings) -> Iterator[Finding]:
    if installation.FROM_ACR:  # it has no skills to compare with
        return
    events = [hook.event for hook in host.hooks()]
    wanted = host.hooks_table(host.hook_line)
    if wrong := [event for event, entries in wanted.items() if events.count(event) != len(entries)]:
        yield _repairable(host, f"hooks are missing or repeated: {', '.join(wrong)}")
    elif cause := host.why_hooks_are_outdated():
        yield _repairable(host, cause)
    taken = skill_links.taken(host.skills_folder)
    links = [host.skills_folder / skill.name for skill in skill_links.shipped()]
    if missing := [link.name for link in links if link not in taken and not link.exists()]:
        yield _repairable(host, f"skills are missing: {', '.join(missing)}")
    for path in taken:
        yield Finding(host.name, "note", f"{path} is another tool's skill", "move it away and install again")


def _plugin_hooks(host: Settings, plugin: Plugin) -> Finding:
    cause = trial.why_hooks_fail(hook_entries.commands(plugin.hooks()), host.hook_shell(), plugin.root)
    if not cause:
        return Finding(host.name, "ok", "the plugin hook ran and answered")
    fix = "update or reinstall the plugin"
    if host.hook_shell() == shell.POWERSHELL:
        fix = f"its hooks need sh, which {host.title} does not use here: remove it, and {_install_command(host, '')}"
    return Finding(host.name, "problem", f"the plugin's hook fails: {cause}", fix)


def _installed_hooks(host: Settings) -> Iterator[Finding]:
    if cause := trial.why_hooks_fail(hook_entries.commands(host.hooks()), host.hook_shell()):
        yield _repairable(host, f"the hook fails: {cause}")
    elif host.hooks():
        yield Finding(host.name, "ok", "the installed hook ran and answered")


def _team_hooks(host: Settings) -> Iterator[Finding]:
    """Checks a repository's own hooks.

    A repository's commands are a stranger's. They are run only if they are just what `install` would write.
    """
    is_the_users_own = host.folder == host.user_folder()
    if is_the_users_own or installation.FROM_ACR or not (host.folder / host.hooks_name).is_file():
        return
    found = hook_entries.commands(host.hooks())
    if not found:
        return
    again = _install_command(host, "--scope project")
    if set(found) != set(map(host.hook_line, host.dialect.events)) or host.why_hooks_are_outdated():
        yield Finding(host.name, "note", "this repository's hooks are not this version's, and were not run", again)
    elif cause := trial.why_hooks_fail(found, host.hook_shell()):
        yield Finding(host.name, "problem", f"this repository's hook does not reach precedent: {cause}", again)
    else:
        yield Finding(host.name, "ok", "this repository's hook ran and answered")
        yield from _untrusted(host)


def _what_the_host_did(host: Settings, *, is_everywhere: bool) -> Iterator[Finding]:
    """That a hook answers `doctor` does not prove that the host runs it. Only the host's own sessions do."""
    session, last_run = host.newest_session(), usage.last_hook_run(host.name)
    # A session from before the hooks were written, or before this copy of precedent, proves nothing.
    in_place = max(os.path.getmtime(path) for path in (*host.wiring(), Path(__file__)) if path.exists())
    if is_everywhere and session and session.began > max(in_place, last_run + SECONDS_APART):
        detail = f"{host.title} began a session at {_clock(session.began)} and ran no hook of precedent's"
        fix = f"unless that session had hooks off, look in {host.title}'s log for why; then start another"
        yield Finding(host.name, "problem", detail, fix)
    elif last_run:
        yield Finding(host.name, "ok", f"{host.title} itself last ran a hook at {_clock(last_run)}")
    else:
        yield Finding(host.name, "note", f"{host.title} itself has run no hook yet", "start a session, then ask again")
    yield from _unknown_version(host, session)


def _clock(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _unknown_version(host: Settings, session: Session | None) -> Iterator[Finding]:
    """Releases that differ only in their last number count as one."""
    known = [version.split(".")[:2] for version in host.versions_run]
    if not known:
        yield Finding(host.name, "note", f"precedent has never been tested in {host.title} itself")
    elif session and session.version and session.version.split(".")[:2] not in known:
        tested = " and ".join(host.versions_run)
        detail = f"{host.title} {line(session.version, 40)} is new to precedent, which was tested with {tested}"
        yield Finding(host.name, "note", detail, "if the brief or the warnings stop, update precedent")


def _unknown_calls(host: Settings) -> Iterator[Finding]:
    rows = [row for row in usage.fault_log().last_day() if row["kind"] == usage.UNKNOWN_CALL]
    calls = {line(str(row.get("call"))): row.get("guarded") for row in rows if row.get("agent") == host.name}
    for call, is_guarded in calls.items():
        detail = f"a call in a form that precedent does not know went unchecked: {call}"
        yield Finding(host.name, "problem" if is_guarded else "note", detail, "update precedent, or report that line")


def _untrusted(host: Settings) -> Iterator[Finding]:
    if untrusted := host.untrusted_hooks():
        events = ", ".join(hook.event for hook in untrusted)
        yield Finding(host.name, "problem", f"untrusted hooks, skipped in silence: {events}", host.trust_advice)


def _optional_parts(host: Settings) -> Iterator[Finding]:
    """Checks the optional parts of an install.

    They name a launcher by its path, which ends with a plugin's update or a clone's move.
    """
    server = host.mcp_server()
    if server and not shutil.which(str(server.get("command"))):
        yield _repairable(host, f"the MCP server's command is gone: {server.get('command')}")
    program = host.statusline_program()
    if program and not shutil.which(program):
        yield _repairable(host, f"the status line's command is gone: {program}")


def powershell_scripts(agent: str, launcher: str) -> Iterator[Finding]:
    """Checks that PowerShell may run scripts.

    The hooks start Python itself, but the agent is told to run a script, which Windows forbids by default.
    """
    if _starts(fixed_path.powershell_command(launcher), shell.POWERSHELL):
        return
    fix = "if PowerShell says that scripts are disabled, run `Set-ExecutionPolicy -Scope CurrentUser RemoteSigned`"
    yield Finding(agent, "problem", f"the agent cannot run {launcher}", fix)


def _allow_rules(host: Settings) -> Iterator[Finding]:
    typed = fixed_path.in_powershell() if host.hook_shell() == shell.POWERSHELL else fixed_path.in_sh()
    if install.asks_before_lookups(host):
        yield Finding(host.name, "note", "it asks before each lookup", _install_command(host, "--allow reads"))
    elif host.allows("check") and not _starts(typed, host.hook_shell()):
        yield _repairable(host, f"the allow rules name {fixed_path.location()}, which does not start")
    elif host.allows("record"):
        yield Finding(host.name, "ok", "lookups and recording run without asking")
    elif host.allows("check"):
        yield Finding(host.name, "ok", "lookups run without asking")


def _starts(typed: str, shell_name: str) -> bool:
    try:
        words = shell.in_shell(f"{typed} --version", shell_name)
        return not subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False
