"""Each host's settings, under the name that `install --agent` takes."""

from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.hosts.codex.settings import CodexSettings
from precedent_cli.hosts.copilot.settings import CopilotSettings
from precedent_cli.hosts.cursor.settings import CursorSettings
from precedent_cli.hosts.gemini.settings import GeminiSettings
from precedent_cli.hosts.opencode.settings import OpenCodeSettings
from precedent_cli.hosts.settings import Settings

_ALL = (ClaudeSettings, CodexSettings, CopilotSettings, CursorSettings, GeminiSettings, OpenCodeSettings)
AGENTS: dict[str, type[Settings]] = {settings.dialect.agent: settings for settings in _ALL}
