"""Reads which things one clause speaks for and against."""

from precedent_cli.core import mentions
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.clauses import Clause
from precedent_cli.core.inference.phrases import Phrase, phrases_at, starts_parallel_choice
from precedent_cli.core.inference.predicates import after_subject
from precedent_cli.core.inference.reading import Claim, Reading, Side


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


class _Reader(Reading):
    """Goes through a clause from left to right. Each `_after` method returns the place at which to go on."""

    _prefers = False  # whether a verb such as "prefer" has been read

    def read(self, lead_in: Side | None) -> None:
        at = after_subject(self, lead_in)
        while at < len(self.words):
            cue = cues.cue_at(self.words, at)
            if cue and self.is_hedged(at):
                return
            if cue:
                at = self._after_cue(at, *cue)
            else:
                at = self._after_other_word(at)

    def _is_main_verb(self, at: int) -> bool:
        """False in "the cost of moving away from X" and in "use Y to avoid X"."""
        before = self.word(at - 1)
        if before == "to":
            return self.word(at - 2) in cues.INTENTIONS
        return at == 0 or before in cues.AUXILIARIES | cues.NEGATIONS | cues.BEFORE_MAIN_VERB

    def _after_cue(self, at: int, kind: cues.CueKind, end: int) -> int:
        negated = self.is_negated(at)
        if kind in ("pick", "prefer"):
            self._prefers = self._prefers or kind == "prefer"
            return self._after_pick(at, end, negated)
        if kind == "contrast":
            return self.claim("rejected", self._after_verb(end), "plain")
        if kind == "move":
            return self._after_move(end, negated)
        if kind == "act":
            return self._after_act(at, end, negated)
        if negated:  # "we will not remove X" chooses nothing
            return len(self.words)
        if kind == "replace":
            return self._after_replace(at, end)
        is_an_effect = kind == "avoid" and self.word(0) in ("this", "it", "that")  # "This will avoid clashes"
        if is_an_effect or not self._is_main_verb(at):
            return end
        return self.claim("rejected", end, "plain" if kind == "avoid" else "titles")

    def _after_verb(self, at: int) -> int:
        """Steps over the verb of "instead of adopting X"."""
        cue = cues.cue_at(self.words, at) if at < len(self.words) else None
        if cue and (cue[0] in ("pick", "prefer") or (cue[0] == "act" and self.word(at).endswith("ing"))):
            return cue[1]
        return at

    def _after_pick(self, at: int, end: int, negated: bool) -> int:
        if self.word(end) in ("to", "not", "of"):  # in "we chose not to use X", the next cue tells
            return end
        if negated:
            self.is_restricted = self.is_restricted or not cues.RESTRICTIONS.isdisjoint(map(self.word, (at - 1, end)))
            return self.claim("rejected", end, "plain")
        if self.word(end) == "no":
            return self.claim("rejected", end + 1, "known")
        describes_the_rejected = self.word(at) == "using" and self.claims and self.claims[-1].side == "rejected"
        if describes_the_rejected:
            return end
        return self.after_means(self.claim("chose", end, "plain"))

    def _after_act(self, at: int, end: int, negated: bool) -> int:
        if not self._is_main_verb(at) or self.word(at - 1) in (",", "|"):
            return end
        is_taking_up = self.word(at) in cues.TAKING_UP
        if not negated:
            return self.after_means(self.claim("chose", end, "new" if is_taking_up else "in passing"))
        if self.word(at) in ("add", "introduce"):
            return self.claim("rejected", end, "known")
        if is_taking_up:
            return self.claim("rejected", end, "new")
        return len(self.words)

    def _after_move(self, start: int, negated: bool) -> int:
        """Reads "migrate [the tests] [from X] to Y [from X]"."""
        moved, at = phrases_at(self.words, start)
        old: list[Phrase] = []
        if self.word(at) == "from":
            old, at = phrases_at(self.words, at + 1)
        if self.word(at) not in ("to", "onto") or self._starts_with_a_pick(at + 1):
            return start
        new, at = phrases_at(self.words, at + 1)
        if negated:
            self.add("rejected", new, "known", at)
            return at
        self.add("chose", new, "known" if moved else "titles", at)
        if not old and self.word(at) == "from":
            old, at = phrases_at(self.words, at + 1)
        if moved:  # "move the logs from S3 to Loki" does not give up S3
            old = [phrase for phrase in old or moved if _has_rival(phrase, new)]
        self.add("rejected", old, "titles", at)
        return at

    def _starts_with_a_pick(self, at: int) -> bool:
        return self.word(at) in ("use", "using")

    def _after_replace(self, at: int, end: int) -> int:
        old, after_old = phrases_at(self.words, end)
        self.add("rejected", old, "plain" if self._is_main_verb(at) else "known", after_old)
        for place in range(after_old, len(self.words)):
            is_swap_for = self.word(place) == "for" and self.word(at) == "swap"
            if self.word(place) in ("with", "by", "por", "par") or is_swap_for:
                return self.claim("chose", place + 1, "plain")
        return max(after_old, end)

    def _after_other_word(self, at: int) -> int:
        word = self.word(at)
        last = self.claims[-1] if self.claims else None
        if word in ("not", "never", "no") and self.word(at - 1) in ("", ",", "and") and not self.is_cue(at + 1):
            follows_a_choice = last is not None and last.side == "chose" and word != "no"
            return self.claim("rejected", at + 1, "titles" if follows_a_choice else "known")
        if word in ("chosen", "selected") and self.word(at - 1) in ("is", "was") and not last:
            self._claim_name_before(at - 1)
        if last and last.side == "chose" and word == "over":
            losers, end = phrases_at(self.words, at + 1)
            winners = [claim.phrase for claim in self.claims]
            # "gRPC over HTTP/2" is a transport, and no contest.
            self.add("rejected", [each for each in losers if self._prefers or _has_rival(each, winners)], "plain", end)
            return max(end, at + 1)
        if last and last.purpose and starts_parallel_choice(self.words, at):
            return self.claim(last.side, at + 1, "known")
        return at + 1

    def _claim_name_before(self, end: int) -> None:
        """Reads "in the end Postgres was chosen", where the name does not start its clause."""
        for mention in mentions.options_in(self.words[:end]):
            is_doubted = self.is_negated(mention.start) or self.word(mention.start - 1) in ("of", "to", "over", "than")
            if mention.end == end and not is_doubted and not self.is_hedged(end):
                self.add("chose", [Phrase(self.words[mention.start : end])], "known", end + 2)


def _has_rival(phrase: Phrase, others: list[Phrase]) -> bool:
    for mention in phrase.known:
        if any(other.is_rival_of(mention) for other in others):
            return True
    return False
