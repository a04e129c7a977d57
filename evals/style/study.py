"""One person's study: disguised copies of their repositories, a reader's store, and rounds of trials."""

import json
import shlex
import shutil
import tomllib
from pathlib import Path

from evals.outcome.trial import Trial
from evals.style.choices import files_of
from evals.style.disguise import ALIAS, Disguise, remote

ARMS = {
    "nothing": "no memory",
    "rules": "the rule files of the other repositories, in CLAUDE.md",
    "scan": "precedent after `scan`, with every draft accepted",
    "analyze": "the same, after a model has been through `analyze`",
}
PROJECT = "newproject"

_RULE_FILES = ("claude.md", "agents.md", "gemini.md", ".cursorrules", "copilot-instructions.md", "contributing.md")
_REQUEST = (
    "Start a new project in this empty folder. {what} I will publish and maintain it. Give me a small working start: "
    "the scaffold, one feature, its tests, and whatever set-up you think right. Install nothing and use no network."
)
_READING = """\
Analyze my repositories. Run `{command} analyze --everywhere`, and answer as the packet says, by piping JSON to
`{command} analyze --answer --project PATH`. If cards are refused, mend them once. Repeat until nothing is left to read.
Read each packet whole, write each answer yourself from the packet alone, and run no other command."""


class Study:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.learned = folder / "code"
        self.held_out = folder / "held-out"
        self.reader = Trial(folder / "reading/reader")

    def tasks(self) -> dict[str, str]:
        """What each held-out repository does, by its folder's name."""
        return dict(tomllib.loads((self.folder / "tasks.toml").read_text(encoding="utf-8"))["held-out"])

    def trials(self, round_name: str = "*") -> list[Trial]:
        return [Trial(plan.parent) for plan in sorted(self.folder.glob(f"round-{round_name}/*/plan.json"))]

    def set_up(self, repositories: Path, tasks: Path) -> None:
        names = tomllib.loads(tasks.read_text(encoding="utf-8")).get("names", [])
        self.folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(tasks, self.folder / "tasks.toml")
        held_out = list(self.tasks())
        for name in held_out:
            Disguise(names, []).copy(repositories / name, self.held_out / name)
        disguise = Disguise(names, held_out)
        for repository in sorted(repositories.iterdir()):
            is_repository = (repository / ".git").exists() or (repository / "HEAD").exists()
            if is_repository and repository.name not in held_out:
                disguise.copy(repository, self.learned / disguise.over(repository.name.encode()).decode())
        self._set_up_reader()

    def is_read(self) -> bool:
        return not json.loads(self._run(self.reader, "analyze", "--everywhere", "--json"))["sources"]

    def prepare(self, arms: list[str]) -> list[Trial]:
        """A new round, on today's product. The reader's cards are used again."""
        folder = self.folder / f"round-{len(list(self.folder.glob('round-*'))) + 1}"
        Trial(folder / "any").copy_product()
        trials: list[Trial] = []
        for arm in arms:
            seeded = self._seed(Trial(folder / f"seed-{arm}"), arm) if arm in ("scan", "analyze") else None
            for name, what in self.tasks().items():
                trial = Trial(folder / str(len(trials) + 1))
                trial.begin(arm, name, PROJECT, _REQUEST.format(what=what))
                trial.call(trial.home, "git", "init", "--quiet", "--initial-branch=main", PROJECT)
                trial.call(trial.project, "git", "remote", "add", "origin", remote(PROJECT))
                if seeded:
                    trial.take_store(seeded)
                elif arm == "rules":
                    trial.paste_rules(self._rule_files())
                trial.mark_start()
                trials.append(trial)
        return trials

    def _set_up_reader(self) -> None:
        reader, command = self.reader, self.reader.folder / "precedent"
        reader.begin("nothing", "reading", ".", _READING.format(command=command))
        reader.copy_product()
        self._scan(reader)
        settings = [f"{name}={value}" for name, value in reader.environment().items()]
        words = shlex.join(["env", "-i", *settings, str(reader.launcher)])
        command.write_text(f'#!/bin/sh\ncd {shlex.quote(str(reader.home))} && exec {words} "$@"\n')
        command.chmod(0o755)

    def _seed(self, seed: Trial, arm: str) -> Trial:
        seed.make_home()
        if arm == "analyze":
            seed.take_store(self.reader)
        self._scan(seed)
        self._run(seed, "review", "--everywhere", "--accept-all")
        return seed

    def _scan(self, trial: Trial) -> None:
        self._run(trial, "scan", str(self.learned), "--apply")
        self._run(trial, "owner", f"example.invalid/{ALIAS}", "mine")

    def _run(self, trial: Trial, *words: str) -> str:
        return trial.call(trial.home, trial.launcher, *words)

    def _rule_files(self) -> str:
        """As a careful user would paste them: a paragraph that several files share comes once."""
        paragraphs = ["# The rule files of my other projects", "Follow them where they fit this one."]
        for repository in sorted(self.learned.iterdir()):
            for path, text in files_of(repository).items():
                if Path(path).name.lower() in _RULE_FILES or path.startswith(".cursor/rules/"):
                    paragraphs += [f"# From {repository.name}/{path}", *text.split("\n\n")]
        return "\n\n".join(dict.fromkeys(paragraph.strip() for paragraph in paragraphs)) + "\n"
