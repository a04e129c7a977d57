"""Gives a trial to a real Claude Code client, in the trial's scratch home."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from evals.agents.tasks import skill_list
from evals.outcome.host import HOW_TO_REPLY
from evals.outcome.trial import Trial

PASSED_ON = ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL")
_QUIET = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1", "DISABLE_TELEMETRY": "1"}


def play(trial: Trial, client: Path, model: str, seconds: int) -> None:
    """Leaves no reply if the client fails or runs out of time."""
    environment = trial.environment() | _QUIET
    environment |= {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    if node := shutil.which("node"):
        (trial.programs / "node").symlink_to(node)
    if trial.has_precedent:
        trial.call(trial.project, trial.launcher, "install", "--agent", "claude-code")
        trial.note_injected(skill_list(trial.product / "adapters/claude/skills", "- {name}: {description}"))
    command = [str(client), "--print", "--model", model, "--output-format", "json"]
    command += ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,Skill"]
    prompt = f"{trial.prompt} {HOW_TO_REPLY}"
    try:
        done = subprocess.run(
            command, cwd=trial.project, env=environment, input=prompt, capture_output=True, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        print(f"{trial.folder}: no reply within {seconds} s")
        return
    if done.returncode:
        print(f"{trial.folder}: the client failed: {done.stderr or done.stdout}")
        return
    trial.reply.write_text(json.loads(done.stdout)["result"], encoding="utf-8")
    _note_what_hooks_said(trial)


def _note_what_hooks_said(trial: Trial) -> None:
    for transcript in (trial.home / ".claude/projects").glob("*/*.jsonl"):
        for line in transcript.read_text(encoding="utf-8").splitlines():
            attachment = json.loads(line).get("attachment", {})
            if attachment.get("type") == "hook_additional_context":
                trial.note_injected("".join(attachment["content"]))
