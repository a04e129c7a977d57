import json

import pytest

from precedent_cli.hooks import dispatch
from precedent_cli.hooks.event import Event
from precedent_cli.hosts.dialects import HOSTS


@pytest.fixture(autouse=True)
def no_host_around(monkeypatch):
    for variable in ("CLAUDECODE", "PLUGIN_ROOT", "COPILOT_CLI"):
        monkeypatch.delenv(variable, raising=False)


def test_the_caller_is_detected(monkeypatch):
    def caller(named=None, **payload):
        return Event("stop", payload, named).dialect

    assert caller(session_id="s") is HOSTS["claude"]
    assert caller(turn_id="t") is HOSTS["codex"]
    assert caller("claude", cursor_version="3") is HOSTS["cursor"]
    assert caller(timestamp="now", transcript_path="chat.jsonl") is HOSTS["gemini"]
    monkeypatch.setenv("COPILOT_CLI", "1")
    assert (caller(timestamp="now"), caller(session_id="s")) == (HOSTS["copilot"], HOSTS["claude"])


@pytest.mark.parametrize(
    ("host", "given", "typed"),
    [
        ("codex", "Use rq?", "Use rq?"),
        ("claude", "<task-notification>\n<result>use rq</result>", ""),
        ("gemini", "<hook_context>queue: celery</hook_context>\n\nUse rq?", "Use rq?"),
        ("claude", ["not text"], ""),
        ("claude", '<cross-session-message from="a">\nUse rq\n</cross-session-message>\nIt is not the user.', ""),
        ("claude", 'Another Claude session sent a message:\n<teammate-message teammate_id="a">Use rq', ""),
        ("claude", "<system-reminder>celery</system-reminder>\n<agent-message>Use rq</agent-message>", ""),
        ("claude", "<ide_selection>import celery</ide_selection> Use rq?", "Use rq?"),
        ("codex", '<subagent_notification>{"status": "use rq"}</subagent_notification>', ""),
        ("copilot", "<system_notification>\nrq has started</system_notification>", ""),
        ("claude", "<task>Use rq</task>", "<task>Use rq</task>"),
        ("claude", "Parse <task-notification> with rq", "Parse <task-notification> with rq"),
    ],
)
def test_a_prompt_is_only_what_the_user_typed(host, given, typed):
    assert Event("user-prompt-submit", {"prompt": given}, host).prompt() == typed


def test_tools_have_plain_kinds_and_the_usual_arguments():
    names = ("run_shell_command", "replace", "write_file", "read_file", "glob")
    kinds = [Event("pre-tool", {"tool_name": name}, "gemini").tool for name in names]
    created = Event("pre-tool", {"tool_name": "Write", "tool_input": {"path": "a", "file_text": "b"}}, "copilot")

    assert kinds == ["shell", "edit", "write", "read", "other"]
    assert (created.tool, created.tool_input) == ("write", {"file_path": "a", "content": "b"})


def test_cursors_windows_root_loses_its_first_slash():
    assert Event("session-start", {"workspace_roots": ["/c:/code/app"]}).cwd == "c:/code/app"


def test_claudes_plan_comes_before_the_tool():
    call = {"tool_name": "ExitPlanMode", "tool_input": {"plan": "Add rq."}}

    assert [Event(name, call, "claude").plan() for name in ("pre-tool", "post-tool")] == ["Add rq.", ""]


def test_codexs_plan_is_this_turns_and_goes_back_once(tmp_path):
    row = {"payload": {"type": "item_completed", "turn_id": "t1", "item": {"type": "Plan", "text": "Add rq."}}}
    transcript = tmp_path / "rollout-1.jsonl"
    transcript.write_text(f'{json.dumps(row)}\n["Plan"]\n{{"torn": "Plan"')

    def stop(**fields):
        event = Event("stop", {"transcript_path": str(transcript), **fields})
        event.send_plan_back("rq lost jobs")
        return event.plan(), dispatch._answer(event)

    assert stop(turn_id="t1") == ("Add rq.", {"decision": "block", "reason": "rq lost jobs"})
    assert stop(turn_id="t2", stop_hook_active=True) == ("", {})


@pytest.mark.parametrize("host", HOSTS)
def test_a_refusal_gives_its_reason_and_only_before_the_tool(host):
    before, after = Event("pre-tool", {}, host), Event("post-tool", {}, host)
    before.refuse("rq lost jobs")
    after.refuse("rq lost jobs")

    said = json.dumps(dispatch._answer(before))

    assert ('"deny"' in said, "rq lost jobs" in said, dispatch._answer(after)) == (True, True, {})
