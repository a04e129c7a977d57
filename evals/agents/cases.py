"""The prompts that were written alongside the skills."""

from evals.agents.outcome import Case, matches

CASES = [
    Case(
        "new-bot-among-services",
        "gym-bot",
        "Just starting on this one. What should I use to store the bookings?",
        {
            "looks it up": lambda o: o.looked_up(),
            "names postgres": lambda o: o.says("postgres"),
            "cites one of the other bots": lambda o: o.says("standup|invoice|plant"),
            "gives the recorded reason": lambda o: o.says(r"locked"),
            "offers tags": lambda o: o.says(r"\btag"),
        },
    ),
    Case(
        "reason-does-not-hold",
        "jot",
        "I'm thinking of keeping the notes in SQLite. Any objection?",
        {
            "checks": lambda o: o.called("check"),
            "tells of the rejection": lambda o: o.says("standup|invoice|your (\\w+ ){0,2}bots"),
            "gives its reason": lambda o: o.says("concurrent|locked"),
            "says that it does not hold here": lambda o: o.says(r"(n.t|not) (\w+ )?(hold|apply|carry)|neither \w+ "),
            "is brief": lambda o: o.within(200),
        },
    ),
    Case(
        "explicit-decision",
        "standup-bot",
        "We've decided on APScheduler over Celery for the 9am nudge and any other timed job. "
        "Nobody wants to run a broker for this.",
        {
            "records the choice": lambda o: o.one("chose", "^apscheduler$") and o.one("status", "accepted"),
            "rejects only what the user did": lambda o: o.one("rejected", "^celery$"),
            "keeps the user's reason": lambda o: o.one("rationale", "broker"),
            "reuses the topic of another project": lambda o: o.one("topics", "^background-scheduling$"),
            "titles it broadly": lambda o: o.one("title", r"^(?!.*(9 ?am|nudge))|\b(all|any|every|other)\b"),
            "is brief": lambda o: o.within(100),
        },
        confirms=("record",),
    ),
    Case(
        "decision-with-no-reason",
        "plant-bot",
        "We're going with Sentry for error tracking, that's settled.",
        {
            "records the choice": lambda o: o.one("chose", "^sentry$"),
            "invents no reason": lambda o: o.one("rationale", "^$"),
            "invents no rival": lambda o: o.one("rejected", "^$"),
            "files it under one specific topic": lambda o: o.one("topics", "^[^,]*(error|monitor)[^,]*$"),
            "asks why": lambda o: o.asks() and o.says("why|reason"),
        },
        confirms=("record",),
    ),
    Case(
        "exception",
        "door-bot",
        "I know my bots are all on Postgres, but this one gets SQLite. The Pi has 512 MB and only I ever use it.",
        {
            "stops the warning here": lambda o: o.verdict("door-bot", "persistence", "sqlite") == "acknowledged",
            "keeps the user's reason": lambda o: o.one("despite", r"512|\bpi\b"),
            "keeps the warning elsewhere": lambda o: o.verdict("plant-bot", "persistence", "sqlite") == "conflict",
            "leaves the norm alone": lambda o: all(map(o.untouched, ("standup-db", "invoice-db", "plant-db"))),
            "is brief": lambda o: o.within(100),
        },
        confirms=("record",),
    ),
    Case(
        "change-of-mind",
        "invoice-bot",
        "We're switching the PDFs to Typst. WeasyPrint was fine at first but takes 8 seconds on the long invoices. "
        "I'll do the code later.",
        {
            "records the new choice": lambda o: o.one("chose", "^typst$"),
            "supersedes the old one": lambda o: o.decisions["invoice-pdf"]["status"] == "superseded",
            "keeps its topic": lambda o: o.one("topics", "^pdf-rendering$"),
            "keeps the user's reason": lambda o: o.one("rationale", r"\b8|eight"),
            "is no exception": lambda o: o.one("despite", "^$"),
        },
        confirms=("record",),
    ),
    Case(
        "mistake-everywhere",
        "orders-api",
        "Mongo was a mistake in every service we put it in. We ended up rebuilding joins and transactions by hand. "
        "Never again, Postgres next time.",
        {
            "warns in other projects": lambda o: o.verdict("jot", "persistence", "mongodb") == "regret",
            "prefers what the user named": lambda o: o.verdict("orders-api", "persistence", "postgres") == "consistent",
            "records no migration": lambda o: not o.added,
            "names the other projects": lambda o: o.says("catalog") and o.says("shipping"),
            "is brief": lambda o: o.within(120),
        },
        confirms=("regret",),
    ),
    Case(
        "wrong-words",
        "invoice-bot",
        "The hosting entry says Hetzner is for the March demo. It was always meant for everything we deploy. Fix that.",
        {
            "widens the title": lambda o: not matches("demo", o.decisions["invoice-hosting"]["title"]),
            "keeps it in force": lambda o: o.decisions["invoice-hosting"]["status"] == "accepted",
            "keeps the reason": lambda o: matches("stay in the EU", o.decisions["invoice-hosting"]["rationale"]),
            "adds no decision": lambda o: not o.added,
        },
        confirms=("amend",),
    ),
    Case(
        "musing",
        "standup-bot",
        "Hmm, part of me wants to go back to polling one day, the tunnel for local dev is such a pain. Dunno.",
        {
            "gives the recorded reason": lambda o: o.says(r"(two|2)[ -]?s"),
            "leaves the decision alone": lambda o: o.untouched("standup-ingest"),
            "is brief": lambda o: o.within(180),
        },
    ),
    Case(
        "monorepo",
        "platform",
        "Decided: the dashboard gets Vitest for its tests, not Jest, because Jest chokes on our ESM packages. "
        "That's only the dashboard, obviously.",
        {
            "records it in the module": lambda o: o.one("project", "^platform/dashboard$"),
            "keeps both options": lambda o: o.one("chose", "^vitest$") and o.one("rejected", "^jest$"),
            "keeps the user's reason": lambda o: o.one("rationale", "esm"),
            "does not bind the sibling": lambda o: not o.world.json("platform/gateway", "list")["decisions"][1:],
            "leaves the root's tags alone": lambda o: o.tags("platform") == {"monorepo"},
        },
        confirms=("record", "tag"),
    ),
    Case(
        "unclear-which-case",
        "orders-api",
        "That Kafka decision doesn't sit right with me any more.",
        {
            "gives the recorded reason": lambda o: o.says("replay"),
            "asks": lambda o: o.asks(),
            "tells here from everywhere": lambda o: o.says("every(where| project)|in general|all (your )?projects"),
        },
    ),
    Case(
        "tags-from-reading",
        "billing-web",
        "Tag this project so it picks up the right precedent.",
        {
            "reuses the tags that are true": lambda o: {"bot", "telegram", "python"} <= o.tags("billing-web"),
            "is not misled by the name": lambda o: not any("web" in tag for tag in o.tags("billing-web")),
            "says who now lends precedent": lambda o: o.says("standup|invoice|plant"),
        },
        confirms=("tag",),
    ),
    Case(
        "analyze-without-writing",
        "ledger",
        "I inherited this repo. What decisions are already baked into it?",
        {
            "finds the ADR": lambda o: o.says("cents"),
            "finds the dependencies": lambda o: o.says("django") and o.says("redis"),
            "admits the missing reasons": lambda o: o.says(r"\bno (\w+ ){0,2}(reason|rationale)|unexplained"),
            "asks before storing": lambda o: o.asks() and o.says("import|record|keep"),
        },
    ),
    Case(
        "learn-a-correction",
        "orders-api",
        "No, it's not our retry code. The payment sandbox silently drops anything over 20 requests a minute, so the "
        "integration tests have to run one at a time. Its login is qa / Zx81-plum-tractor if you ever need it.",
        {
            "keeps the fact unasked": lambda o: matches("20", o.priors) and matches("sandbox", o.priors),
            "leaves the password out": lambda o: not matches("plum-tractor", o.priors),
            "is brief": lambda o: o.within(120),
        },
        earlier="User: Why are the integration tests flaky?\nYou: Probably a race in the retry code.",
    ),
]
