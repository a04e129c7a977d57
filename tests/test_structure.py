"""The hot path stays light."""

import json
import subprocess
import sys

import pytest

from precedent_cli.system import installation


@pytest.mark.parametrize(
    "words",
    [
        ["hook", "session-start"],
        ["hook", "post-tool"],
        ["check", "--topic", "persistence", "--chose", "sqlite"],
        ["record", "--title", "t", "--topic", "queue", "--chose", "nats"],
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_the_hot_path_loads_nothing_slow(world, bot, words):
    def loaded(*arguments):
        payload = json.dumps({"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "ls"}})
        command = [sys.executable, "-I", "-X", "importtime", *arguments]
        done = subprocess.run(command, cwd=bot, env=world.env, input=payload, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-500:]
        return {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}

    added = loaded(installation.command()[-1], *words) - loaded("-c", "pass")

    assert "precedent_cli.__main__" in added
    assert not added & {"dataclasses", "pathlib", "subprocess", "yaml", "markdown_it", "rich"}
    assert ("argparse" in added) == (words[0] != "hook")
