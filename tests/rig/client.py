"""One real client, with a scratch home, an empty environment and a dummy key."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
PORT = 8400  # every run has a network namespace of its own, so the port is always free
URL = f"http://127.0.0.1:{PORT}"
CODEX_SETTINGS = [
    "model_provider=mock",
    f"model_providers.mock={{name='mock',base_url='{URL}/v1',env_key='MOCK_API_KEY',wire_api='responses'}}",
    "check_for_update_on_startup=false",
    "analytics.enabled=false",
]
OPENCODE_SETTINGS = {
    "model": "anthropic/claude-sonnet-4-5",
    "provider": {"anthropic": {"options": {"baseURL": f"{URL}/v1"}}},
}
ENVIRONMENTS = {
    "copilot": {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_TYPE": "anthropic",
        "COPILOT_PROVIDER_BASE_URL": URL,
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_MODEL": "claude-sonnet-4.5",
    },
    "gemini": {
        "GOOGLE_GEMINI_BASE_URL": URL,
        "GEMINI_API_KEY": "dummy",
        "GEMINI_MODEL": "gemini-2.5-flash",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    },
    "opencode": {
        "OPENCODE_CONFIG_CONTENT": json.dumps(OPENCODE_SETTINGS),
        "OPENCODE_DISABLE_MODELS_FETCH": "true",
        "OPENCODE_DISABLE_AUTOUPDATE": "true",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS": "true",
        "npm_config_offline": "true",  # or it waits a minute for a package that our plugin does not need
    },
}
ENVIRONMENTS["opencode2"] = ENVIRONMENTS["opencode"]
# With a GPT model, Copilot edits by patch.
COPILOT_WITH_GPT = {
    "COPILOT_PROVIDER_TYPE": "openai",
    "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
    "COPILOT_PROVIDER_WIRE_API": "responses",
    "COPILOT_MODEL": "gpt-5.4",
}


def strings(value):
    """Every string in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str
    requests: list  # the bodies that reached the model, in order

    @property
    def texts(self):
        """Each request as plain text, with no JSON escapes."""
        return ["\n".join(strings(request)) for request in self.requests]

    def repeats(self, text):
        """How much more often each request holds the text than the first one, which has the brief."""
        return [request.count(text) - self.texts[0].count(text) for request in self.texts]

    def told_model(self, text):
        return any(text in request for request in self.texts)


def executable(name):
    """Both OpenCodes have a program named `opencode`, so the second is installed in a folder of its own."""
    folder = "opencode2" if name == "opencode2" else ""
    return Path(os.environ["PRECEDENT_TEST_CLIENTS"], folder, "node_modules", ".bin", name).absolute()


def ip_program():
    return shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")


def unshare():
    return ["unshare", "-n" if os.geteuid() == 0 else "-rn"]


@cache
def why_unavailable(name):
    """Why this machine cannot run the client, or None."""
    if sys.platform != "linux":
        return "the clients are cut off from the network by a Linux namespace"
    if not os.environ.get("PRECEDENT_TEST_CLIENTS") or not executable(name).exists():
        return f"PRECEDENT_TEST_CLIENTS does not name a folder where npm has installed {name}"
    if not (shutil.which("node") and shutil.which("unshare") and ip_program()):
        return "the clients need node, unshare and ip"
    if subprocess.run([*unshare(), "true"], capture_output=True).returncode:
        return "this user may not create a network namespace"
    return None


class Client:
    def __init__(self, name, home, scratch):
        self.name, self.home, self.bin = name, home, scratch / "bin"
        for folder in (self.bin, scratch / "tmp", home / ".codex"):
            folder.mkdir(parents=True, exist_ok=True)
        (self.bin / "node").symlink_to(shutil.which("node"))
        # A wrapper, so that a client which the product starts finds the scripted model too.
        flags = [word for setting in CODEX_SETTINGS for word in ("-c", setting)] if name == "codex" else []
        self.stub(name, f'exec {shlex.join([str(executable(name)), *flags])} "$@"')
        self.env = {
            "HOME": str(home),
            "TMPDIR": str(scratch / "tmp"),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "PRECEDENT_PYTHON": sys.executable,
            "PRECEDENT_HOOK_SECONDS": "60",  # on a busy machine, a hook would give up
            "ANTHROPIC_BASE_URL": URL,
            "ANTHROPIC_API_KEY": "dummy",
            "MOCK_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            **ENVIRONMENTS.get(name, {}),
        }

    def stub(self, program, script):
        """Puts a shell script first on the client's PATH."""
        path = self.bin / program
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run(self, cwd, *words, **how):
        """Runs the client itself, which must succeed."""
        done = self.run_beside(cwd, self.bin / self.name, *words, **how)
        assert done.code == 0, f"{self.name} exited {done.code}:\n{done.out}\n{done.err}"
        return done

    def run_beside(self, cwd, *command, steps=(), stdin="", timeout=120):
        """Runs any command where the client is on PATH and the model plays `steps` (see model.py)."""
        job = {"command": command, "cwd": cwd, "env": self.env, "stdin": stdin, "timeout": timeout}
        job |= {"steps": steps, "port": PORT, "ip": ip_program()}
        done = subprocess.run(
            [*unshare(), sys.executable, "-m", "tests.rig.inside"],
            cwd=REPOSITORY,
            input=json.dumps(job, default=str),
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return Run(**json.loads(done.stdout))
