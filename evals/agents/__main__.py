"""python -m evals.agents prepare|grade|run DIR"""

import argparse
import sys
from pathlib import Path

from evals.agents import runner, scores, tasks
from evals.agents.world import REPOSITORY


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m evals.agents", description="Measure agents that use the skills.")
    steps = parser.add_subparsers(dest="step", required=True)
    prepare = steps.add_parser("prepare", help="make the scratch worlds, and print a task file for each agent")
    grade = steps.add_parser("grade", help="grade what the agents left; exit 1 if a task has no reply")
    run = steps.add_parser("run", help="prepare, give each task to an agent command, and grade")
    for step in (prepare, grade, run):
        step.add_argument("folder", type=lambda path: Path(path).resolve(), metavar="DIR")
    arms = "; ".join(f"{arm}: {sees}" for arm, sees in tasks.ARMS.items())
    for step in (prepare, run):
        step.add_argument("--arms", nargs="+", choices=tasks.ARMS, default=["skills", "baseline"], help=arms)
        step.add_argument("--cases", nargs="+", choices=runner.CASES, default=list(runner.CASES), metavar="NAME")
    run.add_argument("--agent", required=True, metavar="COMMAND", help="started once for each task, given on stdin")
    run.add_argument("--timeout", type=int, default=600, metavar="SECONDS")
    return parser


def _report(folder: Path) -> int:
    print(scores.summary(runner.grade(folder)))
    missing = runner.unanswered(folder)
    for task in missing:
        print(f"NOT GRADED, no reply: {task}")
    return 1 if missing else 0


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    if args.step == "grade":
        if not (args.folder / "plan.json").exists():
            parser.error(f"{args.folder} was not made by `prepare`")
        return _report(args.folder)
    if args.folder.is_relative_to(REPOSITORY) or any(args.folder.glob("*")):
        parser.error("DIR must be new or empty, and outside the repository")
    for task in runner.prepare(args.folder, args.arms, args.cases):
        print(task, flush=True)
        if args.step == "run":
            runner.run_agent(args.agent, task, args.timeout)
    return _report(args.folder) if args.step == "run" else 0


if __name__ == "__main__":
    sys.exit(main())
