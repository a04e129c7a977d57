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
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from precedent_cli.capture.repeats import sift
from precedent_cli.capture.sweep import clients, drafts, prompt
from precedent_cli.capture.sweep.excerpts import Cursor, Excerpt, excerpts
from precedent_cli.core import fold, operations
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.hosts.client import parse_answer

HERE = Path(__file__).parent
VOCABULARY = Vocabulary(None)
LEAST_RIGHT, LEAST_FOUND = 0.9, 0.8


@dataclass(frozen=True)
class Case:
    name: str
    excerpt: Excerpt
    known: list[Decision]

    @property
    def model_input(self) -> str:
        return prompt.build(self.excerpt, self.known)


def claude_row(role: str, words: str) -> dict[str, Any]:
    block = {"type": "tool_result", "content": words} if role == "tool" else {"type": "text", "text": words}
    return {"type": "assistant" if role == "agent" else "user", "message": {"content": [block]}}


def codex_row(role: str, words: str) -> dict[str, Any]:
    kind = {"user": "UserMessage", "agent": "AgentMessage", "tool": "CommandExecution"}[role]
    item = {"type": kind, "content": [{"type": "text", "text": words}]}
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}


def known_decision(entry: dict[str, str]) -> Decision:
    draft: Draft = {"title": entry["title"], "topics": [entry["topic"]], "chose": [entry["chose"]]}
    draft["status"] = entry.get("status", "accepted")
    node = {"uid": entry["id"]}
    fold.apply(node, *operations.stamped([operations.record(entry["id"], "project", draft)], 0))
    return fold.derive(node, VOCABULARY, [])


def load(path: Path) -> Case:
    written = yaml.safe_load(path.read_text(encoding="utf-8"))
    host = written.get("host", "claude")
    row = claude_row if host == "claude" else codex_row
    lines = [json.dumps(row(role, words)) for message in written["messages"] for role, words in message.items()]
    (excerpt,) = excerpts(io.BytesIO("\n".join(lines).encode()), host, Cursor())
    return Case(path.stem, excerpt, [known_decision(entry) for entry in written.get("known", [])])


def answer_to(case: Case, args: argparse.Namespace) -> object:
    if args.client:
        return clients.ask(args.client, case.model_input, model=args.model)
    if args.answers:
        return parse_answer((args.answers / f"{case.name}.json").read_text(encoding="utf-8-sig"))
    done = subprocess.run(shlex.split(args.command), input=case.model_input, stdout=subprocess.PIPE, encoding="utf-8")
    return parse_answer(done.stdout)


def holds(option: str, phrases: list[str]) -> bool:
    plain = " ".join(re.findall(r"\w+", option.casefold()))
    return any(phrase in plain for phrase in phrases)


def fault(draft: Draft, label: dict[str, Any] | None) -> str | None:
    if label is None:
        return "no such decision"
    if draft["decided_by"] != label["decided_by"]:
        return f"decided by {draft['decided_by']}"
    if draft["supersedes"] != ([label["replaces"]] if "replaces" in label else []):
        return f"supersedes {draft['supersedes']}"
    wrong = [option for option in draft["rejected"] if not holds(option, label["may_reject"])]
    return f"rejects {wrong}" if wrong else None


def grade(name: str, findings: drafts.Findings, labels: list[dict[str, Any]]) -> int:
    """Prints each miss, and returns the number of right drafts."""
    unmatched, right = list(labels), 0
    for draft in findings.drafts:
        label = next((each for each in unmatched if holds(draft["chose"][0], each["chose"])), None)
        if why := fault(draft, label):
            print(f"{name} wrong: {draft['title']}: {why}")
        elif label:
            unmatched.remove(label)
            right += 1
    for dropped in findings.dropped:
        print(f"{name} dropped by the checks: {dropped['title']}: {dropped['reason']}")
    for label in unmatched:
        print(f"{name} missed: {label['chose'][0]}")
    return right


def score(cases: list[Case], args: argparse.Namespace) -> bool:
    labels = yaml.safe_load((HERE / "labels.yaml").read_text(encoding="utf-8"))
    right = drafted = unanswered = 0
    for case in cases:
        try:
            findings = drafts.verify(answer_to(case, args), case.excerpt, case.known)
            findings.drafts = sift(findings.drafts, case.known, VOCABULARY).new
        except (UserError, OSError) as error:
            print(f"{case.name} unanswered: {error}")
            findings, unanswered = drafts.Findings(), unanswered + 1
        right += grade(case.name, findings, labels[case.name]["decisions"])
        drafted += len(findings.drafts)
    wanted = sum(len(labels[case.name]["decisions"]) for case in cases)
    print(f"drafts right: {right} of {drafted}; decisions found: {right} of {wanted}; unanswered: {unanswered}")
    return right >= LEAST_RIGHT * drafted and right >= LEAST_FOUND * wanted and not unanswered


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--client", choices=clients.SMALL_MODELS)
    source.add_argument("--command")
    source.add_argument("--answers", type=Path, metavar="DIR")
    source.add_argument("--write-inputs", type=Path, metavar="DIR")
    parser.add_argument("--model", help="with --client")
    args = parser.parse_args()
    cases = [load(path) for path in sorted(HERE.glob("conversations/*.yaml"))]
    if not args.write_inputs:
        return 0 if score(cases, args) else 1
    args.write_inputs.mkdir(parents=True, exist_ok=True)
    for case in cases:
        (args.write_inputs / f"{case.name}.txt").write_text(case.model_input, encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
