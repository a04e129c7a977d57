"""Claude Code with no terminal, and the conversations and notes that it keeps."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import urlsplit

from precedent_cli.hosts.claude import ClaudeSettings
from precedent_cli.hosts.client import (
    SYSTEM_PROMPT,
    BadAnswer,
    OtherProvider,
    Question,
    failure,
    folders_up_from,
    parse_answer,
)
from precedent_cli.hosts.dialect import typed_by_the_user
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.transcripts import Origin, Row, Turn, part, text_blocks
from precedent_cli.system import files, locations

_FLAGS = [
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--max-turns", "3", "--output-format", "json", "--system-prompt", SYSTEM_PROMPT),
    *("--settings", '{"verbose":false}'),  # or the user's setting makes the output a list
]
_READING_MODEL = "sonnet"
_ROUTING = re.compile(r"ANTHROPIC_(?:\w+_)?BASE_URL|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)")
_AS_IF_UNSET = ("", "0", "false", "https://api.anthropic.com")
_LONGEST_SLUG = 150
_KEY_ENDING = 20  # what Claude Code keeps of a key that the user has agreed to use

_CLOUDS = {"msg_bdrk_": "BEDROCK", "msg_vrtx_": "VERTEX"}
_GATEWAY = "gateway"

_NOT_CONVERSATION = ("isMeta", "isCompactSummary", "isSidechain", "isApiErrorMessage", "toolUseResult")
# The client wraps what it says in the user's name in a tag such as <command-name> or <bash-stdout>.
_CLIENT_TEXT = re.compile(r"<(?:command-|local-command-|bash-|ide_|user-prompt-submit-hook)|\[Request interrupted")
_APPROVED = "(The user approved this plan.)"


class ClaudeClient:
    program = "claude"
    small_model = "haiku"

    def transcripts(self, folder: str | None) -> Iterable[Path]:
        return ClaudeSettings().folder.glob(f"projects/{_slug(folder or '')[:_LONGEST_SLUG]}*/*.jsonl")

    def owns(self, row: Row) -> bool:
        return "sessionId" in row or (row.get("type") in ("user", "assistant") and "message" in row)

    def facts(self, row: Row) -> dict[str, object]:
        """A reply's id tells the cloud that served it, and a model of another maker tells of a gateway."""
        message = part(row, "message")
        model = message.get("model")
        if not isinstance(model, str) or model.startswith("<"):  # the client's own `<synthetic>` replies
            return {"folder": row.get("cwd")}
        provider = _CLOUDS.get(str(message.get("id"))[:9]) or ("anthropic" if "claude" in model else _GATEWAY)
        return {"folder": row.get("cwd"), "provider": provider, "model": model}

    def turn(self, row: Row) -> Turn | None:
        """Much of what is filed under `user` was never typed by one."""
        if "plan" in part(row, "toolUseResult") and not row.get("isSidechain"):
            return Turn("agent", _APPROVED)  # as the user's turn, it could be quoted as their words
        if any(row.get(flag) for flag in _NOT_CONVERSATION):
            return None
        content = part(row, "message").get("content")
        if row.get("type") == "assistant":
            return Turn("agent", "\n".join(text_blocks(content) + _plans(content)))
        if row.get("type") == "user":
            return _typed(row, content)
        queued = part(row, "attachment")  # what the user typed while the agent was working
        if (
            queued.get("type") == "queued_command"
            and queued.get("commandMode") == "prompt"
            and not queued.get("isMeta")
        ):
            return _typed(queued, queued.get("prompt"))
        return None

    def memory_notes(self, folder: str) -> Iterable[tuple[Path, str]]:
        paths = sorted(filter(Path.is_file, ClaudeSettings().folder.glob(f"projects/{_slug(folder)}/memory/*.md")))
        return [(path, files.decode(path.read_bytes())) for path in paths]

    def provider(self) -> str:
        routing = _our_routing()
        places = [urlsplit(value).hostname or name.rpartition("_")[2].title() for name, value in routing.items()]
        account = "ANTHROPIC_API_KEY" if _environment().get("ANTHROPIC_API_KEY") else "your account"
        return f"{', '.join(places) or 'Anthropic'}, through Claude Code on {account}"

    def route(self, origin: Origin) -> str:
        of_the_project: dict[str, str] = {}
        for folder in folders_up_from(origin.folder):
            for name in ("settings.json", "settings.local.json"):
                of_the_project |= _routing(SettingsFile(folder / ".claude" / name).get("env", default={}))
        # A hook's environment is the session's own, with every setting applied.
        of_the_session = _routing(os.environ) if "CLAUDE_PROJECT_DIR" in os.environ else {}
        return _digest(_our_routing() | of_the_project | of_the_session)

    def ask(self, question: Question) -> object:
        if question.origin and not self._reaches(question.origin):
            fix = "run this with the variables that Claude Code has there, such as ANTHROPIC_BASE_URL"
            raise OtherProvider("nothing was sent: Claude Code uses another provider there than here", fix=fix)
        model, dollars = (self.small_model, "0.25") if question.is_small_enough else (_READING_MODEL, "1")
        flags = [*_FLAGS, "--max-budget-usd", dollars, "--model", question.model or model]
        finished = question.run([*flags, "--json-schema", json.dumps(question.schema)], question.prompt, _environment())
        if finished.exit_code and not finished.out.startswith("{"):
            raise failure(self.program, finished)
        parsed = parse_answer(finished.out)
        reply = parsed if isinstance(parsed, dict) else {}
        if str(reply.get("subtype")).startswith("error_max"):
            raise BadAnswer("the model gave no answer within its limits")
        if finished.exit_code:
            raise failure(self.program, finished, str(reply.get("result") or ""))
        return reply.get("structured_output") or parse_answer(str(reply.get("result")))

    def _reaches(self, origin: Origin) -> bool:
        routing = _our_routing()
        if (origin.route or self.route(origin)) != _digest(routing):
            return False
        if origin.provider == _GATEWAY:
            return bool(routing)
        if "ANTHROPIC_BASE_URL" in routing:  # a gateway may stand before any cloud
            return True
        for cloud in _CLOUDS.values():
            if origin.provider and (origin.provider == cloud) != (f"CLAUDE_CODE_USE_{cloud}" in routing):
                return False
        return True


def _slug(folder: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", folder)


def _routing(environment: Mapping[str, object]) -> dict[str, str]:
    """The variables that choose the provider."""
    return {name: str(value) for name, value in environment.items() if _ROUTING.fullmatch(name)}


def _our_routing() -> dict[str, str]:
    """Those of a client that we start. Its user-wide settings overrule the environment."""
    settings = ClaudeSettings().preferences()
    return _in_effect(_routing(os.environ) | _routing(settings.get("env", default={})))


def _in_effect(routing: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in routing.items() if value.lower().rstrip("/") not in _AS_IF_UNSET}


def _digest(routing: Mapping[str, str]) -> str:
    return locations.digest(json.dumps(_in_effect(routing), sort_keys=True))


def _environment() -> dict[str, str]:
    """With attachments on, `@path` in a prompt uploads that file."""
    environment = dict(os.environ, CLAUDE_CODE_DISABLE_ATTACHMENTS="1")
    if not _our_routing() and _is_passed_over(environment.get("ANTHROPIC_API_KEY", "")):
        del environment["ANTHROPIC_API_KEY"]
    return environment


def _is_passed_over(key: str) -> bool:
    """Whether the user's sessions run on their subscription in spite of this key, which `-p` would bill unasked."""
    if not key:
        return False
    state = ClaudeSettings().mcp_file()
    is_approved = key[-_KEY_ENDING:] in state.get("customApiKeyResponses", "approved", default=[])
    return bool(state.get("oauthAccount", default={})) and not is_approved


def _plans(content: object) -> list[str]:
    """In plan mode the agent's real reply is the input of a tool."""
    plans = []
    for block in content if isinstance(content, list) else []:
        if isinstance(block, dict) and block.get("name") == "ExitPlanMode":
            plans += text_blocks(part(block, "input").get("plan"))
    return plans


def _typed(row: Row, content: object) -> Turn | None:
    if part(row, "origin").get("kind", "human") != "human":
        return None
    blocks = map(typed_by_the_user, text_blocks(content))
    return Turn("user", "\n".join(block for block in blocks if not _CLIENT_TEXT.match(block)))
