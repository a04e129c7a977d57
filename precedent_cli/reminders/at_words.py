"""What a prompt or a plan brings up. The watchlist says what is worth a look, and the store has the last word."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import literals
from precedent_cli.guards.acts import Act
from precedent_cli.guards.watchlist import Watchlist
from precedent_cli.reminders import cues, everyday
from precedent_cli.reminders.prose import Sentence

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.reminders.reminder import Reminder

MOST_LOOKED_UP = 12  # of each kind of lead
MOST_NAMES = 50
MOST_RANKED_SENTENCES = 3
_PLAINLY_ITS_TITLE = 1.5
_LEAST_TERMS_IN_ITS_TEXT = 3


class Leads:
    """All in some sentences that may bring a record up. Finding them opens no store."""

    def __init__(
        self, sentences: list[Sentence], watchlist: Watchlist, folder: str, derived: str, *, is_a_plan: bool
    ) -> None:
        triggers = watchlist["triggers"]  # with none, no stemmer is loaded
        self._cued = cues.by_cues(triggers, sentences, is_a_plan=is_a_plan) if triggers else []
        self._acts: list[tuple[Act, Sentence]] = []
        self._titled: list[tuple[Sentence, dict[str, float]]] = []
        self._questions: list[tuple[str, Sentence]] = []
        self._naming: set[Sentence] = set()  # those that say what to use, and so leave no question open
        for sentence in sentences:
            self._acts += [(act, sentence) for act in self._acts_in(sentence, watchlist, folder)]
        if is_a_plan:
            return
        for sentence in sentences:
            if triggers and not sentence.is_upkeep and (titled := cues.by_titles(triggers, sentence)):
                self._titled.append((sentence, titled))
        if watchlist["has_choices"] and not self._naming.issuperset(sentences):
            from precedent_cli.reminders.tasks import questions_raised

            self._questions = list(questions_raised(sentences, derived))

    def __bool__(self) -> bool:
        return bool(self._acts or self._cued or self._titled or self._questions)

    def _acts_in(self, sentence: Sentence, watchlist: Watchlist, folder: str) -> list[Act]:
        acts = []
        for spelling, start, end in sentence.places_of(watchlist["names"]):
            option = watchlist["names"][spelling]
            if sentence.gives_up(start, end):
                acts.append(Act("remove", option, folder))
            elif not sentence.rules_out(start, end) and _is_proposed(sentence, start, end, option):
                acts.append(Act("mention", option, folder))
                self._naming.add(sentence)
        for text in watchlist["forbidden"]:
            if literals.holds(sentence.text, text) and not sentence.is_upkeep and not sentence.is_against(text):
                acts.append(Act("text", text, folder))
        return acts

    def reminders(self, view: View) -> list[Reminder]:
        """The strongest first: what the words go against, what a cue brings, what they ask for, or are like."""
        from precedent_cli.reminders.reminder import Reminder, applies, record_of

        found = self._objections(view)
        for _, trigger in self._cued[:MOST_LOOKED_UP]:
            if applies(view, record := record_of(view, trigger["uid"])):
                found.append(Reminder(view, record))
        if not found:
            uids = self._settled(view) or self._most_alike(view)
            found = [Reminder(view, record_of(view, uid)) for uid in uids]
        first_of_each: dict[str, Reminder] = {}
        for reminder in found:
            first_of_each.setdefault(reminder.uid, reminder)
        return list(first_of_each.values())

    def _objections(self, view: View) -> list[Reminder]:
        if not self._acts:
            return []
        from precedent_cli.guards.matcher import Matcher
        from precedent_cli.reminders.reminder import Reminder, record_of

        matcher, found = Matcher(view), []
        distinct = {(act.kind, act.name): (act, sentence) for act, sentence in self._acts}
        for act, sentence in list(distinct.values())[:MOST_NAMES]:
            act.topic = _topic_of(act.name, sentence)
            found += matcher.objections(act)
        found.sort(key=lambda objection: (not objection.is_firm, objection.is_borrowed))
        return [Reminder(view, record_of(view, objection.uid), objection) for objection in found]

    def _settled(self, view: View) -> list[str]:
        """For each sentence that raises a question and names no answer, the nearest record that settles one."""
        questions = [(question, sentence) for question, sentence in self._questions if sentence not in self._naming]
        if not questions:
            return []
        from precedent_cli.core.questions import topic_key
        from precedent_cli.judge.findings import ranked_stances
        from precedent_cli.judge.lookup import Bench
        from precedent_cli.judge.verdicts import Judgment
        from precedent_cli.reminders.reminder import applies, record_of

        kin = view.kinship_for_verdicts()
        bench = Bench(view, kin)
        found: dict[Sentence, str] = {}
        for question, sentence in questions[:MOST_LOOKED_UP]:
            answers = [each for each in bench.on_topics([topic_key(question)]) if each.role in ("chose", "regrets")]
            counting = [each for each in answers if each.option and bench.judge.counts(each)]
            own = [each for each in counting if each.project in view.depths]
            for _, stance in ranked_stances(Judgment({"consistent": own or counting}), kin)[:1]:
                if sentence not in found and applies(view, record_of(view, stance.uid)):
                    found[sentence] = stance.uid
        return list(found.values())

    def _most_alike(self, view: View) -> list[str]:
        """The record with no cues that ranks first for a sentence, if that shares its title and enough of its words."""
        if not self._titled:
            return []
        from precedent_cli.judge import terms
        from precedent_cli.judge.ranking import Ranking

        found = []
        for sentence, titled in sorted(self._titled, key=lambda each: -max(each[1].values()))[:MOST_RANKED_SENTENCES]:
            ranking = Ranking(view, terms.parse(sentence.text, view.vocabulary), view.depths.__contains__)
            for hit in [hit for hit in ranking.best_first()[:3] if hit.uid in titled][:1]:
                has_its_words = len(hit.terms) >= _LEAST_TERMS_IN_ITS_TEXT and hit.coverage >= 0.4
                if titled[hit.uid] >= _PLAINLY_ITS_TITLE or has_its_words:
                    found.append(hit.uid)
        return found


def _is_proposed(sentence: Sentence, start: int, end: int, option: str) -> bool:
    """A name that is also ordinary words, or that stands in a sentence about mending, must be plainly proposed."""
    from precedent_cli.core import vocabulary

    if sentence.takes_up(start):
        return True
    said = sentence.stems[start:end]
    if sentence.is_upkeep or not everyday.listed("format").isdisjoint(said):
        return False
    is_a_description = end - start > 1 and " " in option and not vocabulary.options_named(option)
    is_everyday = all(everyday.weight(stem) < 1 for stem in said)
    if is_a_description or is_everyday:
        return sentence.is_a_means(start) and (end - start > 1 or sentence.is_marked(start))
    is_a_plain_word = vocabulary.is_plain_word(" ".join(sentence.words[start:end]))
    is_any_such_thing = is_a_plain_word and sentence.has_an_article(start) and not sentence.is_marked(start)
    return not is_any_such_thing or sentence.is_a_means(start)


def _topic_of(option: str, sentence: Sentence) -> str | None:
    """What a sentence wants an option with several uses for: the cache, in "put Redis in as a cache"."""
    from precedent_cli.core import option_facts

    answered = option_facts.questions_answered(option)
    if len(answered) < 2:
        return None
    from precedent_cli.core import mentions

    named = [each for each in mentions.questions_in(mentions.split(sentence.text), broadly=True) if each in answered]
    return named[0] if named else None
