"""What programs and stores may rely on. `python -m tests.compatibility.surface` adds today's to the released files."""

import json
import shlex
import shutil
import tempfile
from pathlib import Path

from precedent_cli import commands
from precedent_cli.commands import parser_for
from tests.world import World

HERE = Path(__file__).parent

# Asked of each stored journal, in the project `app`. The answers may gain fields, and must keep their values.
QUESTIONS = [
    "list --all --everywhere",
    "brief",
    "brief --project api",
    "check --topic persistence --chose sqlite",
    "check --topic persistence --chose mongo",
    "check --topic jobs --chose acme-tasks",
    "check --topic cache --chose memcached",
    "tag",
]

# Played in order on top of the first stored journal. Only the names of their fields are kept.
COMMANDS = """
record --title Search --topic search --chose tantivy --rejected solr --constraint one-host --path src --id finder
record --title Search2 --topic search --chose tantivy --id again
consolidate
consolidate --merge again --into finder
check --topic search --chose solr
brief
show finder
list
history search
check-constraint one-host
plan tantivy
search tantivy
suggest --min-principle 2
amend --id finder --title Tantivy
diverge --topic ci --chose jenkins --because legacy
regret --topic mail --chose sendmail --because old --instead postmark
principle --id small --statement Small
standing-orders
tag --add cli
alias pgx2 --to postgres
merge-project --from other --into sibling
maintain
first-run-audit
observe
audit
audit --staged
audit --everywhere
check --chose solr --chose tantivy
list --incomplete
guard
confidential
owner
analyze
scan .
promote flask --topic web --rationale known
propose --dependency httpx --topic http --rationale async
record --title Draft --topic logs --chose loki --status proposed --id draft
review
review --accept draft
deprecate draft --because gone
retract draft --because wrong
purge draft --yes
import adr
prior add --topic staging --title Wiped --text Nightly
prior list
prior status
sweep --status
off
on
decay
report
privacy
semantic
sync --remote ../remote.git
export
export --out ../backup.json
export --format madr --out ../madr
map --out ../map.html
cypher 'RETURN 1 AS one'
rebuild
init
init --shared
install --agent cursor
doctor
uninstall
selftest
""".strip().splitlines()

# Maps whose keys are data.
_OPEN_MAPS = ("vocabulary", "near_tags", "operations", "by")


def opened(world, journal):
    """The project `app`, over a copy of a stored journal."""
    shutil.copytree(journal, world.store / "journal")
    app = world.project("app")
    (app / "api").mkdir()
    return app


def answers(world, journal):
    app = opened(world, journal)
    return {question: world.json(app, *question.split()) for question in QUESTIONS}


def fields(world):
    app = opened(world, HERE / "format-1" / "journal")
    (app / "requirements.txt").write_text("flask\nsolr\n")
    (app / "adr").mkdir()
    (app / "adr" / "0001-tabs.md").write_text("# Tabs\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use tabs.\n")
    world.git(world.home, "init", "-q", "--bare", "remote.git")
    found = {}
    for command in COMMANDS:
        done = world.run(app, *shlex.split(command), "--json")
        assert done.stdout, f"{command}: {done.stderr}"
        found[command] = " ".join(sorted(set(_paths(json.loads(done.stdout)))))
    return found


def _paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, prefix)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield prefix + name
            yield from () if name in _OPEN_MAPS else _paths(inner, f"{prefix}{name}.")


def flags():
    return {name: " ".join(sorted(parser_for(name)._option_string_actions)) for name in commands.NAMES}


def _extend(path, today):
    """Never drops a released name."""
    released = json.loads(path.read_text()) if path.exists() else {}
    merged = {
        key: " ".join(sorted({*released.get(key, "").split(), *today.get(key, "").split()})) for key in released | today
    }
    path.write_text(json.dumps(merged, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        _extend(HERE / "flags.json", flags())
        _extend(HERE / "fields.json", fields(World(Path(scratch, "fields"))))
        for stored in HERE.glob("format-*"):
            if not (stored / "answers.json").exists():
                found = answers(World(Path(scratch, stored.name)), stored / "journal")
                rows = [f" {json.dumps(question)}: {json.dumps(answer)}" for question, answer in found.items()]
                (stored / "answers.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
