"""`doctor`'s checks of one host."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from precedent_cli.features.setup import install, skill_links, trial
from precedent_cli.features.setup.findings import REPAIR, Finding
from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.hosts.codex.settings import CodexSettings
from precedent_cli.hosts.hook_entries import Hook
from precedent_cli.hosts.settings import HOOKS_IN_PLUGIN, Settings
from precedent_cli.system import installation


def examine(host: Settings, store: str, project: Path) -> Iterator[Finding]:
    """Nothing for a host that precedent is not in."""
    # `prior init --global` links two skills and installs nothing else.
    plugin, installed = host.plugin(), bool(host.hooks()) or len(skill_links.ours(host.skills_folder)) > 2
    through_acr = project != Path.home() and any((project / host.folder_name / "skills").glob("acr__*__precedent"))
    yield from _optional_parts(host)
    if not (plugin or installed or through_acr):
        return
    if plugin and installed:
        yield _repairable(host, f"double install: the plugin {plugin.id}, and `precedent install`")
    if through_acr and (plugin or installed):
        detail = f"double install: ACR in {project}, and user-wide"
        yield Finding(host.name, "problem", detail, "remove one of them; with both, the skills are listed twice")
    elif through_acr:
        yield Finding(host.name, "ok", "installed by ACR; commands in a project's own settings are not run here")
    if setting := host.hooks_switched_off():
        yield Finding(host.name, "problem", f"all hooks are switched off by {setting}", "remove that setting")
    if plugin:
        yield from _hook_runs(host, plugin.hooks(), plugin.root)
    elif installed:
        yield from _completeness(host)
        yield from _hook_runs(host, host.hooks(), None)
    if isinstance(host, CodexSettings):
        yield from _trust(host)
        yield from _sandbox(host, store)


def _repairable(host: Settings, detail: str) -> Finding:
    if installation.FROM_ACR:
        return Finding(host.name, "problem", detail, f"{REPAIR} from a clone")
    return Finding(host.name, "problem", detail, REPAIR, repairable=True)


def _completeness(host: Settings) -> Iterator[Finding]:
    if installation.FROM_ACR:  # it has no templates to compare with
        return
    events = [hook.event for hook in host.hooks()]
    if wrong := [event for event, entries in host.wanted_hooks().items() if events.count(event) != len(entries)]:
        yield _repairable(host, f"hooks are missing or repeated: {', '.join(wrong)}")
    taken = skill_links.taken(host.skills_folder)
    links = [host.skills_folder / skill.name for skill in skill_links.shipped()]
    if missing := [link.name for link in links if link not in taken and not link.exists()]:
        yield _repairable(host, f"skills are missing: {', '.join(missing)}")
    for path in taken:
        yield Finding(host.name, "note", f"{path} is another tool's skill", "move it away and install again")


def _hook_runs(host: Settings, hooks: list[Hook], plugin_root: Path | None) -> Iterator[Finding]:
    for hook in [hook for hook in hooks if hook.event.lower() == "sessionstart"][:1]:
        cause = trial.why_hook_fails(hook.command, plugin_root=plugin_root, powershell=host.uses_powershell)
        if not cause:
            yield Finding(host.name, "ok", f"the {'plugin' if plugin_root else 'installed'} hook ran and answered")
        elif plugin_root:
            yield Finding(host.name, "problem", f"the plugin's hook fails: {cause}", "update or reinstall the plugin")
        else:
            yield _repairable(host, f"the hook fails: {cause}")


def _optional_parts(host: Settings) -> Iterator[Finding]:
    """They name a launcher by its path, which ends with a plugin's update or a clone's move."""
    if (server := host.mcp_server()) and not shutil.which(str(server.get("command"))):
        yield _repairable(host, f"the MCP server's command is gone: {server.get('command')}")
    if isinstance(host, ClaudeSettings) and (program := host.statusline_program()) and not shutil.which(program):
        yield _repairable(host, f"the status line's command is gone: {program}")


def _trust(host: CodexSettings) -> Iterator[Finding]:
    if plugin := host.plugin():
        untrusted = host.untrusted(f"{plugin.id}:{HOOKS_IN_PLUGIN}", plugin.hooks())
    else:
        untrusted = host.untrusted(str(host.hooks_file().path), host.hooks())
    if untrusted:
        detail = f"untrusted hooks, which Codex skips in silence: {', '.join(hook.event for hook in untrusted)}"
        yield Finding(host.name, "problem", detail, "start codex and trust them in /hooks")


def _sandbox(host: CodexSettings, store: str) -> Iterator[Finding]:
    if host.unwritable(install.sandbox_folders(store)) and not host.mcp_server():
        fix = "run `precedent install --agent codex`, or add --mcp to leave the sandbox as it is"
        yield Finding(host.name, "note", "the sandbox can read the store but not write it", fix)
