"""Times of `search`, `plan` and a warm MCP `check` in a large store: python -m evals.search_speed [--semantic]

Each is a median of interleaved runs, as a multiple of its yardstick. Words follow Zipf's law, so some are in nearly
every decision.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import anyio
from mcp import Client, StdioServerParameters

from precedent_cli.core import operations
from precedent_cli.core.model import Draft, Operation
from precedent_cli.store.journal import Journal, encode
from tests.world import World

RUNS = 11
COMMON = [
    "reason",
    "service",
    "queue",
    "restart",
    "server",
    "request",
    "cache",
    "storage",
    "worker",
    "deploy",
    "latency",
    "schema",
]
VOCABULARY = [*COMMON, *(f"word{number}x" for number in range(5000))]
QUERIES = {
    "one rare word": "word900x",
    "a topic and an option": "topic7x option7x3x",
    "a sentence": "move the word20x worker to a word150x queue with word700x storage",
    "only common words": "reason service",
}
LOAD_AND_EMBED = """
import os, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy, onnxruntime, tokenizers
ids = numpy.array([tokenizers.Tokenizer.from_file(sys.argv[1] + "/tokenizer.json").compile().encode("a task").ids])
inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
onnxruntime.InferenceSession(sys.argv[1] + "/onnx/model_quantized.onnx").run(None, inputs)
"""


def made_up(count: int) -> list[Operation]:
    """Twenty decisions and 3 of 30 tags a project."""
    dice, made = random.Random(0), []
    zipf = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
    for number in range(count // 20):
        project = f"example.invalid/me/project{number}"
        made.append(operations.tag(project, [f"tag{tag}x" for tag in dice.sample(range(30), 3)]))
        for topic in dice.sample(range(60), 20):
            chose, rejected = (f"option{topic}x{option}x" for option in dice.sample(range(5), 2))
            title, reason = (" ".join(dice.choices(VOCABULARY, cum_weights=zipf, k=length)) for length in (4, 24))
            draft: Draft = {"title": title, "rationale": reason, "topics": [f"topic{topic}x"]}
            draft |= {"chose": [chose], "rejected": [rejected]}
            made.append(operations.record(f"{dice.getrandbits(40):010x}", project, draft))
    return made


def fill(world: World, count: int) -> None:
    journal = Journal(str(world.store))
    os.makedirs(journal.folder)
    journal.append("made-up.jsonl", map(encode, operations.stamped(made_up(count), 0)))
    world.json(world.home, "rebuild")


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(times: dict[str, list[float]]) -> None:
    """The first is the yardstick."""
    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, median in medians.items():
        print(f"{name}: {median * 1000:.0f} ms, {median / next(iter(medians.values())):.2f}x")


def compare(works: dict[str, Callable[[], object]]) -> None:
    rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(RUNS + 1)][1:]
    report({name: [each[name] for each in rounds] for name in works})


def python(*words: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, "-c", *words], check=True)


async def time_mcp(world: World, app: Any) -> None:
    server = StdioServerParameters(command=world.cli[0], args=[*world.cli[1:], "mcp"], env=world.env, cwd=app)
    times: dict[str, list[float]] = {"bare start": [], "warm MCP check": []}
    async with Client(server) as client:
        for _ in range(3 * RUNS):
            times["bare start"].append(seconds(python("pass")))
            began = time.perf_counter()
            result = await client.call_tool("check", {"topic": "topic7x", "chose": "option7x3x"})
            times["warm MCP check"].append(time.perf_counter() - began)
            assert result.structured_content["findings"]
    report(times)


def time_meaning(world: World, app: Any) -> None:
    before = os.times()
    while (state := world.json(app, "semantic", "on"))["unread"]:
        print(f"{state['unread']} decisions left to read", file=sys.stderr)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"first reading: {after.elapsed - before.elapsed:.0f} s, with {cpu:.0f} s of CPU time")
    search = partial(world.json, app, "search", QUERIES["a sentence"])
    compare(
        {
            "load the model, embed a sentence": python(LOAD_AND_EMBED, state["folder"]),
            "search": search,
            "record": lambda: world.record(app, "topic7x", os.urandom(4).hex()),
            "search after that": search,
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=10_000)
    parser.add_argument("--semantic", action="store_true", help="also with meaning on; takes a few minutes")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        world = World(scratch)
        world.env.pop("PYTHONDONTWRITEBYTECODE", None)
        world.cli = [os.path.join(os.path.dirname(sys.executable), "precedent")]
        fill(world, args.decisions)
        app = world.project("project0")
        works = {f"search, {name}": partial(world.text, app, "search", text) for name, text in QUERIES.items()}
        plan = partial(world.text, app, "plan", QUERIES["a sentence"])
        compare({"bare start": python("pass"), **works, "plan, a sentence": plan})
        anyio.run(time_mcp, world, app)
        if args.semantic:
            time_meaning(world, app)


if __name__ == "__main__":
    main()
