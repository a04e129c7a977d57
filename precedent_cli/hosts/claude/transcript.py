"""Claude Code's transcript, where much of what is filed under `user` was never typed by one."""

import re

from precedent_cli.hosts.dialect import typed_by_the_user
from precedent_cli.hosts.transcripts.turn import Row, Turn, part, text_blocks

CLOUDS = {"msg_bdrk_": "BEDROCK", "msg_vrtx_": "VERTEX"}
GATEWAY = "gateway"

_NOT_CONVERSATION = ("isMeta", "isCompactSummary", "isSidechain", "isApiErrorMessage", "toolUseResult")
# The client wraps what it says in the user's name in a tag such as <command-name> or <bash-stdout>.
_CLIENT_TEXT = re.compile(r"<(?:command-|local-command-|bash-|ide_|user-prompt-submit-hook)|\[Request interrupted")
_APPROVED = "(The user approved this plan.)"


def owns(row: Row) -> bool:
    return "sessionId" in row or (row.get("type") in ("user", "assistant") and "message" in row)


def facts(row: Row) -> dict[str, object]:
    """A reply's id tells the cloud that served it, and a model of another maker tells of a gateway."""
    message = part(row, "message")
    model = message.get("model")
    if not isinstance(model, str) or model.startswith("<"):  # the client's own `<synthetic>` replies
        return {"folder": row.get("cwd")}
    provider = CLOUDS.get(str(message.get("id"))[:9]) or ("anthropic" if "claude" in model else GATEWAY)
    return {"folder": row.get("cwd"), "provider": provider, "model": model}


def turn(row: Row) -> Turn | None:
    if "plan" in part(row, "toolUseResult") and not row.get("isSidechain"):
        return Turn("agent", _APPROVED)  # not the user's turn, or it could be quoted as their words
    if any(row.get(flag) for flag in _NOT_CONVERSATION):
        return None
    content = part(row, "message").get("content")
    if row.get("type") == "assistant":
        return Turn("agent", "\n".join(text_blocks(content) + _plans(content)))
    if row.get("type") == "user":
        return _typed(row, content)
    queued = part(row, "attachment")  # what the user typed while the agent was working
    if queued.get("type") == "queued_command" and queued.get("commandMode") == "prompt" and not queued.get("isMeta"):
        return _typed(queued, queued.get("prompt"))
    return None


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
