"""Made-up projects with every kind of mark. docs/map.png shows them."""

import json
from datetime import date, timedelta

TAGS = {
    "standup-bot": "bot,python",
    "invoice-bot": "bot,python",
    "plant-bot": "bot,python",
    "door-bot": "bot,python",
    "jot": "cli,python",
    "orders-api": "service,go",
    "catalog-api": "service,go",
    "parcel-api": "service,go",
}

# Oldest first: project, topic, choice, reason, further flags.
DECISIONS = [
    ("orders-api", "persistence", "mongodb", "Order shapes vary by country", "--id=orders-mongo"),
    ("orders-api", "messaging", "kafka", "Consumers must replay a week of events", "--rejected=rabbitmq"),
    ("orders-api", "hosting", "aws", "The payment provider peers with it"),
    ("orders-api", "ci", "buildkite", "Builds run on our own machines"),
    ("catalog-api", "persistence", "mongodb", "Every category has different attributes"),
    ("catalog-api", "messaging", "kafka", "The order service already runs it"),
    ("catalog-api", "hosting", "aws", "Beside the order service"),
    ("catalog-api", "ci", "buildkite", "One pipeline for all services"),
    ("standup-bot", "persistence", "postgres", "Handlers write concurrently", "--why-not=sqlite=It locks up"),
    ("standup-bot", "ingest", "webhook", "Polling added two seconds to every reply", "--rejected=polling"),
    ("standup-bot", "packaging", "uv", "One tool for locks and environments", "--rejected=poetry"),
    ("standup-bot", "hosting", "hetzner", "Data has to stay in the EU", "--rejected=heroku"),
    ("standup-bot", "ci", "forgejo", "The code already lives there"),
    ("invoice-bot", "persistence", "PostgreSQL 16", "Invoice numbers need transactions"),
    ("invoice-bot", "ingest", "webhook", "Replies must feel instant"),
    ("invoice-bot", "packaging", "uv", "Installs take a second"),
    ("invoice-bot", "hosting", "hetzner", "Shares the server in Nürnberg"),
    ("invoice-bot", "ci", "forgejo", "The same as the other bots"),
    ("plant-bot", "persistence", "postgres", "One server already runs it"),
    ("plant-bot", "ingest", "webhook", "No process has to stay awake"),
    ("plant-bot", "packaging", "poetry", "It came with the template"),
    ("plant-bot", "hosting", "hetzner", "There was room on the server"),
    ("door-bot", "packaging", "uv", "It has wheels for the Pi"),
    ("door-bot", "ingest", "polling", "", "--despite=The workshop has no public address"),
    ("door-bot", "persistence", "sqlite", "", "--despite=One user, on a Pi with 512 MB"),
    ("jot", "packaging", "uv", "People can run it with uvx"),
    ("jot", "ci", "forgejo", "Its runners build the wheels"),
    ("jot", "licence", "mit", "Anyone may embed it"),
    ("parcel-api", "persistence", "postgres", "Tracking needs joins"),
    ("parcel-api", "hosting", "aws", "Beside the order service"),
    ("parcel-api", "ci", "buildkite", "One pipeline for all services"),
    ("parcel-api", "messaging", "kafka", "Scans arrive as a stream"),
    ("orders-api", "persistence", "postgres", "Refunds span three tables", "--supersedes=orders-mongo"),
    ("jot", "colours", "rich", "", "--status=observed"),
]
RULE = "Keep money in whole cents, never in floats."
AMOUNTS = """# 1. Amounts

Date: 2026-05-04

## Status

Accepted

## Context

Floats lost a cent in March.

## Decision

Amounts are integers.
"""


def seed(world):
    folders = {name: world.project(name, tags) for name, tags in TAGS.items()}
    for name in ("standup-bot", "invoice-bot", "plant-bot"):
        (folders[name] / "requirements.txt").write_text("aiogram\npytest\n")
        world.json(world.home, "scan", folders[name], "--apply")
    for number, (project, topic, chose, why, *flags) in enumerate(DECISIONS):
        day = date(2024, 1, 9) + timedelta(days=23 * number)
        world.record(folders[project], topic, chose, f"--date={day}", *flags, why=why)
    because = "We rebuilt joins and transactions by hand."
    world.json(
        world.home, "regret", "--topic=persistence", "--chose=mongodb", "--instead=postgres", "--because", because
    )
    world.json(world.home, "principle", "--id=utc", "--statement=Store every timestamp in UTC.")
    (folders["invoice-bot"] / "0001-amounts.md").write_text(AMOUNTS)
    [convention] = world.json(folders["invoice-bot"], "import", "0001-amounts.md")["records"]
    card = {"id": convention["id"], "statement": RULE, "topics": ["money"]}
    card |= {"evidence": "Amounts are integers.", "rationale": "Floats lost a cent in March."}
    answered = world.run(folders["invoice-bot"], "analyze", "--answer", stdin=json.dumps({"cards": [card]}))
    assert answered.returncode == 0, answered.stdout + answered.stderr
