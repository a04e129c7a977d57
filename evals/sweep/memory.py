"""Measures a sweep's peak memory and time on 200 MB transcripts of several shapes. Linux or macOS.

python evals/sweep/memory.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from precedent_cli.hosts.transcripts import MAX_ROW_BYTES

TRANSCRIPT_BYTES = 200_000_000
MOST_MEGABYTES = 100
CLIENT = """#!/bin/sh\necho '{"structured_output": {"cards": []}}'\n"""
CLI = [sys.executable, "-m", "precedent_cli"]


def row(content: object) -> bytes:
    return json.dumps({"type": "user", "message": {"content": content}}, ensure_ascii=False).encode() + b"\n"


def tool_output(content: object) -> bytes:
    return row([{"type": "tool_result", "content": content}])


def blocks(shape: str, number: int) -> bytes:
    """The next piece of a transcript. This process stays small, since a child starts with its peak."""
    if shape == "tool output":
        return tool_output("a line of a build log\n" * 900) * 100 + row(f"Carry on with step {number}.")
    if shape == "only talk":
        return row(f"Turn {number}. " + "We talk about the token and the key. " * 50)
    if shape == "rows just under the limit":
        return row(f"{number} 🙂 " + "word " * (MAX_ROW_BYTES // 5 - 100))
    return row("Hello.") + b'{"content": "' if number == 0 else b"x" * 1_000_000


def measure(shape: str, scratch: Path) -> float:
    transcript = scratch / "session.jsonl"
    with transcript.open("wb") as file:
        number = 0
        while file.tell() < TRANSCRIPT_BYTES:
            file.write(blocks(shape, number))
            number += 1
    (scratch / "claude").write_text(CLIENT, encoding="utf-8")
    (scratch / "claude").chmod(0o755)
    environment = {"HOME": str(scratch), "PATH": str(scratch)}
    subprocess.run([*CLI, "sweep", "--enable"], cwd=scratch, env=environment, capture_output=True, check=True)
    began = time.monotonic()
    command = [*CLI, "sweep", "--transcript", str(transcript)]
    with subprocess.Popen(command, cwd=scratch, env=environment, stdout=subprocess.DEVNULL) as sweep:
        _, status, used = os.wait4(sweep.pid, 0)
    if status:
        sys.exit(f"the sweep failed on {shape}")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{shape:<28}{megabytes:5.0f} MB {time.monotonic() - began:6.1f} s")
    return megabytes


def main() -> int:
    peaks = []
    for shape in ("tool output", "only talk", "rows just under the limit", "one endless row"):
        with tempfile.TemporaryDirectory() as scratch:
            peaks.append(measure(shape, Path(scratch)))
    return int(max(peaks) >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
