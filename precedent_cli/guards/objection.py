"""One record's word against one act, and how it is put to an agent or a person."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from precedent_cli.core.text import label, line, quote, shell_word, some

if TYPE_CHECKING:
    from precedent_cli.core.model import Verdict
    from precedent_cli.guards.acts import Act
    from precedent_cli.judge.results import Finding


ObjectionKind: TypeAlias = Literal["regretted", "rejected", "forbidden", "rival", "replaced", "removed"]

QUESTIONS = ("rival", "replaced", "removed")
"""These may be a change of mind rather than a slip. They never pause a call or fail an audit."""

# What `check` would call each.
VERDICT_OF: dict[ObjectionKind, Verdict] = {"regretted": "regret", "rejected": "conflict", "forbidden": "conflict"}
VERDICT_OF |= {"rival": "divergence", "replaced": "divergence", "removed": "divergence"}

_LONGEST_REASON = 300


class Objection:
    """A record that speaks against an act. `name` is what the act uses, and `option` what the record calls it."""

    def __init__(self, kind: ObjectionKind, act: Act, name: str, finding: Finding) -> None:
        self.kind = kind
        self.verdict = VERDICT_OF[kind]
        self.act = act
        self.name = name
        self.option = finding["option"] or name
        self.uid = finding["uid"]
        self.id = finding["id"]
        self.title = finding["title"]
        self.topic = finding["topic"] or ""
        self.reason = finding["reason"] or ""
        self.rule = finding["rule"] or ""
        self.instead = finding["instead"]
        self.project = finding["project"] or ""  # its name; empty for a regret or a principle
        self.is_here = finding["where"] == "here"
        self.is_borrowed = finding["where"] in ("comparable", "elsewhere")
        self.is_held_back = finding["held_back"]
        self.source = finding["source"] or ""  # the record's file, where it is read live from the repository
        # The sentence, where the objection was inferred from the record's text.
        self.read_from = (finding["sentence"] or finding["title"]) if finding["inferred"] else ""

    def without_its_record(self) -> Objection:
        """The same, with no word or name of the record: for what is written for others to read."""
        import copy

        bare = copy.copy(self)
        bare.option, bare.instead, bare.is_here = self.name, [], False
        bare.uid = bare.id = bare.title = bare.topic = bare.reason = bare.rule = ""
        bare.project = bare.source = bare.read_from = ""
        return bare

    @property
    def is_firm(self) -> bool:
        """Whether someone said it in so many words. Only such an objection can pause a call or fail an audit."""
        return self.kind not in QUESTIONS and not self.read_from

    def sentence(self) -> str:
        """The warning, such as `celery was rejected for queue in shop, in favour of rq: "the reason"`."""
        if self.reason:
            reason = quote(self.reason, _LONGEST_REASON)
        elif self.is_held_back:
            reason = "its reason is held back, as that project has another owner"
        else:
            reason = f"no reason was recorded for {quote(self.title, 140)}"
        if self.rule and len(self.rule) <= _LONGEST_REASON and self.rule not in self.reason:
            reason += f" ({'read from its text' if self.read_from else 'its rule'}: {quote(self.rule)})"
        elif self.read_from and self.read_from in self.reason[:_LONGEST_REASON]:
            reason += " (read from its text)"
        elif self.read_from:
            reason += f" (read from its text: {quote(self.read_from, 200)})"
        return f"{self._claim()}: {reason}"

    def _claim(self) -> str:
        subject = label(self.name, 80)
        if self.option.casefold() != self.name.casefold():
            subject += f" ({label(self.option)})"
        topic = f" for {label(self.topic)}" if self.topic else ""
        where = "this project" if self.is_here else line(self.project, 80)
        instead = some(self.instead, 3)
        in_favour = f", in favour of {instead}" if instead else ""
        if self.kind == "forbidden" and not self.project:
            return f"{quote(self.name, 80)} is forbidden by a principle"
        return {
            "regretted": f"{subject} is regretted{topic}{in_favour}",
            "rejected": f"{subject} was rejected{topic} in {where}{in_favour}",
            "forbidden": f"{quote(self.name, 80)} is forbidden{topic} in {where}{in_favour}",
            "rival": f"{subject} is a rival of {instead}, which {where} chose{topic}",
            "replaced": f"{subject} was replaced{topic} in {where}{in_favour}",
            "removed": f"this removes {subject}, which {where} chose{topic}",
        }[self.kind]

    def reference(self) -> str:
        source = f", from {quote(self.source, 120)}" if self.source else ""
        return f"[{label(self.id, 60)}{source}]"

    def way_ahead(self) -> str:
        """The command that makes the act agree with the record. Empty where there is none to suggest."""
        topic = shell_word(self.topic or "TOPIC")
        if self.kind == "removed":
            return f"deprecate {shell_word(self.id)} --because REASON"
        if self.kind == "forbidden":
            return ""
        choice = f"--topic {topic} --chose {shell_word(self.option)}"
        if self.kind in QUESTIONS and self.is_here:
            return f"record --title TITLE {choice} --supersedes {shell_word(self.id)} --rationale REASON"
        return f"diverge {choice} --because REASON"
