"""A record at every limit at once leaves the store usable, in little memory."""

import json
import subprocess
import sys

import pytest

from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError

MOST_BYTES = 700_000_000


def names(stem, count=operations.MOST_ITEMS):
    return [f"{stem}{number}x".ljust(operations.MOST_NAME_CHARACTERS, "w") for number in range(count)]


def prose(length):
    return " ".join(f"w{number}" for number in range(length // 4))[:length]


def at_every_limit():
    fields = {name: prose(operations.MOST_FIELD_CHARACTERS) for name in ("statement", "rationale", "because")}
    fields |= {name: prose(most) for name, most in operations.MOST_CHARACTERS.items()}
    fields |= {name: names(name) for name in operations.DECISION_LIST_FIELDS}
    fields["topics"] = names("topic", operations.MOST_TOPICS)
    fields["alternatives"] = [{"name": name, "reason": prose(8000)} for name in fields["rejected"]]
    return fields


def in_little_memory(world, where, *words):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))

    done = subprocess.run([*world.cli, *words, "--json"], cwd=where, env=world.env, capture_output=True, preexec_fn=cap)
    assert done.returncode == 0, done.stderr[-500:]
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_record_at_every_limit_is_stored_judged_changed_and_purged(world):
    app, other = world.project("app"), world.project("other")
    fields = at_every_limit()
    regret = {"op": "regret", "target": "r", "topics": fields["topics"], "chose": names("old"), "instead": names("new")}
    project = "example.invalid/me/app"
    written = [operations.tag(project, names("tag")), operations.record("wide", project, fields), regret]
    (world.root / "wide.jsonl").write_text("".join(json.dumps(line) + "\n" for line in operations.stamped(written, 0)))

    def run(*words, where=app):
        return in_little_memory(world, where, *words)

    def verdict(option):
        return run("check", "--topic", fields["topics"][-1], "--chose", option, where=other)["verdict"]

    assert len(run("import", world.root / "wide.jsonl")["records"]) == 1
    assert (verdict(fields["rejected"][-1]), verdict(fields["chose"][-1])) == ("conflict", "consistent")
    assert run("check", "--chose", names("old")[-1])["verdict"] == "regret"
    run("regret", "--topic", fields["topics"][-1], "--chose", fields["chose"][-1], "--because", "too wide")
    assert run("amend", "--id", "wide", "--title", "Wide")["regretted"]
    run("purge", "wide", "--yes")
    assert run("list")["decisions"] == []


def test_reasons_that_add_up_past_the_limit_are_refused():
    reasons = [{"name": "a", "reason": "r" * operations.MOST_FIELD_CHARACTERS}] * 50

    with pytest.raises(UsageError, match="characters in all"):
        operations.check_limits({"alternatives": reasons})
