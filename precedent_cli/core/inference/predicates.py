"""Reads a clause that opens with the thing decided on, and goes on to say what becomes of it."""

from precedent_cli.core import mentions
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.phrases import Phrase, phrases_at
from precedent_cli.core.inference.reading import Claim, Force, Reading, Side
from precedent_cli.core.mentions import Word


def after_subject(reading: Reading, lead_in: Side | None) -> int:
    """Reads a clause whose subject is the thing decided on: "X will be used", "Database: X", "X for search"."""
    start = _subject_start(
        reading,
    )
    if start >= len(reading.words) or (reading.is_cue(start) and not _is_a_label(reading, start)):
        return 0
    subjects, end = phrases_at(reading.words, start)
    following = reading.word(end)
    if not subjects or reading.is_hedged(end):
        return 0
    if following in ("replaces", "to") and "replace" in reading.word(end) + reading.word(end + 1):
        reading.add("chose", subjects, "known", end)
        return end
    if subjects[-1].words[-1].lower == "replacement" and following in ("by", "with"):
        reading.add("rejected", [Phrase(subjects[-1].words[:-1])], "known", end)
        return reading.claim("chose", end + 1, "known")
    if following in cues.AUXILIARIES and (place := _after_predicate(reading, subjects, end)):
        return place
    if (following in (":", "|") or following in cues.AUXILIARIES) and (place := _after_label(reading, subjects, end)):
        return place
    is_bare_name = following in ("", ",", ":", "for", "as", "over", "with", "instead", "rather")
    if lead_in and is_bare_name and all(subject.is_only_known_names for subject in subjects):
        reading.add(lead_in, subjects, "listed", end)
        return reading.after_means(end) if lead_in == "chose" else end
    return 0


def _subject_start(reading: Reading) -> int:
    start = 0
    for at, word in enumerate(reading.words):
        follows_the_verdict = word.lower == ":" and reading.word(0) in ("chosen", "decision", "option", "solution")
        follows_an_intention = word.lower == "that" and reading.word(at - 1) in cues.BEFORE_A_RULING
        if follows_an_intention or follows_the_verdict or (at == 0 and word.lower == "|"):
            start = at + 1
    return start


def _is_a_label(reading: Reading, start: int) -> bool:
    return not {":", "|"}.isdisjoint(map(reading.word, range(start + 1, start + 4)))


def _after_predicate(reading: Reading, subjects: list[Phrase], at: int) -> int:
    negated = False
    while reading.word(at) in cues.AUXILIARIES | cues.NEGATIONS | {"longer", "now", "also", "going", "to"}:
        negated = negated or reading.word(at) in cues.NEGATIONS
        at += 1
    predicate = reading.word(at)
    force: Force = "listed"
    if all(subject.words[0].is_code or subject.is_a_package_name for subject in subjects):
        force = "plain"
    if predicate in cues.CHOSEN_PARTICIPLES and (negated or predicate not in ("allowed", "permitted")):
        reading.add("rejected" if negated else "chose", subjects, force, at + 1)
        return at + 1
    if negated:
        return 0
    if predicate in cues.REJECTED_PARTICIPLES:
        reading.add("rejected", subjects, force, at + 1)
        if predicate == "replaced" and reading.word(at + 1) in ("by", "with"):
            return reading.claim("chose", at + 2, "plain")
        return at + 1
    if predicate == "replace":
        reading.add("chose", subjects, "known", at)
        return at
    if predicate == "our" or (predicate == "the" and reading.word(at + 1) in cues.CHOICE_WORDS):
        for subject in subjects:
            reading.claims.append(Claim("chose", subject, "listed", reading.words[at:]))
        return at + 1
    return 0


def _after_label(reading: Reading, labels: list[Phrase], at: int) -> int:
    """Reads "Database: Postgres" and "the test runner will be Jest", where the name answers the question."""
    while reading.word(at) in cues.AUXILIARIES | {":", "|"}:
        at += 1
    answers, end = phrases_at(reading.words, at)
    label: list[Word] = []
    for phrase in labels:
        label += phrase.words
    if not answers or not answers[0].known:
        return 0
    asked = mentions.questions_in(label, broadly=True)
    names_the_winner = label[0].lower in cues.CHOSEN_PARTICIPLES and label[-1].lower in cues.PICKS
    if not names_the_winner and set(asked).isdisjoint(answers[0].known[0].questions):
        return 0
    for answer in answers:
        reading.claims.append(Claim("chose", answer, "known", label))
    return reading.after_means(end)
