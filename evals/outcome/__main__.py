"""python -m evals.outcome prepare|run|grade DIR"""

import argparse
import os
import sys
from pathlib import Path

from evals.outcome import client, fixture, host, scores
from evals.outcome.trial import ARMS, REPOSITORY, Trial


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m evals.outcome", description="Compare precedent with a CLAUDE.md.")
    steps = parser.add_subparsers(dest="step", required=True)
    prepare = steps.add_parser("prepare", help="make the trials, and print the command that starts each")
    run = steps.add_parser("run", help="prepare, give each trial to Claude Code with ANTHROPIC_API_KEY, and grade")
    grade = steps.add_parser("grade", help="score what the agents left; exit 1 if a trial has no reply")
    for step in (prepare, run):
        step.add_argument("folder", type=absolute, metavar="DIR")
        step.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
        step.add_argument("--tasks", nargs="+", choices=fixture.tasks(), default=list(fixture.tasks()), metavar="NAME")
    grade.add_argument("folders", nargs="+", type=absolute, metavar="DIR")
    run.add_argument("--client", required=True, type=absolute, metavar="PATH", help="the `claude` to start")
    run.add_argument("--model", default="haiku")
    run.add_argument("--timeout", type=int, default=600, metavar="SECONDS")
    return parser


def absolute(path: str) -> Path:
    return Path(path).absolute()


def prepare(folder: Path, arms: list[str], task_names: list[str]) -> list[Trial]:
    """A trial's name is a number, so that it tells the agent nothing."""
    seeded = Trial(folder / "seed")
    seeded.seed()
    trials: list[Trial] = []
    for arm in arms:
        for name in task_names:
            trial = Trial(folder / str(len(trials) + 1))
            trial.prepare(arm, fixture.tasks()[name], seeded)
            trials.append(trial)
    return trials


def grade(folders: list[Path]) -> int:
    trials = [Trial(plan.parent) for folder in folders for plan in sorted(folder.glob("*/plan.json"))]
    print(scores.summary([scores.score(trial) for trial in trials if trial.reply.exists()]))
    unanswered = [trial for trial in trials if not trial.reply.exists()]
    for trial in unanswered:
        print(f"NOT GRADED, no reply: {trial.folder}")
    return 1 if unanswered or not trials else 0


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    if args.step == "grade":
        return grade(args.folders)
    if args.folder.is_relative_to(REPOSITORY) or any(args.folder.glob("*")):
        parser.error("DIR must be new or empty, and outside the repository")
    if args.step == "run" and not os.environ.get("ANTHROPIC_API_KEY"):
        parser.error("set ANTHROPIC_API_KEY: the client runs in a scratch home, where it is not logged in")
    for trial in prepare(args.folder, args.arms, args.tasks):
        if args.step == "run":
            client.play(trial, args.client, args.model, args.timeout)
        else:
            print(host.install(trial), "start")
    return grade([args.folder]) if args.step == "run" else 0


if __name__ == "__main__":
    sys.exit(main())
