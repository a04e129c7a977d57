"""Any order of operations folds alike, and catching up equals rebuilding."""

import json
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from precedent_cli.store.graph import open_graph
from precedent_cli.store.journal import Journal, encode

DECISIONS = st.sampled_from(["d1", "d2", "d3", "d4", "mine~x"])
ENTRIES = DECISIONS | st.sampled_from(["r1", "r2", "rule~y"])
PROJECTS = st.sampled_from(["host/me/a", "host/me/b", "host/me/a#api", "/home/c"])
TOPICS = st.sampled_from(["persistence", "Persistence", "db", "queue"])
OPTIONS = st.sampled_from(["postgres", "PostgreSQL 16", "asyncpg", "sqlite", "acme", "acme 2", "warehouse"])
TAGS = st.sampled_from(["bot", "Bot", "web", "python 3", "python"])
STATUSES = st.sampled_from(["accepted", "proposed", "rejected", "deprecated", "retracted", "observed"])


def few(items, least=0):
    return st.lists(items, min_size=least, max_size=2, unique=True)


def operation(kind, optional=None, /, **needed):
    return st.fixed_dictionaries({"op": st.just(kind), **needed}, optional=optional)


FIELDS = {
    "status": STATUSES,
    "rejected": few(OPTIONS),
    "supersedes": few(DECISIONS),
    "diverges_from": few(DECISIONS),
    "despite": st.sampled_from([None, "it differs"]),
}
TITLES = st.sampled_from(["one", "two"])
RECORDS = operation(
    "record", FIELDS, target=DECISIONS, project=PROJECTS, title=TITLES, topics=few(TOPICS), chose=few(OPTIONS)
)
OPERATIONS = st.one_of(
    RECORDS,
    RECORDS.map(lambda record: record | {"status": "accepted", "topics": ["persistence"]}),
    operation("amend", FIELDS | {"title": TITLES, "topics": few(TOPICS), "project": PROJECTS}, target=ENTRIES),
    operation(
        "regret",
        target=st.sampled_from(["r1", "r2"]),
        topics=few(TOPICS, 1),
        chose=few(OPTIONS, 1),
        instead=few(OPTIONS),
    ),
    operation("principle", target=st.just("rule~y"), statement=TITLES, derived_from=few(DECISIONS)),
    operation("tag", project=PROJECTS, add=few(TAGS, 1), remove=few(TAGS)),
    operation("setting", project=PROJECTS, name=st.just("off"), value=st.sampled_from([True, None])),
    st.one_of(
        operation("purge", target=ENTRIES),
        operation("alias", {"topic": TOPICS}, kind=st.just("option"), name=OPTIONS, to=OPTIONS),
        operation("alias", kind=st.just("topic"), name=TOPICS, to=TOPICS),
        operation("alias", kind=st.just("tag"), name=TAGS, to=TAGS),
        operation("alias", kind=st.just("project"), name=PROJECTS, to=PROJECTS),
    ),
)


def contents(graph):
    """Every node and edge, less what only says how the journal was read."""
    nodes = []
    for row in graph.query("MATCH (n) RETURN n"):
        ignored = ("__id", "marks", "unscrubbed")
        nodes.append(json.dumps({k: v for k, v in row["n"].items() if k not in ignored}, sort_keys=True))
    edges = graph.query("MATCH (a)-[r]->(b) RETURN a.uid AS a, type(r) AS r, labels(b) AS label, b.uid AS b")
    return sorted(nodes), sorted(json.dumps(edge, sort_keys=True) for edge in edges)


def after(batches):
    """The graph that results from taking in each batch of lines, each from another writer."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder):
        journal = Journal(str(Path(folder, "store")))
        for number, batch in enumerate(batches):
            Path(journal.folder).mkdir(parents=True, exist_ok=True)
            with open(journal.path(f"writer{number % 3}.jsonl"), "ab") as file:
                file.writelines(map(encode, batch))
            with open_graph(journal) as graph:
                found = contents(graph) if number == len(batches) - 1 else None
        return found


def test_any_order_and_any_pace_give_the_graph_of_a_rebuild(request):
    @settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=1000 if request.config.getoption("--long") else 60,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(OPERATIONS, min_size=8, max_size=30), st.randoms(use_true_random=False))
    def check(drawn, dice):
        lines = [{"v": 1, "id": f"op{n}", "clock": n // 2} | operation for n, operation in enumerate(drawn)]
        arrivals = dice.sample(lines, len(lines)) + dice.sample(lines, 2)
        size = dice.randint(1, 5)

        caught_up = after([arrivals[at : at + size] for at in range(0, len(arrivals), size)])

        assert caught_up == after([lines])

    check()
