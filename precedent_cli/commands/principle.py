"""`principle`: a rule for every project and agent."""

from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.commands.support.command import Command, Output, listed, option, switch
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Principle
from precedent_cli.core.text import quote
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries


class PrincipleCommand(Command):
    HELP = "State, reword or retire a rule for every project"
    EXAMPLE = 'precedent principle --id no-force-push --statement "Never force-push a shared branch"'

    id: str = option("a short name for it", kind=parsing.chosen_id, required=True)
    statement: str | None = option("the rule, in one sentence")
    topic: list[str] = listed("the topics that it covers")
    derived_from: list[str] = listed("the decisions behind it", kind=parsing.text, metavar="ID")
    forbid: list[str] = decision_flags.FORBID
    cue: list[str] = decision_flags.CUE
    sign: list[str] = decision_flags.SIGN
    retire: bool = switch("end it")
    because: str | None = option("why it is retired", metavar="REASON")

    def run(self, context: Context) -> Output:
        if (bool(self.statement), bool(self.because)) != (not self.retire, self.retire):
            raise UsageError(
                "a principle is either stated or retired", fix="pass --statement, or --retire and --because"
            )
        with context.writing() as view:
            # Two machines may each have made one of this name.
            known = [each for each in queries.principles(view.graph) if each["id"].casefold() == self.id.casefold()]
            if not self.retire:
                self._state(view, known)
            elif not known:
                raise UserError(f"no principle has the id {quote(self.id)}", fix="`standing-orders` lists them")
            else:
                in_force = [old["uid"] for old in known if old["status"] == "accepted"]
                view.append(*(operations.amend(uid, status="deprecated", because=self.because) for uid in in_force))
        statement = self.statement or known[0]["statement"]
        forbid = known[0]["forbid"] if known and not self.forbid else decision_flags.each_once(self.forbid)
        done = "Retired" if self.retire else "Every session now opens with"
        data = {"id": self.id, "statement": statement, "forbid": forbid, "retired": self.retire}
        return Output(data, f"{done} the principle {self.id}: {quote(statement)}")

    def _state(self, view: View, known: list[Principle]) -> None:
        topics = [view.spelling("topic", topic) for topic in self.topic]
        sources = decision_flags.uids(view, self.derived_from)
        if known:
            topics = [*known[0]["topics"], *topics]
            sources = [*known[0]["derived_from"], *sources]
        said = {
            "statement": self.statement,
            "topics": parsing.distinct(topics),
            "derived_from": [*dict.fromkeys(sources)],
        }
        said |= decision_flags.repeated_texts(self.forbid, self.cue, self.sign)
        if not known:
            view.append(
                {"op": "principle", "target": operations.new_uid(self.id), "created": operations.today(), **said}
            )
            return
        said |= {"status": "accepted", "because": None}
        first, *twins = known
        is_already_so = said.items() <= first.items()
        changes = [] if is_already_so else [operations.amend(first["uid"], **said)]
        changes += [
            operations.amend(twin["uid"], status="deprecated") for twin in twins if twin["status"] == "accepted"
        ]
        view.append(*changes)
