"""Scores the sweep's prompt on the conversations beside this file, through the product's own reading and checks.

    python evals/sweep/score.py --client claude      ask your own client, as the sweep does
    python evals/sweep/score.py --command 'llm'      any command: the prompt on stdin, the answer on stdout
    python evals/sweep/score.py --write-inputs DIR   write each model input to DIR/NN.txt
    python evals/sweep/score.py --answers DIR        score DIR/NN.json

It exits 0 when 90% of the drafts are right and 80% of the decisions are found.
"""

import argparse
import io
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from precedent_cli.capture.analyze import answers, packets
from precedent_cli.capture.analyze.models import CLIENTS, Model
from precedent_cli.capture.analyze.packets import Packet
from precedent_cli.capture.drafts import DraftJson
from precedent_cli.capture.sweep.excerpts import Cursor, excerpts
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft
from precedent_cli.hosts.client import parse_answer
from precedent_cli.project.context import Context

HERE = Path(__file__).parent
LEAST_RIGHT, LEAST_FOUND = 0.9, 0.8


def claude_row(role: str, words: str) -> dict[str, Any]:
    block = {"type": "tool_result", "content": words} if role == "tool" else {"type": "text", "text": words}
    return {"type": "assistant" if role == "agent" else "user", "message": {"content": [block]}}


def codex_row(role: str, words: str) -> dict[str, Any]:
    kind = {"user": "UserMessage", "agent": "AgentMessage", "tool": "CommandExecution"}[role]
    item = {"type": kind, "content": [{"type": "text", "text": words}]}
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}


def load(path: Path, scratch: Path) -> tuple[Context, Packet]:
    """A project of its own that holds the conversation's known decisions, and the packet that a sweep would send."""
    written = yaml.safe_load(path.read_text(encoding="utf-8"))
    host = written.get("host", "claude")
    row = claude_row if host == "claude" else codex_row
    lines = [json.dumps(row(role, words)) for message in written["messages"] for role, words in message.items()]
    (excerpt,) = excerpts(io.BytesIO("\n".join(lines).encode()), host, Cursor())
    (scratch / path.stem).mkdir()
    context = Context(str(scratch / "store"), str(scratch / path.stem))
    with context.writing() as view:
        for entry in written.get("known", []):
            draft: Draft = {"title": entry["title"], "topics": [entry["topic"]], "chose": [entry["chose"]]}
            draft["status"] = entry.get("status", "accepted")
            view.append(operations.record(operations.new_uid(entry["id"]), view.project["key"], draft))
        return context, packets.pack(view, [excerpt.source()])


def answer_to(name: str, packet: Packet, args: argparse.Namespace) -> object:
    if args.answers:
        return parse_answer((args.answers / f"{name}.json").read_text(encoding="utf-8-sig"))
    return Model(args.client, args.command, args.model, is_small_enough=True).ask(packet.prompt(), packets.SCHEMA)


def holds(option: str, phrases: list[str]) -> bool:
    plain = " ".join(re.findall(r"\w+", option.casefold()))
    return any(phrase in plain for phrase in phrases)


def fault(draft: DraftJson, label: dict[str, Any] | None) -> str | None:
    if label is None:
        return "no such decision"
    if draft["decided_by"] != label["decided_by"]:
        return f"decided by {draft['decided_by']}"
    if draft["supersedes"] != ([label["replaces"]] if "replaces" in label else []):
        return f"supersedes {draft['supersedes']}"
    wrong = [option for option in draft["rejected"] if not holds(option, label["may_reject"])]
    return f"rejects {wrong}" if wrong else None


def grade(name: str, outcome: answers.Outcome, labels: list[dict[str, Any]]) -> int:
    """Prints each miss, and returns the number of right drafts."""
    unmatched, right = list(labels), 0
    for draft in outcome.drafts:
        chosen = " ".join(draft["chose"]) or draft["statement"] or ""
        label = next((each for each in unmatched if holds(chosen, each["chose"])), None)
        if why := fault(draft, label):
            print(f"{name} wrong: {draft['title']}: {why}")
        elif label:
            unmatched.remove(label)
            right += 1
    for dropped in outcome.refused + outcome.dropped:
        print(f"{name} dropped by the checks: {dropped['statement']}: {dropped['reason']}")
    for label in unmatched:
        print(f"{name} missed: {label['chose'][0]}")
    return right


def score(cases: dict[str, tuple[Context, Packet]], args: argparse.Namespace) -> bool:
    labels = yaml.safe_load((HERE / "labels.yaml").read_text(encoding="utf-8"))
    right = drafted = unanswered = 0
    for name, (context, packet) in cases.items():
        try:
            outcome = answers.store(context, packet.sources, answers.Answer.of(answer_to(name, packet, args)))
        except (UserError, OSError) as error:
            print(f"{name} unanswered: {error}")
            outcome, unanswered = answers.Outcome(), unanswered + 1
        right += grade(name, outcome, labels[name]["decisions"])
        drafted += len(outcome.drafts)
    wanted = sum(len(labels[name]["decisions"]) for name in cases)
    print(f"drafts right: {right} of {drafted}; decisions found: {right} of {wanted}; unanswered: {unanswered}")
    return right >= LEAST_RIGHT * drafted and right >= LEAST_FOUND * wanted and not unanswered


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--client", choices=CLIENTS)
    source.add_argument("--command")
    source.add_argument("--answers", type=Path, metavar="DIR")
    source.add_argument("--write-inputs", type=Path, metavar="DIR")
    parser.add_argument("--model", help="with --client")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        cases = {path.stem: load(path, Path(scratch)) for path in sorted(HERE.glob("conversations/*.yaml"))}
        if not args.write_inputs:
            return 0 if score(cases, args) else 1
    args.write_inputs.mkdir(parents=True, exist_ok=True)
    for name, (_, packet) in cases.items():
        (args.write_inputs / f"{name}.txt").write_text(packet.prompt(), encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
