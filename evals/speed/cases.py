"""What is timed in each store, in the order in which it runs: hooks, MCP tools, then commands."""

import json
from dataclasses import replace

from evals.speed.machine import Case
from evals.speed.made_up import REASON
from precedent_cli import commands
from precedent_cli.hosts.dialect import EVENTS

TASK = "move the word20x worker to a word150x server with word3000x storage"
FOUND_OR_NOT = (0, 1)


def hook(event: str, says: str | None = None, before: tuple[Case, ...] = (), **fields: object) -> Case:
    payload = {"session_id": "s{n}", "cwd": "{project}", "hook_event_name": EVENTS[event], **fields}
    return Case(f"hook {event}", json.dumps(payload), says, before, least_rounds=3)


def running(command: str) -> dict[str, object]:
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def writing(file: str, content: str) -> dict[str, object]:
    return {"tool_name": "Write", "tool_input": {"file_path": f"{{project}}/{file}", "content": content}}


def recording(name: str, flags: str = "") -> Case:
    return Case(f"record --id {name}{{n}} --title {name}{{n}} --topic {name}{{n}}x --chose {name}{{n}}y {flags}")


WRITE = recording("new", "--rationale 'it fits'")
START = hook("session-start", "decided here", source="startup")
IN_A_SESSION = (START,)
FIRST_CALL = hook("pre-tool", "", IN_A_SESSION, **running("make"))  # it writes what the gate reads from then on
AT_WORK = (START, FIRST_CALL)
CELERY = "Shall we use Celery for this?"
LOG = "2026-01-01 10:00:00 INFO the worker took a job off the queue\n" * 16_500

HOOKS = {
    "session-start, the very first": replace(START, repeats=False),
    "pre-tool, a session's first": FIRST_CALL,
    "pre-tool, an idle command": hook("pre-tool", "", AT_WORK, **running("uv run pytest -q")),
    "pre-tool, an idle edit": hook("pre-tool", "", AT_WORK, **writing("new.py", "import os\n")),
    "post-tool, idle": hook("post-tool", "", AT_WORK, **running("uv run pytest -q")),
    "session-start, after a write": hook("session-start", "decided here", (WRITE,), source="startup"),
    "session-start": START,
    "subagent-start": hook("subagent-start", "decided here", IN_A_SESSION, agent_id="a{n}"),
    "user-prompt-submit, after a write": hook("user-prompt-submit", REASON, (WRITE,), prompt=CELERY),
    "user-prompt-submit, speaks": hook("user-prompt-submit", REASON, prompt=CELERY),
    "user-prompt-submit, silent": hook("user-prompt-submit", "", prompt="Rename the helper and tidy its docstring"),
    "user-prompt-submit, common words": hook("user-prompt-submit", prompt=TASK),
    "user-prompt-submit, a 1 MB paste": hook("user-prompt-submit", REASON, prompt=LOG + CELERY),
    "pre-tool, an edit after a write": hook("pre-tool", "", (START, WRITE), **writing("new.py", "import os\n")),
    "pre-tool, warns of an install": hook("pre-tool", REASON, **running("uv add celery")),
    "pre-tool, warns of a manifest": hook("pre-tool", REASON, **writing("requirements.txt", "celery\n")),
    "stop": hook("stop", "", IN_A_SESSION),
    "pre-compact": hook("pre-compact", ""),
    "session-end": hook("session-end", ""),
}

TOOLS: dict[str, dict[str, object]] = {
    "brief": {},
    "check": {"topic": "topic1x", "chose": ["topic1xopt1x"]},
    "plan": {"task": TASK},
    "search": {"text": TASK},
    "show": {"id": "ours"},
    "record": {"title": "Tool {n}", "topic": ["tool{n}x"], "chose": ["tool{n}y"], "rationale": "it fits"},
    "diverge": {"topic": "away{n}x", "chose": "away{n}y", "because": "it fits"},
    "regret": {"topic": "sorry{n}x", "chose": "sorry{n}y", "because": "it broke"},
    "amend": {"id": "ours", "title": "RQ {n}"},
    "tag": {"add": ["more{n}x"]},
}

EXPORT = Case("export --out ../../backup.json")
SYNC = "sync --remote ../../remote.git"
# A command that is not here is timed with no arguments.
_ARGUMENTS = {
    "check": [Case("check --topic topic1x --chose topic1xopt1x"), Case("check --chose celery", says=REASON)],
    "plan": [Case(f"plan '{TASK}'", says="topic")],
    "search": [Case(f"search '{TASK}'", says="topic")],
    "list": [Case("list", says="ours"), Case("list --everywhere", says="ours")],
    "show": [Case("show ours", says=REASON)],
    "history": [Case("history queue", says="ours")],
    "check-constraint": [Case("check-constraint one-host", says="ours")],
    "map": [Case("map --out ../../map.html")],
    "record": [WRITE],
    "propose": [Case("propose --dependency lib{n}x --topic need{n}x --rationale 'it fits'")],
    "diverge": [Case("diverge --topic topic1x --chose own{n}x --because 'it fits'")],
    "regret": [Case("regret --topic topic2x --chose old{n}x --because 'it broke'")],
    "principle": [Case("principle --id rule{n} --statement 'Keep rule {n}'")],
    "amend": [Case("amend --id ours --title 'RQ {n}'")],
    "deprecate": [Case("deprecate new{n} --because gone", before=(WRITE,))],
    "retract": [Case("retract new{n} --because wrong", before=(WRITE,))],
    "purge": [Case("purge new{n} --yes", before=(WRITE,))],
    "tag": [Case("tag --add more{n}x")],
    "alias": [Case("alias other{n}x --to topic3xopt1x")],
    "merge-project": [Case("merge-project --from p1 --into p0", repeats=False)],
    "promote": [Case("promote draft{n} --rationale 'it fits'", before=(recording("draft", "--status proposed"),))],
    "audit": [Case("audit"), Case("audit --base main", says="jobs.py:1", exit_codes=FOUND_OR_NOT)],
    "scan": [Case("scan .")],
    "import": [Case("import ../../backup.json --home ../../restored{n}", before=(EXPORT,))],
    "sweep": [Case("sweep --status")],
    "prior": [Case("prior add --topic staging --title 'Fact {n}' --text 'It is wiped nightly.'"), Case("prior list")],
    "sync": [Case(SYNC, before=(WRITE, Case(SYNC), recording("sent"))), Case("sync", says="Up to date")],
    "export": [EXPORT],
    "cypher": [Case("cypher 'MATCH (d:Decision) RETURN count(d)'")],
    "off": [Case("off", before=(Case("on"),))],
    "install": [Case("install --agent cursor")],
    "uninstall": [Case("uninstall --agent cursor", before=(Case("install --agent cursor"),))],
    "doctor": [Case("doctor", exit_codes=FOUND_OR_NOT)],
    "hook": [],  # see HOOKS
    "completion": [Case("completion bash")],
}
_LAST = ("sync", "off", "merge-project")  # they change what the others would do


def command_cases() -> list[Case]:
    names = [name for name in commands.NAMES if name not in _LAST]
    return [case for name in (*names, *_LAST) for case in _ARGUMENTS.get(name, [Case(name)])]
