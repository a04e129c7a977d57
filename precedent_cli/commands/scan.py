"""`scan`: fills the store from the repositories in a folder."""

import os
import sys

from precedent_cli.capture.analyze.unattended import Reading, Report
from precedent_cli.capture.scan import summary
from precedent_cli.capture.scan.session import Scan
from precedent_cli.commands.review import ReviewCommand
from precedent_cli.commands.support import model_flags, parsing, terminal
from precedent_cli.commands.support.command import Output, argument, listed, switch
from precedent_cli.commands.support.guided_scan import Guide
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, quote
from precedent_cli.project.context import Context


class ScanCommand(model_flags.ModelFlags):
    HELP = "Find what your repositories have already settled; start here"
    EXAMPLE = "precedent scan ~/code --confidential acme"

    folder: str | None = argument(
        "a repository, or a folder that holds some (default: this one)", nargs="?", metavar="DIR"
    )
    apply: bool = switch("store the tags, habits, ADRs and drafts, and ask nothing")
    skip: list[str] = listed(
        "repositories, or folders of them, to leave out of this scan and later ones", kind=parsing.text, metavar="NAME"
    )
    confidential: list[str] = listed(
        "repositories, or folders of them, whose decisions no other project may see", kind=parsing.text, metavar="NAME"
    )

    def run(self, context: Context) -> Output:

        folder = context.folder
        if self.folder:
            folder = os.path.realpath(os.path.expanduser(self.folder))
        if not os.path.isdir(folder):
            raise UserError(f"{quote(self.folder)} is not a folder", fix="name the folder that holds your code")
        model = self.chosen_model()
        scan = Scan(context, folder)
        scan.skip(self.skip)
        scan.mark_confidential(self.confidential)
        scan.read(lambda done, total: terminal.show_progress(done, total, "repositories"))
        scanned = scan.result(store=self.apply)
        if terminal.can_ask() and sys.stdout.isatty() and not self.json and not self.apply:
            guide = Guide(context, scan, model, lambda: ReviewCommand(everywhere=True).run(context).text)
            return Output(scanned, guide.lead(scanned), failed=guide.has_failed)
        reading, report = None, Report()
        sections = [summary.findings(scanned)]
        if model:
            reader = Reading(context, summary.folders_to_read(scanned), model)
            if self.apply:
                terminal.say(reader.notice())
                report = reader.run(terminal.say)
            reading = self._reading(reader.notice(), reader.left_out + summary.not_to_read(scanned), report)
            sections.append(reading.text)
        sections.append(summary.outcome(scanned, self._choices(), has_more_drafts=bool(report.outcome.drafts)))
        data = {**scanned, "reading": reading and reading.data}
        return Output(data, "\n\n".join(sections), failed=bool(report.failures))

    def _reading(self, notice: str, left_out: list[str], report: Report) -> Output:
        """What the model was, or would be, sent, and what came of it."""
        cards, drafts, refused = len(report.outcome.cards), len(report.outcome.drafts), len(report.outcome.refused)
        rows = ["== the model ==", f"  With --apply: {notice}"]
        if self.apply:
            rows[1] = f"  {report.calls} call(s) gave {cards} card(s) and {drafts} draft(s)"
            rows[1] += f"; {refused} did not pass the checks" if refused else ""
        rows += [f"  left out: {line(cause, 300)}" for cause in left_out]
        rows += [f"  failed: {line(cause, 500)}" for cause in report.failures]
        counts = {"calls": report.calls, "cards": cards, "drafts": drafts, "refused": refused}
        return Output({"notice": notice, "left_out": left_out, **counts, "failures": report.failures}, *rows)

    def _choices(self) -> list[str]:
        """The flags that repeat the choices made."""
        valued = {"--with": self.with_client, "--with-command": self.with_command, "--model": self.model}
        flags = [f"--skip={name}" for name in self.skip] + [f"--confidential={name}" for name in self.confidential]
        return flags + [f"{flag}={value}" for flag, value in valued.items() if value]
