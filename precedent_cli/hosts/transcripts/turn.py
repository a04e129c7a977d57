"""What every transcript format is read into."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Speaker: TypeAlias = Literal["user", "agent"]
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Turn:
    """Words that the user typed or the agent replied. Of what tools take and give, only a plan counts."""

    speaker: Speaker
    text: str


def part(row: Row, name: str) -> Row:
    """The object under `name`, or an empty one: a transcript's shape is the client's to change."""
    value = row.get(name)
    return value if isinstance(value, dict) else {}


def text_blocks(content: object) -> list[str]:
    """The text of a message whose content is a string or a list of typed blocks."""
    if not isinstance(content, list):
        return [content] if isinstance(content, str) else []
    texts = []
    for block in content:
        is_text = isinstance(block, dict) and block.get("type") in ("text", "Text")
        if is_text and isinstance(block.get("text"), str):
            texts.append(block["text"])
    return texts
