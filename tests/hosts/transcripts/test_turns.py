import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.capture.analyze.models import CLIENTS
from precedent_cli.hosts import transcripts
from tests.capture.sweep.talk import agent, codex_says, jsonl, tool_output, user


def spoken(data, host="claude"):
    return [(turn.speaker, turn.text) for turn, _ in transcripts.turns(io.BytesIO(data), CLIENTS[host]) if turn]


def test_claude_rows_that_nobody_typed_are_left_out():
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "And be quick."}
    data = jsonl(
        user("Hello.<system-reminder>NOISE</system-reminder>"),
        *(user("NOISE", **{flag: True}) for flag in ("isMeta", "isCompactSummary", "isSidechain")),
        *(
            user(f"<{tag}>NOISE")
            for tag in ("command-name", "local-command-stdout", "bash-stdout", "task-notification")
        ),
        user("NOISE", origin={"kind": "channel"}),
        tool_output("NOISE"),
        {"type": "attachment", "attachment": {"type": "hook_additional_context", "content": ["NOISE"]}},
        {"type": "attachment", "attachment": queued},
        {"type": "assistant", "message": {"content": [{"type": "thinking", "thinking": "NOISE"}]}},
        agent("Done."),
    )

    assert spoken(data) == [("user", "Hello."), ("user", "And be quick."), ("agent", "Done.")]


def test_a_plan_is_the_agents_reply():
    call = {"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": "Use rq."}}
    other_call = {"type": "tool_use", "name": "Bash", "input": {"plan": "NOISE"}}
    in_claude = jsonl(
        {"type": "assistant", "message": {"content": [other_call, call]}},
        tool_output("NOISE") | {"toolUseResult": {"plan": "Use rq."}},
    )
    item = {"type": "Plan", "text": "Use rq."}
    in_codex = jsonl({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})

    assert spoken(in_claude) == [("agent", "Use rq."), ("agent", "(The user approved this plan.)")]
    assert spoken(in_codex, "codex") == [("agent", "Use rq.")]


def test_codex_is_read_from_its_events_old_and_new():
    data = jsonl(
        {"type": "session_meta", "payload": {"cwd": "/app"}},
        {"type": "response_item", "payload": {"type": "message", "role": "user", "content": "NOISE"}},
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Hello."}},
        codex_says("UserMessage", "Hello."),
        codex_says("CommandExecution", "NOISE"),
        codex_says("AgentMessage", "Done."),
    )

    assert transcripts.origin(io.BytesIO(data), CLIENTS) == transcripts.Origin("codex", "/app")
    assert spoken(data, "codex") == [("user", "Hello."), ("agent", "Done.")]


@pytest.mark.parametrize(
    "between",
    [b"\n\r\n", b"{torn\n", b"[" * 100_000 + b"\n", jsonl(tool_output("x " * transcripts.MAX_ROW_BYTES))],
    ids=["blank", "torn", "deep", "oversized"],
)
def test_a_bad_row_costs_no_other(between):
    data = b"\xef\xbb\xbf" + jsonl(user("One.")) + between + jsonl(agent("Two.")).rstrip()

    assert spoken(data) == [("user", "One."), ("agent", "Two.")]


def test_words_that_come_with_a_large_image_are_read():
    image = {"type": "image", "source": {"data": "iVB+" * transcripts.MAX_ROW_BYTES}}

    assert spoken(jsonl(user([image, {"type": "text", "text": "Like this."}]))) == [("user", "Like this.")]


def test_a_row_that_is_still_being_written_is_left_for_next_time():
    whole = jsonl(user("One."))

    assert [end for _, end in transcripts.turns(io.BytesIO(whole + whole[:20]), CLIENTS["claude"])] == [len(whole)]


KEYS = st.sampled_from(["type", "message", "content", "text", "payload", "item", "attachment", "origin", "cwd"])
LEAVES = st.sampled_from(["user", "assistant", "text", "event_msg", "item_completed", "UserMessage", None, 1])
ROWS = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=10)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(ROWS, st.binary(max_size=20))
def test_any_row_is_survived(row, junk):
    data = jsonl(row) + junk + b"\n" + jsonl(user("Last."), codex_says("UserMessage", "Last."))

    assert transcripts.origin(io.BytesIO(data), CLIENTS)
    assert [spoken(data, host)[-1] for host in CLIENTS] == [("user", "Last.")] * 2
