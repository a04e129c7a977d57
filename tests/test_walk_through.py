"""Plays docs/walk-through.md, and holds each output on that page to be true."""

import re
import shlex

from tests.world import ROOT

PAGE = (ROOT / "docs/walk-through.md").read_text(encoding="utf-8")
ADR = (
    "# 1. Use Postgres instead of MongoDB\n\n## Status\n\nAccepted\n\n## Decision\n\n"
    "We will use Postgres instead of MongoDB, because invoices need transactions.\n"
)
# What differs from one run or machine to the next.
VARYING = (
    r"\b[a-z2-9]{10}\]",  # a generated id
    r"\([0-9a-f]{8}, \d{4}\)",  # a commit and its year
    r"repositories in .* ==",
    r"`.* diverge ",  # the path of the command
)


def commit(world, name, message, files):
    repository = world.project(f"code/{name}", remote="")
    for path, text in files.items():
        (repository / path).parent.mkdir(parents=True, exist_ok=True)
        (repository / path).write_text(text, encoding="utf-8")
    world.git(repository, "add", ".")
    world.git(repository, "commit", "-qm", message)
    return repository


def steady(text):
    for pattern in VARYING:
        text = re.sub(pattern, "…", text)
    return text.strip()


def test_every_output_is_what_the_product_prints(world):
    commit(world, "billing", "Start", {"requirements.txt": "fastapi\nhttpx\npsycopg\n", "docs/adr/0001-db.md": ADR})
    commit(world, "orders", "Start", {"requirements.txt": "fastapi\nrequests\n"})
    swap = "Replace requests with httpx, because requests blocks the event loop"
    commit(world, "orders", swap, {"requirements.txt": "fastapi\nhttpx\n"})
    stock = commit(world, "stock", "Start", {"requirements.txt": "fastapi\n"})
    install = {"tool_name": "Bash", "tool_input": {"command": "pip install requests"}}
    blocks = re.findall(r"```(console|text)\n(.*?)```", PAGE, re.DOTALL)

    for kind, block in blocks:
        if kind == "console":
            first_line, shown = block.split("\n", 1)
            folder, command = first_line.split(" $ precedent ")
            printed = world.text(world.home / folder.lstrip("~/"), *shlex.split(command))
        else:
            shown, printed = block, world.hook(stock, "pre-tool", **install)
        assert steady(printed) == steady(shown)

    assert len(blocks) == 5
    assert world.hook(stock, "pre-tool", session="later", **install) == ""
