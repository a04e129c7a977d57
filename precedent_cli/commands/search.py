"""`search` and `plan`: the best matches in every project and status, and those that bind a task."""

from itertools import islice

from precedent_cli.brief import layout
from precedent_cli.brief import sections as brief_sections
from precedent_cli.commands.support.command import MIN_SHARED, Command, Output, argument, number
from precedent_cli.core.errors import UsageError
from precedent_cli.core.present import decision_json, decision_line, principle_json, principle_line, regret_json
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import label, line, quote
from precedent_cli.project.context import Context
from precedent_cli.search import planning
from precedent_cli.search.query import LEAST_SHARE, Answers, Method, Query

MOST_CHARACTERS = 10_000
_LIMIT = number("the most decisions to give", 10)
LEAST_BUDGET = 700


class Hit(DecisionJson):
    score: float
    shared: bool


class SearchCommand(Command):
    HELP = "Find decisions in every project and status, best first"
    EXAMPLE = 'precedent search "connection pooling"'

    text: list[str] = argument("what to look for, in plain words", nargs="+", metavar="TEXT")
    limit: int = _LIMIT

    def run(self, context: Context) -> Output:
        query = _query(context, self.text)
        with context.reading() as view:
            answers = Answers(view, query)
            found = list(islice(answers.decisions(), self.limit + 1))
            least = found[0][0] * LEAST_SHARE if found else 0
            decisions: list[Hit] = []
            for score, decision in found[: self.limit]:
                is_shared = decision["uid"] in view.shared
                decisions.append({**decision_json(decision), "score": round(score, 4), "shared": is_shared})
            regrets = [regret_json(regret) for regret in answers.others("Regret", least)[: self.limit]]
            principles = [principle_json(principle) for principle in answers.others("Principle", least)[: self.limit]]
            method, more = answers.method(), len(found) > self.limit
        rows = [row for decision in decisions for row in _decision_rows(decision)]
        for regret in regrets:
            about = f"{line(regret['option'], 80)} for {line(regret['topic'], 80)}"
            rows.append(f"regret: {about}  {quote(regret['reason'], 160)}  [{line(regret['id'], 60)}]")
        rows += [f"principle: {principle_line(principle)}" for principle in principles]
        if not rows:
            rows.append("nothing matches" if method["by_meaning"] else "nothing matches these words; try others")
        if method["narrowed"]:
            rows.append("(many decisions match, so only the likeliest were ranked; add a rarer word, or raise --limit)")
        elif more:
            rows.append("(more match; raise --limit)")
        data = {"decisions": decisions, "regrets": regrets, "principles": principles, "more": more, **method}
        return Output(data, *rows, *method["notes"])


def _decision_rows(shown: Hit) -> list[str]:
    rows = [decision_line(shown, with_project=True)]
    if shown["shared"]:
        rows[0] += f"  from {label(shown['source'], 100)}"
    if shown["card"]:
        rows.append(f"  {quote(shown['card']['statement'])}")
    elif reason := shown["rationale"] or shown["statement"]:
        rows.append(f"  {quote(reason, 160)}")
    return rows


def _query(context: Context, words: list[str]) -> Query:
    text = " ".join(words)
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"the text is past the limit of {MOST_CHARACTERS:,} characters", fix="give its gist")
    return Query(context, text)


class PlanCommand(Command):
    HELP = "Show what bears on a task: decisions in force, options turned down, constraints"
    EXAMPLE = 'precedent plan "add a cache in front of the orders API"'

    min_shared: int = MIN_SHARED
    budget: int = number("the most characters to print", layout.DEFAULT_BUDGET, "CHARS")
    task: list[str] = argument(
        "the task in a sentence, naming the technologies that it touches", nargs="+", metavar="TASK"
    )
    limit: int = _LIMIT

    def run(self, context: Context) -> Output:
        if self.budget < LEAST_BUDGET:
            raise UsageError(f"no plan fits in {self.budget} characters", fix=f"pass --budget {LEAST_BUDGET} or more")
        query = _query(context, self.task)
        with context.reading() as view:
            answers = Answers(view, query)
            kin = view.kinship(self.min_shared)
            selection = planning.Selection(view, answers, kin, self.limit)
            own = planning.sections(view, answers, selection.picks, kin)
            sections = [
                brief_sections.principles(view, {each["uid"] for each in answers.others("Principle", selection.least)}),
                brief_sections.regrets(view, {each["uid"] for each in answers.others("Regret", selection.least)}),
                *own,
            ]
            method = answers.method()
            closing = _closing(selection, method, is_empty=not any(section.total for section in sections))
            header = f"project: {line(view.project['name'], 80)}   task: {quote(query.text, 80)}"
            text, omitted = layout.fit(header, sections, self.budget - len(closing), see="`plan --budget N`")
            shown = {section.name: section.data() for section in sections}
            decisions = planning.shown_decisions(view, selection.picks, own)
        data = {"decisions": decisions, **shown, "omitted": omitted, "more": selection.more, **method}
        return Output(data, text + closing)


def _closing(selection: planning.Selection, method: Method, *, is_empty: bool) -> str:
    """The notes at the end of a plan. An empty plan must not read as an all-clear."""
    rows = ["(more match; raise --limit)"] if selection.more else []
    if is_empty:
        rows.append("nothing in force here or in a comparable project matches; that is no verdict, so `check` options")
        if selection.passed_over:
            rows.append(f"`search` shows {selection.passed_over} match(es) from elsewhere or not in force")
    rows += [line(note, 160) for note in method["notes"]]
    return "\n\n" + "\n".join(rows) if rows else ""
