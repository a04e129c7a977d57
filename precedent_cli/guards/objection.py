"""One record's word against one act, and how it is put to an agent or a person."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from precedent_cli.core.model import Decision, Principle, Verdict
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import label, line, quote, shell_word, some

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.judge.results import Finding
    from precedent_cli.project.view import View


ObjectionKind: TypeAlias = Literal["regretted", "rejected", "forbidden", "rival", "replaced", "removed"]

QUESTIONS = ("rival", "replaced", "removed")
"""These may be a change of mind rather than a slip. They never pause a call or fail an audit."""

_LONGEST_REASON = 300


class Objection:
    """A record that speaks against an act. `name` is what the act uses, and `option` what the record calls it."""

    def __init__(self, kind: ObjectionKind, act: Act, name: str) -> None:
        self.kind = kind
        self.act = act
        self.name = name
        self.option = name
        self.uid = ""
        self.id = ""
        self.title = ""
        self.topic = ""
        self.reason = ""
        self.instead: list[str] = []
        self.project = ""  # its name; empty for a regret or a principle
        self.is_here = False
        self.is_held_back = False
        self.is_borrowed = False  # from a project that does not contain this one
        self.source = ""  # the record's file, where it is read live from the repository
        self.read_from = ""  # the sentence, where the objection was inferred from the record's text

    @classmethod
    def from_finding(cls, act: Act, name: str, finding: Finding) -> Objection:
        objection = cls("regretted" if finding["kind"] == "regret" else "rejected", act, name)
        objection.option = finding["option"] or name
        objection.uid = finding["uid"]
        objection.id = finding["id"]
        objection.title = finding["title"]
        objection.topic = finding["topic"] or ""
        objection.reason = finding["reason"] or ""
        objection.instead = finding["instead"]
        objection.project = finding["project"] or ""
        objection.is_here = finding["where"] == "here"
        objection.is_borrowed = finding["where"] in ("comparable", "elsewhere")
        objection.source = finding["source"] or ""
        objection.is_held_back = finding["held_back"]
        if finding["inferred"]:
            objection.read_from = finding["sentence"] or finding["title"]
        return objection

    @classmethod
    def from_decision(cls, kind: ObjectionKind, act: Act, name: str, decision: Decision, view: View) -> Objection:
        """An objection that rests on a decision of the view's project, or of one that contains it."""
        objection = cls(kind, act, name)
        objection.uid = decision["uid"]
        objection.id = decision["id"]
        objection.title = decision["title"]
        objection.topic = "".join(decision["topics"][:1])
        objection.reason = decision["despite"] or decision["rationale"] or ""
        objection.instead = decision["chose"]
        objection.project = project_name(decision["project"])
        objection.is_here = view.depths[decision["project"]] == 0
        if decision["uid"] in view.shared:
            objection.source = decision["source"] or ""
        return objection

    @classmethod
    def from_principle(cls, act: Act, principle: Principle) -> Objection:
        objection = cls("forbidden", act, act.name)
        objection.uid = principle["uid"]
        objection.id = principle["id"]
        objection.title = objection.reason = principle["statement"]
        return objection

    @property
    def is_firm(self) -> bool:
        """Whether someone said it in so many words. Only such an objection can pause a call or fail an audit."""
        return self.kind not in QUESTIONS and not self.read_from

    @property
    def verdict(self) -> Verdict:
        """What `check` would call it."""
        if self.kind in QUESTIONS:
            return "divergence"
        return "regret" if self.kind == "regretted" else "conflict"

    def sentence(self) -> str:
        """The warning, such as `celery was rejected for queue in shop, in favour of rq: "the reason"`."""
        if self.reason:
            reason = quote(self.reason, _LONGEST_REASON)
        elif self.is_held_back:
            reason = "its reason is held back, as that project has another owner"
        else:
            reason = f"no reason was recorded for {quote(self.title, 140)}"
        if self.read_from and self.read_from in self.reason[:_LONGEST_REASON]:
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
