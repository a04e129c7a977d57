"""Leads a person through a scan on a terminal. Nothing is stored, sent or wired without a yes."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from precedent_cli.brief.compose import Brief
from precedent_cli.capture import drafts
from precedent_cli.capture.analyze.models import CLIENTS, Model, find_program
from precedent_cli.capture.analyze.unattended import Reading
from precedent_cli.capture.inbox import sort_out
from precedent_cli.capture.scan import summary
from precedent_cli.capture.scan.results import Scanned
from precedent_cli.capture.scan.session import Scan
from precedent_cli.capture.sweep import WHAT_IS_SENT
from precedent_cli.capture.sweep.past import Past
from precedent_cli.capture.sweep.runner import Sweep
from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.terminal import ask, say
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, some
from precedent_cli.project import audience
from precedent_cli.project.context import Context
from precedent_cli.setup import install

_NOTHING_STORED = "Nothing was stored."


class Guide:
    """`model` is the one that a flag named, if any. `review` runs the review, and returns its last words."""

    def __init__(self, context: Context, scan: Scan, model: Model | None, review: Callable[[], str]) -> None:
        self._run_review = review
        self._context = context
        self._scan = scan
        self._model = model
        self._clients = [host for host in CLIENTS if find_program(host)]
        self.has_failed = False

    def lead(self, found: Scanned) -> str:
        """Asks each question in turn, and returns the last words."""
        say(summary.findings(found, is_guided=True))
        stored = self._store(found)
        if not stored:
            return _NOTHING_STORED
        steps: tuple[Callable[[], None], ...] = (
            lambda: self._mark_owners(stored),
            lambda: self._read_further(stored),
            self._read_conversations,
            self._review,
            self._wire,
            self._keep_learning,
        )
        for step in steps:
            try:
                step()
            except UserError as error:
                self._fail([str(error)])
        return self._brief_of_a_new_project(stored)

    def _store(self, found: Scanned) -> Scanned | None:
        """Asks until the answer is yes or no."""
        while summary.news(found) or self._scan.has_new_choices():
            say(f"\nTo store, on this machine: {summary.news(found) or 'only your choices of repositories'}.")
            word, _, rest = (ask("[y]es, [n]o, [s]kip NAME,… or [c]onfidential NAME,…?") or "").partition(" ")
            word = word.lower()
            names = [name.strip() for name in parsing.split_commas(rest) if name.strip()]
            if word in ("y", "yes") and not names:
                stored = self._scan.result(store=True)
                say(f"Stored {summary.news(stored) or 'your choices'}.")
                for problem in stored["problems"]:
                    if problem not in found["problems"]:
                        say(f"{line(problem['name'], 80)} was not stored: {line(problem['reason'], 300)}")
                return stored
            if word in ("n", "no", "") and not names:
                return None
            try:
                if word in ("s", "skip") and names:
                    self._scan.skip(names)
                elif word in ("c", "confidential") and names:
                    self._scan.mark_confidential(names)
                else:
                    raise UserError("Answer y or n, or name a repository, as in: skip old-site")
            except UserError as error:
                say(str(error))
                continue
            say(f"{'Skipped' if word.startswith('s') else 'Confidential'}: {line(', '.join(names))}")
            found = self._scan.result(store=False)
        say("\nNothing is new.")
        return found

    def _mark_owners(self, scanned: Scanned) -> None:
        """Once some account is the user's, only a new owner is asked about."""
        knows_the_user = any(owner["kind"] == "mine" for owner in scanned["owners"])
        owners = [owner for owner in scanned["owners"] if owner["kind"] != "mine"]
        owners = [owner for owner in owners if owner["is_new"] or not knows_the_user]
        if not owners:
            return
        owners.sort(key=lambda owner: (owner["kind"] == "other", -owner["repositories"]))
        say("\nYour own accounts lend their reasons to all your projects. An employer's or a client's lends only bare")
        say("choices, and one in which you have no commit lends nothing.")
        numbered = {str(number): owner for number, owner in enumerate(owners, 1)}
        for number, owner in numbered.items():
            names = [project["name"] for project in scanned["projects"] if project["owner"] == owner["name"]]
            note = "; you have no commit there" if owner["kind"] == "other" and owner["is_new"] else ""
            say(f"{number:>2}. {line(owner['name'], 80)} ({some(names, 3)}){note}")
        while True:
            chosen = (ask("Which are your own? Give their numbers, or Enter for none:") or "").replace(",", " ").split()
            if chosen in (["n"], ["no"], ["none"]):
                return
            if numbered.keys() >= set(chosen):
                break
        for owner in (numbered[number] for number in chosen):
            with self._context.writing() as view:
                view.append_all([operations.owner(owner["name"], kind="mine")], publish=False)
            owner["kind"] = "mine"
            say(f"{line(owner['name'], 80)} is yours. `precedent owner` changes that.")

    def _read_further(self, scanned: Scanned) -> None:
        """Each client on this machine is offered until one is taken."""
        for model in [self._model] if self._model else map(Model, self._clients):
            reading = Reading(self._context, summary.folders_to_read(scanned), model)
            if not reading.call_count:
                return
            say(f"\nA model can read further, for conventions and for reasons.\n{reading.notice()}")
            for cause in reading.left_out:
                say(f"Left out: {line(cause, 300)}")
            if _agrees(f"Let {model.host or 'that command'} read them?"):
                report = reading.run(say)
                self.has_failed |= bool(report.failures)  # each was named as it happened
                return

    def _read_conversations(self) -> None:
        if not self._clients:
            return
        sweep = Sweep(self._context, say)
        past = Past(sweep, everywhere=True)
        if past.size:
            say(f"\nYour past conversations hold reasons that commits lack.\n{past.notice()}")
            if _agrees("Read them?"):
                past.run()
                self._fail(sweep.failures)

    def _review(self) -> None:
        with self._context.reading() as view:
            inbox = sort_out(view, drafts.waiting_everywhere(view))
        if not inbox.asked:
            if inbox.needless:
                say(f"\nNo review is needed: the {len(inbox.needless)} draft(s) add nothing to the habits.")
                self._run_review()  # it asks nothing, and withdraws them
            return
        say(f"\n{len(inbox.asked)} draft(s) wait, the most useful first. None counts until you accept it.")
        if _agrees("Go through them now?"):
            say(self._run_review())
        else:
            say("`precedent review --everywhere` goes through them later.")

    def _wire(self) -> None:
        for agent in install.unwired_agents():
            if _agrees(f"\nAdd precedent's hooks and skills to {agent.title}, for all your projects?"):
                say("\n".join(install.wire(agent, self._context.store, Path(self._context.folder))))

    def _keep_learning(self) -> None:
        if self._clients and not self._context.settings.get("sweep"):
            say(f"\nprecedent can keep learning from your conversations. {WHAT_IS_SENT}")
            if _agrees("Keep learning from them?"):
                self._context.settings.set("sweep", {"enabled": True})
                say("What it finds waits for `precedent review`. `precedent sweep --disable` ends it.")

    def _brief_of_a_new_project(self, scanned: Scanned) -> str:
        """What an agent is told in an empty folder with no remote, if it has the user's commonest tag."""
        own = summary.folders_to_read(scanned)
        counts = Counter(tag for project in scanned["projects"] if project["path"] in own for tag in project["tags"])
        tags = [tag for tag, _ in counts.most_common(1)]
        before = audience.current()
        with tempfile.TemporaryDirectory() as scratch:
            folder = os.path.join(os.path.realpath(scratch), "new-project")
            os.mkdir(folder)
            audience.speak_to(audience.Audience(folder, is_an_agent=True))
            try:
                with Context(self._context.store, folder).reading() as view:
                    view.project["tags"] = tags
                    view.project["tag_keys"] = [view.vocabulary.key("tag", tag) for tag in tags]
                    brief = Brief(view)
            finally:
                audience.speak_to(before)
        if brief.relevant:
            return f"\nIn a new project, your agent is now told:\n\n{brief.text}"
        if all(owner["kind"] == "other" for owner in scanned["owners"]):
            return "\nA new project is told nothing, as none is yours. `precedent owner NAME mine` changes that."
        return "\nA new project is told nothing yet. A habit takes two projects, and a draft must be accepted."

    def _fail(self, causes: list[str]) -> None:
        for cause in causes:
            self.has_failed = True
            say(f"That did not work: {line(cause, 500)}")


def _agrees(question: str) -> bool:
    while (answer := (ask(f"{question} [y/N]") or "").lower()) not in ("y", "yes", "n", "no", ""):
        say("Answer y or n.")
    return answer.startswith("y")
