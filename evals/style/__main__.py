"""Holds some of one person's repositories out, learns from the rest, and has fresh agents start the held-out ones.

TASKS is a TOML file:

    names = ["octocat", "Mona"]    # struck from all that an agent sees
    [held-out]
    my-tool = "It is a command, in Go, that ..."    # a folder's name, and only what that project does

`run` does it all with Claude Code. For any other agent: `set-up`, give the reader's task that it prints to a fresh
agent, `prepare`, give each command that it prints to a fresh agent, and `grade`. After a change to precedent, `prepare
--arms scan analyze` makes a new round from the same reading.
"""

import argparse
import os
import sys

from evals.outcome import client, host
from evals.outcome.__main__ import absolute
from evals.outcome.trial import REPOSITORY
from evals.style import scores
from evals.style.study import ARMS, Study


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m evals.style", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    set_up = steps.add_parser("set-up", help="copy and scan the repositories, and print the reader's task")
    prepare = steps.add_parser("prepare", help="make a round of trials, and print the command that starts each")
    run = steps.add_parser("run", help="do every step, with Claude Code and ANTHROPIC_API_KEY")
    grade = steps.add_parser("grade", help="score what the agents left; exit 1 if a trial has no reply")
    for step in (set_up, prepare, run):
        step.add_argument("folder", type=absolute, metavar="DIR")
    for step in (set_up, run):
        step.add_argument("--repositories", required=True, type=absolute, metavar="FOLDER", help="only read")
        step.add_argument("--tasks", required=True, type=absolute, metavar="TASKS")
    for step in (prepare, run):
        step.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
    grade.add_argument("folders", nargs="+", type=absolute, metavar="DIR")
    grade.add_argument("--rounds", nargs="+", default=["*"], metavar="NUMBER")
    run.add_argument("--client", required=True, type=absolute, metavar="PATH", help="the `claude` to start")
    run.add_argument("--model", default="sonnet")
    run.add_argument("--timeout", type=int, default=1800, metavar="SECONDS")
    return parser


def grade(studies: list[Study], rounds: list[str]) -> int:
    results, unanswered = [], []
    for study in studies:
        trials = [trial for name in rounds for trial in study.trials(name)]
        results += scores.score(study, [trial for trial in trials if trial.reply.exists()])
        unanswered += [trial for trial in trials if not trial.reply.exists()]
    print(scores.summary(results))
    for trial in unanswered:
        print(f"NOT GRADED, no reply: {trial.folder}")
    return 1 if unanswered or not results else 0


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    for folder in getattr(args, "folders", []) + ([args.folder] if args.step == "prepare" else []):
        if not Study(folder).reader.store.exists():
            parser.error(f"{folder} was not made by `set-up`")
    if args.step == "grade":
        return grade([Study(folder) for folder in args.folders], args.rounds)
    if args.step == "run" and not os.environ.get("ANTHROPIC_API_KEY"):
        parser.error("set ANTHROPIC_API_KEY: the client runs in a scratch home, where it is not logged in")
    study = Study(args.folder)
    if args.step != "prepare":
        if args.folder.is_relative_to(REPOSITORY) or any(args.folder.glob("*")):
            parser.error("DIR must be new or empty, and outside the repository")
        try:
            study.set_up(args.repositories, args.tasks)
        except (OSError, KeyError, ValueError, RuntimeError) as error:
            parser.error(f"check FOLDER and TASKS, and empty DIR: {error!r}")
    if args.step == "set-up":
        print(study.reader.prompt)
        return 0
    if "analyze" in args.arms and args.step == "run":
        client.play(study.reader, args.client, args.model, args.timeout)
    if "analyze" in args.arms and not study.is_read():
        parser.error(f"the reader has not finished. Its task is:\n{study.reader.prompt}")
    for trial in study.prepare(args.arms):
        if args.step == "run":
            client.play(trial, args.client, args.model, args.timeout)
        else:
            print(host.install(trial), "start")
    return grade([study], ["*"]) if args.step == "run" else 0


if __name__ == "__main__":
    sys.exit(main())
