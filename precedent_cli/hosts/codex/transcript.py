"""Codex's rollout file. Only its events are read: `response_item` rows mix the user's words with the client's."""

from precedent_cli.hosts.dialect import typed_by_the_user
from precedent_cli.hosts.transcripts.turn import Row, Speaker, Turn, part, text_blocks

_SPEAKERS: dict[str, Speaker] = {
    "UserMessage": "user",
    "AgentMessage": "agent",
    "Plan": "agent",
    "user_message": "user",
    "agent_message": "agent",
}


def owns(row: Row) -> bool:
    return row.get("type") in ("session_meta", "event_msg", "response_item") and "payload" in row


def facts(row: Row) -> dict[str, object]:
    payload = part(row, "payload")
    if "subagent" in part(payload, "source"):  # its "user" is an agent, so it belongs to no project's conversations
        return {"folder": "", "provider": payload.get("model_provider")}
    return {"folder": payload.get("cwd"), "provider": payload.get("model_provider"), "model": payload.get("model")}


def turn(row: Row) -> Turn | None:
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
