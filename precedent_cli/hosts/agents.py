"""Each host's settings, under the name that `install --agent` takes."""

from precedent_cli.hosts.claude import ClaudeSettings
from precedent_cli.hosts.codex import CodexSettings
from precedent_cli.hosts.copilot import CopilotSettings
from precedent_cli.hosts.cursor import CursorSettings
from precedent_cli.hosts.gemini import GeminiSettings
from precedent_cli.hosts.opencode import OpenCodeSettings
from precedent_cli.hosts.settings import Settings

_ALL = (ClaudeSettings, CodexSettings, CopilotSettings, CursorSettings, GeminiSettings, OpenCodeSettings)
AGENTS: dict[str, type[Settings]] = {settings.dialect.agent: settings for settings in _ALL}
