"""Gemini CLI's settings."""

from precedent_cli.hosts.settings import Settings


class GeminiSettings(Settings):
    name = "gemini"
    title = "Gemini CLI"
    folder_name = ".gemini"
    hooks_template = "gemini/hooks.json"
    hooks_name = "settings.json"
    hook_command = "precedent hook {event} --host gemini"
    hook_timeout = 10_000  # in milliseconds
    watched_tools = "run_shell_command|replace|write_file"
