"""Started in a new network namespace: serves the scripted model there while one command runs.

The job comes as JSON on stdin, and what happened goes out as JSON on stdout.
"""

import json
import subprocess
import sys
import threading

from tests.rig.model import ScriptedModel


def play(job):
    subprocess.run([job["ip"], "link", "set", "lo", "up"], check=True)
    model = ScriptedModel(job["port"], job["steps"])
    threading.Thread(target=model.serve_forever, daemon=True).start()
    done = subprocess.run(
        job["command"],
        cwd=job["cwd"],
        env=job["env"],
        input=job["stdin"],
        capture_output=True,
        encoding="utf-8",
        timeout=job["timeout"],
    )
    return {"code": done.returncode, "out": done.stdout, "err": done.stderr, "requests": model.requests}


if __name__ == "__main__":
    json.dump(play(json.load(sys.stdin)), sys.stdout)
