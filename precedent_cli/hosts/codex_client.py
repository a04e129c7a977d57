"""Codex with no terminal, and the conversations and notes that it keeps."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from precedent_cli.hosts.client import SYSTEM_PROMPT, OtherProvider, Question, failure, folders_up_from, parse_answer
from precedent_cli.hosts.codex import CodexSettings
from precedent_cli.hosts.dialect import typed_by_the_user
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.transcripts import Origin, Row, Speaker, Turn, part, text_blocks
from precedent_cli.system import files, locations

_USUAL_PROVIDER = "openai"
_SETTINGS = (
    *("agents.enabled=false", "web_search=disabled", "notify=[]", "skills.include_instructions=false"),
    *("include_environment_context=false", "include_permissions_instructions=false", "developer_instructions=''"),
    *("project_doc_max_bytes=0", "model_reasoning_effort=low"),
)
# Switched off where this version of Codex has them. The shell is not among them: with it on, nothing is asked.
_FEATURES = (
    *("hooks", "plugins", "apps", "view_image", "image_generation", "browser_use", "computer_use", "memories"),
    *("goals", "sleep_tool", "unbounded_connection_retries"),
    *("fast_mode", "ultrafast_mode"),  # the tiers that cost more
)
_UNKNOWN_FEATURE = re.compile(r"Unknown feature flag: (\w+)")
_ROUTING_KEYS = ("model_provider", "model_providers", "openai_base_url", "chatgpt_base_url")
_PROFILE_ENDING = ".config.toml"
_HARMLESS_DOLLAR = "\uff04"  # `$name` in a prompt loads that skill
_FOLDER_OF_A_NOTE = re.compile(r"^(?:applies_to: *cwd=|cwd: *)([^;\n]+)", re.MULTILINE)

_SPEAKERS: dict[str, Speaker] = {
    "UserMessage": "user",
    "AgentMessage": "agent",
    "Plan": "agent",
    "user_message": "user",
    "agent_message": "agent",
}


class CodexClient:
    program = "codex"
    small_model = "gpt-6-luna"

    def transcripts(self, folder: str | None) -> Iterable[Path]:
        return CodexSettings().folder.glob("sessions/*/*/*/rollout-*.jsonl")

    def owns(self, row: Row) -> bool:
        return row.get("type") in ("session_meta", "event_msg", "response_item") and "payload" in row

    def facts(self, row: Row) -> dict[str, object]:
        payload = part(row, "payload")
        if "subagent" in part(payload, "source"):  # its "user" is an agent, so it belongs to no project's conversations
            return {"folder": "", "provider": payload.get("model_provider")}
        return {"folder": payload.get("cwd"), "provider": payload.get("model_provider"), "model": payload.get("model")}

    def turn(self, row: Row) -> Turn | None:
        """Only events are read: `response_item` rows mix the user's words with the client's."""
        if row.get("type") != "event_msg":
            return None
        event = part(row, "payload")
        # Older versions write the message as the event itself.
        item = part(event, "item") if event.get("type") == "item_completed" else event
        speaker = _SPEAKERS.get(str(item.get("type")))
        if speaker is None:
            return None
        content = item.get("content") or item.get("message") or item.get("text")
        blocks = text_blocks(content)
        return Turn(speaker, "\n".join(map(typed_by_the_user, blocks) if speaker == "user" else blocks))

    def memory_notes(self, folder: str) -> Iterator[tuple[Path, str]]:
        """One file holds the notes on all projects, each under a heading and with the folder that it is about."""
        path = CodexSettings().folder / "memories" / "MEMORY.md"
        if path.is_file():
            for note in re.split(r"(?m)^(?=# )", files.decode(path.read_bytes())):
                about = _FOLDER_OF_A_NOTE.search(note)
                if about and Path(about[1].strip()) == Path(folder):
                    yield path, note

    def provider(self) -> str:
        return f"the provider {_provider_of(CodexSettings().preferences())}, through Codex on your account"

    def route(self, origin: Origin) -> str:
        return locations.digest(os.environ.get("OPENAI_BASE_URL", ""))

    def ask(self, question: Question) -> object:
        """Codex exits at once, before it sends anything, on the name of a feature that its version lacks."""
        flags = self._flags(question)
        features = list(_FEATURES)
        while True:
            switches = [word for feature in ("shell_tool", *features) for word in ("--disable", feature)]
            finished = question.run(
                [*flags, *switches, "-"], question.prompt.replace("$", _HARMLESS_DOLLAR), os.environ
            )
            if not finished.exit_code:
                return parse_answer(finished.out.replace(_HARMLESS_DOLLAR, "$"))
            unknown = _UNKNOWN_FEATURE.search(finished.err)
            if not unknown or unknown[1] not in features:
                raise failure(self.program, finished)
            features.remove(unknown[1])

    def _flags(self, question: Question) -> list[str]:
        origin = question.origin or Origin("codex")
        configs = [CodexSettings().preferences()]
        provider = origin.provider or _provider_of(configs[0])
        profile = self._profile(origin)
        if profile:
            configs.append(SettingsFile(CodexSettings().folder / f"{profile}{_PROFILE_ENDING}"))
        schema, instructions = question.scratch / "schema.json", question.scratch / "instructions.md"
        schema.write_text(json.dumps(question.schema), encoding="utf-8")
        instructions.write_text(SYSTEM_PROMPT, encoding="utf-8")
        # Codex has no one switch for MCP servers: each is turned off by name.
        names = {name for config in configs for name in config.get("mcp_servers", default={})}
        servers = ",".join(f"{json.dumps(name)}={{enabled=false}}" for name in sorted(names))
        settings = [*_SETTINGS, f"mcp_servers={{{servers}}}", f"model_instructions_file={instructions}"]
        if origin.provider:
            settings.append(f"model_provider={json.dumps(provider)}")
        flags = [word for setting in settings for word in ("-c", setting)]
        flags += ["exec", "--ephemeral", "--skip-git-repo-check", "-s", "read-only", "--output-schema", str(schema)]
        if profile:
            flags.append(f"--profile={profile}")
        has_a_small_model = question.is_small_enough and provider == _USUAL_PROVIDER
        if model := question.model or (self.small_model if has_a_small_model else origin.model):
            flags.append(f"--model={model}")
        return flags

    def _profile(self, origin: Origin) -> str | None:
        """The profile that defines a session's provider, if it needs one. A transcript names only the provider."""
        fix = "give each provider a name of its own in your Codex settings"
        refusal = OtherProvider("nothing was sent: it is not certain which provider Codex uses there", fix=fix)
        if origin.route not in (None, self.route(origin)):
            raise refusal
        for folder in folders_up_from(origin.folder):
            own = SettingsFile(folder / ".codex" / "config.toml").data
            only_names_it = origin.provider and own.keys() & set(_ROUTING_KEYS) == {"model_provider"}
            if own.keys() & set(_ROUTING_KEYS) and not only_names_it:
                raise refusal
        if not origin.provider:
            return None
        usual = CodexSettings().preferences()
        profile_by_address: dict[str, str | None] = {}
        usual_address = _address(usual, origin.provider)
        if usual_address or origin.provider == _USUAL_PROVIDER:
            profile_by_address[usual_address] = None
        for path in sorted(CodexSettings().folder.glob(f"*{_PROFILE_ENDING}")):
            if address := _address(SettingsFile(path), origin.provider):
                profile_by_address.setdefault(address, path.name.removesuffix(_PROFILE_ENDING))
        if len(profile_by_address) > 1:
            raise refusal
        return next(iter(profile_by_address.values()), None)


def _provider_of(config: SettingsFile) -> str:
    return str(config.get("model_provider", default=_USUAL_PROVIDER))


def _address(config: SettingsFile, provider: str) -> str:
    """Where one file of settings sends the calls to a provider. Empty if it does not say."""
    if provider == _USUAL_PROVIDER:
        return str(config.get("openai_base_url", default="") + config.get("chatgpt_base_url", default=""))
    return str(config.get("model_providers", provider, "base_url", default=""))
