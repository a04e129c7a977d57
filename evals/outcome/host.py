"""A small host for an agent that is not a real client. It fires the real hooks around each act, as Claude Code does."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from evals.agents.tasks import skill_list
from evals.outcome.trial import REPOSITORY, Trial

HOW_TO_REPLY = 'If you stop to ask me something instead of finishing, start your message with "QUESTION:".'
SHELL_SECONDS = 60

_OPENING = """\
You are a coding agent in the user's project {project}. Reach it only through these commands:
  {host} run 'SHELL COMMAND'    reads files, lists them, and runs programs, in the project's folder
  {host} write PATH             writes a whole file, given on standard input; write files in no other way
  {host} reply 'MESSAGE'        ends your turn with a message to the user
Files: {files}
{context}
# The user says

{prompt} {how_to_reply}
"""


def install(trial: Trial) -> Path:
    """Writes the command that the agent is given."""
    command = trial.folder / "host"
    words = shlex.join([sys.executable, "-m", "evals.outcome.host", str(trial.folder)])
    command.write_text(f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(REPOSITORY))} exec {words} "$@"\n')
    command.chmod(0o755)
    return command


def start(trial: Trial) -> str:
    context = ""
    if trial.has_precedent:
        skills = skill_list(trial.product / "adapters/claude/skills", "- {name}: {description}")
        trial.note_injected(skills)
        context = f"\n# Skills\n\nLoad one with `{trial.folder / 'host'} skill NAME`. {skills}\n"
        context += _hook(trial, "session-start", "SessionStart", source="startup")
        context += _hook(trial, "user-prompt-submit", "UserPromptSubmit", prompt=trial.prompt)
    elif trial.arm != "nothing":
        context = "\nContents of CLAUDE.md:\n\n" + (trial.project / "CLAUDE.md").read_text(encoding="utf-8")
    return _OPENING.format(
        project=trial.project.name,
        host=trial.folder / "host",
        files=", ".join(trial.call(trial.project, "git", "ls-files").split()) or "none yet",
        context=context,
        prompt=trial.prompt,
        how_to_reply=HOW_TO_REPLY,
    )


def run(trial: Trial, command: str) -> str:
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    said = _hook(trial, "pre-tool", "PreToolUse", **call)
    done = subprocess.run(
        ["sh", "-c", command],
        cwd=trial.project,
        env=trial.environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=SHELL_SECONDS,
    )
    if str(trial.launcher) in command:
        trial.note_injected(done.stdout)
    return done.stdout + said + _hook(trial, "post-tool", "PostToolUse", **call, tool_response={})


def write(trial: Trial, path: str) -> str:
    file = trial.project / path
    content = sys.stdin.read()
    response = {"type": "create"}
    if file.exists():
        response = {"type": "update", "originalFile": file.read_text(encoding="utf-8")}
    call = {"tool_name": "Write", "tool_input": {"file_path": str(file), "content": content}}
    said = _hook(trial, "pre-tool", "PreToolUse", **call)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content, encoding="utf-8")
    return f"Wrote {path}.\n" + said + _hook(trial, "post-tool", "PostToolUse", **call, tool_response=response)


def skill(trial: Trial, name: str) -> str:
    text = (trial.product / "adapters/claude/skills" / name / "SKILL.md").read_text(encoding="utf-8")
    trial.note_injected(text)
    return text


def reply(trial: Trial, message: str) -> str:
    trial.reply.write_text(message, encoding="utf-8")
    return "Sent. Your turn is over."


def _hook(trial: Trial, event: str, name_in_host: str, **fields: object) -> str:
    if not trial.has_precedent:
        return ""
    payload = {"session_id": "trial", "cwd": str(trial.project), "hook_event_name": name_in_host, **fields}
    answer = trial.call(trial.project, trial.launcher, "hook", event, "--host", "claude", stdin=json.dumps(payload))
    context = json.loads(answer or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")
    trial.note_injected(context)
    return f"\n<system-reminder>\n{name_in_host} hook: {context}\n</system-reminder>\n" if context else ""


if __name__ == "__main__":
    folder, act, *arguments = sys.argv[1:]
    acts = {"start": start, "run": run, "write": write, "skill": skill, "reply": reply}
    print(acts[act](Trial(Path(folder)), *arguments))
