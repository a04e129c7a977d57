"""Copilot CLI's settings."""

from precedent_cli.hosts.settings import Settings


class CopilotSettings(Settings):
    name = "copilot"
    title = "Copilot CLI"
    folder_name = ".copilot"
    folder_variable = "COPILOT_HOME"
    hooks_template = "copilot/hooks.json"
    hooks_name = "hooks/precedent.json"
    hook_command = "precedent hook {event} --host copilot"
