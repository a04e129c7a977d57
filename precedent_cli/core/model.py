"""The shapes of the values that pass between modules. They are plain dicts at run time."""

from typing import Any, Literal, TypeAlias, TypedDict

Result: TypeAlias = dict[str, Any]
"""What a command returns. Keys that start with `_` serve its text alone and stay out of `--json`."""

Operation: TypeAlias = dict[str, Any]
"""One journal line. `operations.SHAPES` lists the fields of each kind."""

Node: TypeAlias = dict[str, Any]
"""The properties of one graph node."""

Status: TypeAlias = Literal["accepted", "observed", "proposed", "rejected", "superseded", "deprecated", "retracted"]

Standing: TypeAlias = Status | Literal["departure", "regretted", "regret", "principle"]
"""How far a record counts. That is a decision's status, unless it is an exception (`departure`) or `regretted`."""

Role: TypeAlias = Literal["chose", "rejected", "considered", "about", "mentions", "forbids", "regrets", "prefers"]
"""What a record did with an option. `about` is a topic with no option. The last two belong to regrets."""

Reach: TypeAlias = Literal["", "any", "unknown"]
"""Where a position counts besides its own topic: nowhere, on any topic, or on any that the table does not know."""

Verdict: TypeAlias = Literal["acknowledged", "regret", "conflict", "divergence", "consistent", "related", "clear"]

Where: TypeAlias = Literal["here", "inherited", "comparable", "elsewhere", "everywhere"]
"""How a record's project stands to the one that asks."""

PositionRow: TypeAlias = list[str]
"""A position as the graph stores it. Read it through `positions.Position`."""


class Alternative(TypedDict):
    """What is known of an option that was not chosen."""

    name: str
    reason: str | None
    constraint: str | None
    reversible: str | None


class Inferred(TypedDict):
    """What a record's title and deciding sentences plainly say. It is derived, and never written to the journal."""

    topics: list[str]
    chose: list[str]
    rejected: list[str]
    topics_of: dict[str, list[str]]  # an option's own topics, where the record speaks of several
    sentences: dict[str, str]  # the sentence that each option was read from
    statement: str  # one sentence that says what was decided
    deciding: str  # the title and the deciding sentences


class Card(TypedDict):
    """What a model made of one record. See `core.cards`."""

    statement: str  # the rule, in one sentence
    evidence: str  # the sentence of the source that settles it
    rationale: str | None  # the sentence of the source that says why
    topics: list[str]
    chose: list[str]
    rejected: list[str]
    cues: list[str]  # phrases that a request holds when the rule matters to it
    signs: list[str]  # literal texts that suggest, in a new line or a path, that the rule is at stake
    paths: list[str]  # the globs within which signs count
    portable: bool  # false where it is about one product's own domain
    digest: str  # of the text that was read


class Draft(TypedDict, total=False):
    """A decision as its author or a file states it. Only `title` is needed."""

    title: str
    statement: str | None
    rationale: str | None
    body: str | None
    scope: str | None
    status: Status
    topics: list[str]
    chose: list[str]
    rejected: list[str]
    considered: list[str]
    alternatives: list[Alternative]
    constraints: list[str]
    paths: list[str]
    forbid: list[str]  # literal texts that new lines of code must not hold
    cues: list[str]  # typed ones, which add to a card's
    signs: list[str]
    card: Card | None
    confidence: str | None
    reversible: str | None
    decided_by: str | None
    created: str | None
    review_by: str | None  # YYYY-MM-DD
    supersedes: list[str]  # uids
    diverges_from: list[str]  # uids
    despite: str | None
    observed_via: str | None
    source: str | None
    because: str | None  # why it was deprecated, retracted or turned down
    details: dict[str, str]  # what one feature keeps for itself, such as a source file's digest


class DecisionFields(TypedDict):
    """What a decision holds both in the store and in `--json`."""

    uid: str  # unique; `id`, or `id~suffix` where a person or a file picked the id
    id: str
    project: str  # the project's key
    title: str
    statement: str | None
    rationale: str | None
    body: str | None
    scope: str | None
    status: Status
    topics: list[str]
    chose: list[str]
    rejected: list[str]
    considered: list[str]
    alternatives: list[Alternative]
    constraints: list[str]
    paths: list[str]
    forbid: list[str]  # literal texts that new lines of code must not hold
    cues: list[str]  # typed ones, which add to a card's
    signs: list[str]
    card: Card | None
    confidence: str | None
    reversible: str | None
    decided_by: str | None
    created: str | None
    review_by: str | None  # YYYY-MM-DD
    supersedes: list[str]
    diverges_from: list[str]
    despite: str | None
    observed_via: str | None
    source: str | None
    because: str | None
    regretted: bool


class Decision(DecisionFields):
    """A decision after the fold: its latest words, and what follows from the rest of the store."""

    stamp: str  # sorts by time of first recording
    details: dict[str, str]
    successors: list[str]  # uids of the decisions that supersede it
    inferred: Inferred | None  # None where the record lists its own topic and options
    positions: list[PositionRow]


class Regret(TypedDict):
    uid: str
    id: str
    stamp: str
    status: Status  # accepted or retracted
    topics: list[str]
    chose: list[str]
    instead: list[str]
    rationale: str
    cues: list[str]
    signs: list[str]
    card: Card | None
    made_in: str | None  # a project's key, `owners.NOWHERE`, or None where it was stored before that was noted
    created: str | None
    positions: list[PositionRow]


class Principle(TypedDict):
    uid: str
    id: str
    stamp: str
    status: Status  # accepted, deprecated (retired) or retracted
    statement: str
    topics: list[str]
    derived_from: list[str]
    forbid: list[str]
    cues: list[str]
    signs: list[str]
    card: Card | None
    because: str | None
    created: str | None


class Project(TypedDict):
    key: str
    name: str
    tags: list[str]
    tag_keys: list[str]
    settings: dict[str, Any]
