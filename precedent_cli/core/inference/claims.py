"""Reads which things one clause speaks for and against."""

from typing import Literal, TypeAlias

from precedent_cli.core import mentions
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.clauses import Clause
from precedent_cli.core.inference.phrases import Phrase, phrases_at, purpose_at, starts_parallel_choice
from precedent_cli.core.mentions import Word

Side: TypeAlias = Literal["chose", "rejected"]
Force: TypeAlias = Literal["plain", "titles", "known", "listed", "in passing", "new"]
"""What a cue vouches for.

- plain: any short phrase.
- titles: any short phrase in a title, and elsewhere what looks like a name.
- known: only the names of known options.
- listed: the same, for a name that stands alone, so that even an ordinary word is meant as a name.
- in passing: known names, and only where a record first says what it decides.
- new: the same, and also what looks like a name, after a verb such as "introduce".
"""

_NEGATION_REACH = 6
_MOST_MEANS = 2


class Claim:
    """One thing that a clause takes a side on. `purpose` holds the words that say what for."""

    def __init__(self, side: Side, phrase: Phrase, force: Force, purpose: list[Word]) -> None:
        self.side = side
        self.phrase = phrase
        self.force = force
        self.purpose = purpose
        self.ends_the_clause = False
        self.is_resolute = False


def claims_in(clause: Clause, lead_in: Side | None = None) -> list[Claim]:
    """`lead_in` is the side of a bare name, as in a list under "We will use:"."""
    reader = _Reader(clause.words)
    is_only_a_subject = clause.cut_at in ("that", "which", "who")  # "Requests that fail are retried"
    reader.read(None if is_only_a_subject else lead_in)
    for claim in reader.claims:
        claim.ends_the_clause = claim.phrase.words[-1:] == clause.words[-1:]
        claim.is_resolute = claim.force in ("listed", "known") or clause.is_resolute
    is_restricted = clause.is_conditional or reader.is_restricted
    return [claim for claim in reader.claims if claim.side == "chose" or not is_restricted]


def lead_in_side(clause: Clause) -> Side | None:
    """The side of the list that "We will not use:" introduces."""
    reader = _Reader(clause.words)
    for at in range(len(clause.words)):
        cue = cues.cue_at(clause.words, at)
        if not cue or reader.is_hedged(at):
            continue
        if cue[0] in ("pick", "prefer"):
            return "rejected" if reader.is_negated(at) else "chose"
        if cue[0] == "avoid" and not reader.is_negated(at):
            return "rejected"
    return None


class _Reader:
    """Goes through a clause from left to right. Each `_after` method returns the place at which to go on."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.claims: list[Claim] = []
        self.is_restricted = False
        self._prefers = False
        self._claimed_up_to = 0

    def read(self, lead_in: Side | None) -> None:
        at = self._after_subject(lead_in)
        while at < len(self.words):
            cue = cues.cue_at(self.words, at)
            if cue and self.is_hedged(at):
                return
            if cue:
                at = self._after_cue(at, *cue)
            else:
                at = self._after_other_word(at)

    def is_negated(self, at: int) -> bool:
        for word in reversed(self.words[max(self._claimed_up_to, at - _NEGATION_REACH) : at]):
            if word.lower in (",", ":"):
                return False
            if word.lower in cues.NEGATIONS or word.lower in ("stop", "against"):
                return True
        return False

    def is_hedged(self, at: int) -> bool:
        before = [word.lower for word in self.words[:at]]
        if ":" in before:  # "Option 2: use X"
            before = before[before.index(":") :]
        is_history = before[-2:] == ["used", "to"]
        return is_history or not cues.HEDGES.isdisjoint(before)

    def _is_main_verb(self, at: int) -> bool:
        """False in "the cost of moving away from X" and in "use Y to avoid X"."""
        before = self._word(at - 1)
        if before == "to":
            return self._word(at - 2) in cues.INTENTIONS
        return at == 0 or before in cues.AUXILIARIES | cues.NEGATIONS | cues.BEFORE_MAIN_VERB

    def _word(self, at: int) -> str:
        return self.words[at].lower if 0 <= at < len(self.words) else ""

    def _claim(self, side: Side, start: int, force: Force) -> int:
        found, end = phrases_at(self.words, start)
        self._add(side, found, force, end)
        return max(end, start)

    def _add(self, side: Side, found: list[Phrase], force: Force, end: int) -> None:
        purpose = purpose_at(self.words, end)
        for phrase in found:
            self.claims.append(Claim(side, phrase, force, purpose))
        if found:
            self._claimed_up_to = end
        if found and side == "rejected" and self._word(end) in cues.RESTRICTIONS:
            self.is_restricted = True

    def _after_cue(self, at: int, kind: cues.CueKind, end: int) -> int:
        negated = self.is_negated(at)
        if kind in ("pick", "prefer"):
            self._prefers = self._prefers or kind == "prefer"
            return self._after_pick(at, end, negated)
        if kind == "contrast":
            return self._claim("rejected", self._after_verb(end), "plain")
        if kind == "move":
            return self._after_move(end, negated)
        if kind == "act":
            return self._after_act(at, end, negated)
        if negated:  # "we will not remove X" chooses nothing
            return len(self.words)
        if kind == "replace":
            return self._after_replace(at, end)
        is_an_effect = kind == "avoid" and self._word(0) in ("this", "it", "that")  # "This will avoid clashes"
        if is_an_effect or not self._is_main_verb(at):
            return end
        return self._claim("rejected", end, "plain" if kind == "avoid" else "titles")

    def _after_verb(self, at: int) -> int:
        """Steps over the verb of "instead of adopting X"."""
        cue = cues.cue_at(self.words, at) if at < len(self.words) else None
        if cue and (cue[0] in ("pick", "prefer") or (cue[0] == "act" and self._word(at).endswith("ing"))):
            return cue[1]
        return at

    def _after_pick(self, at: int, end: int, negated: bool) -> int:
        if self._word(end) in ("to", "not", "of"):  # in "we chose not to use X", the next cue tells
            return end
        if negated:
            self.is_restricted = self.is_restricted or not cues.RESTRICTIONS.isdisjoint(map(self._word, (at - 1, end)))
            return self._claim("rejected", end, "plain")
        if self._word(end) == "no":
            return self._claim("rejected", end + 1, "known")
        describes_the_rejected = self._word(at) == "using" and self.claims and self.claims[-1].side == "rejected"
        if describes_the_rejected:
            return end
        return self._after_means(self._claim("chose", end, "plain"))

    def _after_act(self, at: int, end: int, negated: bool) -> int:
        if not self._is_main_verb(at) or self._word(at - 1) in (",", "|"):
            return end
        is_taking_up = self._word(at) in cues.TAKING_UP
        if not negated:
            return self._after_means(self._claim("chose", end, "new" if is_taking_up else "in passing"))
        if self._word(at) in ("add", "introduce"):
            return self._claim("rejected", end, "known")
        if is_taking_up:
            return self._claim("rejected", end, "new")
        return len(self.words)

    def _after_means(self, at: int) -> int:
        for _ in range(_MOST_MEANS):
            is_a_purpose = self._word(at) == "as" and bool(self.claims) and bool(self.claims[-1].phrase.known)
            if self._word(at) not in cues.MEANS or is_a_purpose or self._is_cue(at):  # "in place of" is a cue
                break
            at = self._claim("chose", at + 1, "in passing")
        return at

    def _after_move(self, start: int, negated: bool) -> int:
        """Reads "migrate [the tests] [from X] to Y [from X]"."""
        moved, at = phrases_at(self.words, start)
        old: list[Phrase] = []
        if self._word(at) == "from":
            old, at = phrases_at(self.words, at + 1)
        if self._word(at) not in ("to", "onto") or self._starts_with_a_pick(at + 1):
            return start
        new, at = phrases_at(self.words, at + 1)
        if negated:
            self._add("rejected", new, "known", at)
            return at
        self._add("chose", new, "known" if moved else "titles", at)
        if not old and self._word(at) == "from":
            old, at = phrases_at(self.words, at + 1)
        if moved:  # "move the logs from S3 to Loki" does not give up S3
            old = [phrase for phrase in old or moved if _has_rival(phrase, new)]
        self._add("rejected", old, "titles", at)
        return at

    def _starts_with_a_pick(self, at: int) -> bool:
        return self._word(at) in ("use", "using")

    def _after_replace(self, at: int, end: int) -> int:
        old, after_old = phrases_at(self.words, end)
        self._add("rejected", old, "plain" if self._is_main_verb(at) else "known", after_old)
        for place in range(after_old, len(self.words)):
            is_swap_for = self._word(place) == "for" and self._word(at) == "swap"
            if self._word(place) in ("with", "by", "por", "par") or is_swap_for:
                return self._claim("chose", place + 1, "plain")
        return max(after_old, end)

    def _after_other_word(self, at: int) -> int:
        word = self._word(at)
        last = self.claims[-1] if self.claims else None
        if word in ("not", "never", "no") and self._word(at - 1) in ("", ",", "and") and not self._is_cue(at + 1):
            follows_a_choice = last is not None and last.side == "chose" and word != "no"
            return self._claim("rejected", at + 1, "titles" if follows_a_choice else "known")
        if word in ("chosen", "selected") and self._word(at - 1) in ("is", "was") and not last:
            self._claim_name_before(at - 1)
        if last and last.side == "chose" and word == "over":
            losers, end = phrases_at(self.words, at + 1)
            winners = [claim.phrase for claim in self.claims]
            # "gRPC over HTTP/2" is a transport, and no contest.
            self._add("rejected", [each for each in losers if self._prefers or _has_rival(each, winners)], "plain", end)
            return max(end, at + 1)
        if last and last.purpose and starts_parallel_choice(self.words, at):
            return self._claim(last.side, at + 1, "known")
        return at + 1

    def _claim_name_before(self, end: int) -> None:
        """Reads "in the end Postgres was chosen", where the name does not start its clause."""
        for mention in mentions.options_in(self.words[:end]):
            is_doubted = self.is_negated(mention.start) or self._word(mention.start - 1) in ("of", "to", "over", "than")
            if mention.end == end and not is_doubted and not self.is_hedged(end):
                self._add("chose", [Phrase(self.words[mention.start : end])], "known", end + 2)

    def _is_cue(self, at: int) -> bool:
        if self._word(at) in ("to", "longer"):
            return True
        return at < len(self.words) and cues.cue_at(self.words, at) is not None

    def _after_subject(self, lead_in: Side | None) -> int:
        """Reads a clause whose subject is the thing decided on: "X will be used", "Database: X", "X for search"."""
        start = self._subject_start()
        if start >= len(self.words) or (self._is_cue(start) and not self._is_a_label(start)):
            return 0
        subjects, end = phrases_at(self.words, start)
        following = self._word(end)
        if not subjects or self.is_hedged(end):
            return 0
        if following in ("replaces", "to") and "replace" in self._word(end) + self._word(end + 1):
            self._add("chose", subjects, "known", end)
            return end
        if subjects[-1].words[-1].lower == "replacement" and following in ("by", "with"):
            self._add("rejected", [Phrase(subjects[-1].words[:-1])], "known", end)
            return self._claim("chose", end + 1, "known")
        if following in cues.AUXILIARIES and (place := self._after_predicate(subjects, end)):
            return place
        if (following in (":", "|") or following in cues.AUXILIARIES) and (place := self._after_label(subjects, end)):
            return place
        is_bare_name = following in ("", ",", ":", "for", "as", "over", "with", "instead", "rather")
        if lead_in and is_bare_name and all(subject.is_only_known_names for subject in subjects):
            self._add(lead_in, subjects, "listed", end)
            return self._after_means(end) if lead_in == "chose" else end
        return 0

    def _subject_start(self) -> int:
        start = 0
        for at, word in enumerate(self.words):
            follows_the_verdict = word.lower == ":" and self._word(0) in ("chosen", "decision", "option", "solution")
            follows_an_intention = word.lower == "that" and self._word(at - 1) in cues.BEFORE_A_RULING
            if follows_an_intention or follows_the_verdict or (at == 0 and word.lower == "|"):
                start = at + 1
        return start

    def _is_a_label(self, start: int) -> bool:
        return not {":", "|"}.isdisjoint(map(self._word, range(start + 1, start + 4)))

    def _after_predicate(self, subjects: list[Phrase], at: int) -> int:
        negated = False
        while self._word(at) in cues.AUXILIARIES | cues.NEGATIONS | {"longer", "now", "also"}:
            negated = negated or self._word(at) in cues.NEGATIONS
            at += 1
        predicate = self._word(at)
        force: Force = "listed"
        if all(subject.words[0].is_code or subject.is_a_package_name for subject in subjects):
            force = "plain"
        if predicate in cues.CHOSEN_PARTICIPLES and (negated or predicate not in ("allowed", "permitted")):
            self._add("rejected" if negated else "chose", subjects, force, at + 1)
            return at + 1
        if negated:
            return 0
        if predicate in cues.REJECTED_PARTICIPLES:
            self._add("rejected", subjects, force, at + 1)
            if predicate == "replaced" and self._word(at + 1) in ("by", "with"):
                return self._claim("chose", at + 2, "plain")
            return at + 1
        if predicate == "replace":
            self._add("chose", subjects, "known", at)
            return at
        if predicate == "our" or (predicate == "the" and self._word(at + 1) in cues.CHOICE_WORDS):
            for subject in subjects:
                self.claims.append(Claim("chose", subject, "listed", self.words[at:]))
            return at + 1
        return 0

    def _after_label(self, labels: list[Phrase], at: int) -> int:
        """Reads "Database: Postgres" and "the test runner will be Jest", where the name answers the question."""
        while self._word(at) in cues.AUXILIARIES | {":", "|"}:
            at += 1
        answers, end = phrases_at(self.words, at)
        label: list[Word] = []
        for phrase in labels:
            label += phrase.words
        if not answers or not answers[0].known:
            return 0
        asked = mentions.questions_in(label, broadly=True)
        if set(asked).isdisjoint(answers[0].known[0].questions):
            return 0
        for answer in answers:
            self.claims.append(Claim("chose", answer, "known", label))
        return self._after_means(end)


def _has_rival(phrase: Phrase, others: list[Phrase]) -> bool:
    for mention in phrase.known:
        if any(other.is_rival_of(mention) for other in others):
            return True
    return False
