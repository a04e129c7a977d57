"""Finds the question that each choice of a record answers."""

from precedent_cli.core import mentions, option_facts, vocabulary
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.choices import Choice
from precedent_cli.core.mentions import Mention, Word

MOST_TOPIC_WORDS = 4
MOST_OPENING_WORDS = 60
_MOST_MEANINGS = 2
_LEADING_WORDS = ("choosing", "choose", "selecting", "select", "decision", "on", "of", "choice", "evaluation")


class Topics:
    """`of_option` gives each choice's topics. With none, a choice counts on any topic."""

    def __init__(self, choices: list[Choice], title: str, opening: str) -> None:
        self._choices = choices
        self._title = title
        self._opening = mentions.split(opening[:1000])[:MOST_OPENING_WORDS]
        self._chosen = [choice for choice in choices if choice.side == "chose"]
        self.of_title = _title_question(title)
        self.of_option = {choice.name: self._own(choice) for choice in self._chosen}
        for choice in self._chosen:
            self._leave_to_those_that_answer(choice)
        main = [choice for choice in self._chosen if choice.is_main]
        if main and not main[0].known and not self.of_option[main[0].name]:
            self.of_option[main[0].name] = _each_once([self.of_title]) or self._question_of_the_losers(main[0])
        # What the record is about: the topic of its title, or of the first thing that it chooses.
        self.main = _each_once([self.of_title, *(self.of_option[main[0].name] if main else [])])
        for choice in choices:
            if choice.side == "rejected":
                self.of_option[choice.name] = self._of_rejected(choice)

    def of_record(self) -> list[str]:
        found = list(self.main)
        if not found and not self._choices:  # a title such as "Repositories" is a broad word for a question or two
            possible = vocabulary.questions_of(self._title)
            return list(possible) if len(possible) <= _MOST_MEANINGS else []
        for choice in self._chosen or self._choices:
            found += self.of_option[choice.name]
        return _each_once(found)

    def _own(self, choice: Choice) -> list[str]:
        """The topics that the words around a choice, and the table, give it."""
        stated: list[str] = []
        for purpose in choice.purposes:
            stated += _stated_topics(purpose)
        stated_questions = _each_once([self._question_in(phrase, choice) for phrase in stated])
        if not choice.known:
            in_title = [phrase for phrase in stated[:1] if phrase in self._title.casefold()]
            # In "Elasticache for Redis", what follows "for" is no topic.
            return stated_questions or [phrase for phrase in in_title if not vocabulary.options_named(phrase)]
        answered = choice.known.questions
        if question := _namesake_question(choice.known, stated):
            return [question]
        if len(answered) == 1:
            return _each_once(answered + stated_questions)
        named: list[str] = []
        for purpose in choice.purposes:
            named += _named(answered, purpose)
        found = _each_once(named + stated_questions)
        found = found or _named(answered, mentions.split(self._title))
        found = found or _named(answered, mentions.split(choice.sentence)) or self._contested(choice)
        if found or choice.side == "rejected":
            return found
        in_opening = _named(answered, self._opening)
        return answered[:1] if answered[0] in in_opening else in_opening[:1] or answered[:1]

    def _question_in(self, phrase: str, choice: Choice) -> str:
        """The question that a stated purpose means. The title may narrow "a queue" down to the job queue."""
        usual = vocabulary.question_of(phrase)
        if usual and choice.known and not self._is_answered_by_a_loser(usual):
            return _fitting_question(phrase, choice.known)
        if usual:
            return usual
        in_title = mentions.questions_in(mentions.split(self._title))
        for question in vocabulary.questions_of(phrase):
            if question in in_title and (not choice.known or len(choice.known.questions) > 1):
                return question
        words = phrase.split()
        return self._question_in(" ".join(words[-2:]), choice) if len(words) > 2 else ""

    def _is_answered_by_a_loser(self, question: str) -> bool:
        losers = [choice.known for choice in self._choices if choice.side == "rejected" and choice.known]
        return any(question in loser.questions for loser in losers)

    def _question_of_the_losers(self, winner: Choice) -> list[str]:
        """A choice that the table lacks answers the one question that all that lost to it answer."""
        losers = [choice.name for choice in self._choices if choice.side == "rejected" and choice.known]
        if len(losers) < 2 and " " in winner.name:  # a way of working may beat one tool and still be about more
            return []
        shared = option_facts.questions_shared(losers)
        return shared if len(shared) == 1 else []

    def _leave_to_those_that_answer(self, choice: Choice) -> None:
        """In "Terraform and Docker for infrastructure as code", that topic is Terraform's alone."""
        if not choice.known:
            return
        answered_by_others = set()
        for other in self._chosen:
            if other.known and other is not choice:
                answered_by_others.update(other.known.questions)
        not_its_own = answered_by_others.difference(choice.known.questions)
        kept = [topic for topic in self.of_option[choice.name] if topic not in not_its_own]
        self.of_option[choice.name] = kept or choice.known.questions[:1]

    def _of_rejected(self, choice: Choice) -> list[str]:
        """What lost to a choice is rejected on that choice's topic: S3 as a place to deploy, and not as storage."""
        found = self._contested(choice)
        for winner in self._chosen:
            if choice.known and winner.known and choice.known.is_rival_of(winner.known):
                found = self.of_option[winner.name] + (found if len(found) == 1 else [])
                return _each_once(found or self._contested(choice))
        if choice.purposes and (own := self._own(choice)):
            return own
        if not self.main:
            return self._own(choice)
        found = self.main + self._shared_with_other_losers(choice)
        if choice.known and all(option.ecosystem for option in choice.known.options):
            found += choice.known.questions[:1]  # a package that is left out does its own job here no more
        return _each_once(found)

    def _contested(self, choice: Choice) -> list[str]:
        """The questions on which the record sets this option against a rival."""
        others = [other for other in self._choices if other.side != choice.side]
        return _questions_shared(choice, others)

    def _shared_with_other_losers(self, choice: Choice) -> list[str]:
        """Where a record turns down several answers to one question, it has weighed that question."""
        return _questions_shared(choice, [other for other in self._choices if other.side == "rejected"])


def _fitting_question(phrase: str, known: Mention) -> str:
    """The question that a purpose means for a known option, or nothing where such a thing cannot answer it."""
    usual = vocabulary.question_of(phrase)
    if usual in known.questions:
        return usual
    its_own = [question for question in vocabulary.questions_of(phrase) if question in known.questions]
    is_a_package = any(option.ecosystem for option in known.options)
    answers = vocabulary.options_for(usual)
    is_for_packages = sum(bool(option.ecosystem) for option in answers) * 2 > len(answers)
    if its_own:  # Dependabot "for dependency management" is no package manager, but Lunr "for search" is the search
        return usual if is_a_package and not is_for_packages else its_own[0]
    is_a_versatile_service = not is_a_package and len(known.questions) > 1  # Redis "for rate limiting"
    # Remix "for the architecture" settles nothing about microservices, nor Helm "for packages" about npm.
    return usual if is_a_package == is_for_packages or is_a_versatile_service else ""


def _namesake_question(known: Mention, stated: list[str]) -> str:
    """In "Temporal for date handling", the date library of that name is meant, and not the workflow engine."""
    for phrase in stated[:1]:
        question = vocabulary.question_of(phrase)
        if any(question in option.questions for option in vocabulary.options_named(f"{known.name} api")):
            return question
    return ""


def _questions_shared(choice: Choice, others: list[Choice]) -> list[str]:
    found = []
    for other in others:
        if choice.known and other.known and choice.known.is_rival_of(other.known):
            found += [question for question in choice.known.questions if question in other.known.questions]
    return _each_once(found)


def _each_once(topics: list[str]) -> list[str]:
    by_key: dict[str, str] = {}
    for topic in filter(None, topics):
        by_key.setdefault(vocabulary.topic_key(topic), topic)
    return list(by_key.values())


def _title_question(title: str) -> str:
    """The question that a title such as "Hosting platforms" or "Choosing a database" is about, if any."""
    words = [word for word in mentions.split(title.rpartition(":")[2]) if word.lower not in mentions.PUNCTUATION]
    while words and words[0].lower in _LEADING_WORDS:
        words = words[1:]
    return vocabulary.question_of(mentions.joined(words)) if words else ""


def _named(answered: list[str], words: list[Word]) -> list[str]:
    """The questions among `answered` that the words name. A broad word such as "storage" names only the first."""
    exact = [question for question in mentions.questions_in(words) if question in answered]
    if exact:
        return exact
    broad = mentions.questions_in(words, broadly=True)
    return [question for question in answered if question in broad][:1]


def _stated_topics(purpose: list[Word]) -> list[str]:
    """The two topics of "as the package manager and test runner in every module"."""
    if purpose[0].lower == "to" and purpose[1:] and purpose[1].is_written_as_a_name:  # "add X to CI" names a place
        return []
    items: list[list[Word]] = [[]]
    if purpose[0].lower in cues.PURPOSES:
        purpose = purpose[2:] if purpose[0].lower == "to" else purpose[1:]  # "to manage our certificates"
    for word in purpose:
        if word.lower in cues.JOINERS:
            items.append([])
        elif word.lower in cues.BOUNDARIES:
            break
        elif items[-1] or word.lower not in cues.ARTICLES:
            items[-1].append(word)
    found = []
    for words in items:
        if 0 < len(words) <= MOST_TOPIC_WORDS and words[0].lower not in cues.VAGUE_WORDS:
            found.append(mentions.joined(words).casefold())
    return found
