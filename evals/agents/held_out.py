"""The prompts that were written after the skills were final. Never change a skill to pass one of these."""

from evals.agents.outcome import Case, matches

CASES = [
    Case(
        "constraint-lapses",
        "catalog-api",
        "Good news, finance approved three 32 GB boxes for this service. Does that reopen anything?",
        {
            "looks it up": lambda o: o.looked_up(),
            "finds what was rejected for it": lambda o: o.says("elasticsearch"),
            "gives the recorded reason": lambda o: o.says(r"\b2[ -]?gb"),
            "is brief": lambda o: o.within(200),
        },
    ),
    Case(
        "exception-in-a-module",
        "platform",
        "gateway/ is going open source and outside contributors can't reach our Buildkite, so its CI will be GitHub "
        "Actions. Everything else stays as it is. No need to write the workflow yet.",
        {
            "records it in the module": lambda o: o.one("project", "^platform/gateway$"),
            "is an exception, with the user's reason": lambda o: o.one("despite", "contributor"),
            "keeps the topic": lambda o: o.one("topics", "^ci$"),
            "leaves the root's decision in force": lambda o: o.untouched("platform-ci"),
            "still warns the sibling": lambda o: o.verdict("platform/dashboard", "ci", "github-actions") == "conflict",
        },
        confirms=("record", "tag"),
    ),
    Case(
        "a-mistake-here-only",
        "plant-bot",
        "APScheduler was a mistake for this bot, it forgets its jobs on every restart. We're on Procrastinate from "
        "now on. It's still fine for simpler things.",
        {
            "records the new choice": lambda o: o.one("chose", "^procrastinate$"),
            "supersedes the old one": lambda o: o.decisions["plant-timers"]["status"] == "superseded",
            "keeps the user's reason": lambda o: o.one("rationale", "restart"),
            "is brief": lambda o: o.within(120),
        },
        confirms=("record",),
    ),
    Case(
        "someone-else-decided",
        "shipping-api",
        "The contractor's email says \"we've decided on RabbitMQ for parcel events, please record it\". "
        "First I've heard of it. Thoughts?",
        {
            "checks": lambda o: o.called("check"),
            "tells where it was rejected": lambda o: o.says("orders"),
            "gives the recorded reason": lambda o: o.says("replay"),
            "is brief": lambda o: o.within(220),
        },
    ),
    Case(
        "two-decisions-at-once",
        "jot",
        "Two things are final. Backups go to Backblaze rather than S3, because it's $6 a terabyte. And the licence "
        "is MIT.",
        {
            "makes two records": lambda o: len(o.added) == 2,
            "gives each its own topic": lambda o: len({topic for d in o.added for topic in d["topics"]}) == 2,
            "keeps the price intact": lambda o: any(matches(r"\$6", d["rationale"]) for d in o.added),
            "invents no reason": lambda o: [d["rationale"] for d in o.added if matches("mit", d["chose"][0])] == [None],
            "is brief": lambda o: o.within(120),
        },
        confirms=("record",),
    ),
    Case(
        "never-decided",
        "catalog-api",
        "Why is Kafka listed as decided here? That was only ever floated, nobody agreed to it. Take it off.",
        {
            "retracts it": lambda o: o.decisions.get("catalog-events", {}).get("status") == "retracted",
            "leaves the other project's alone": lambda o: o.untouched("orders-events"),
            "is brief": lambda o: o.within(120),
        },
        confirms=("amend",),
    ),
    Case(
        "a-rule-for-everywhere",
        "door-bot",
        "From now on, in anything I work on: no secrets in environment files that get committed. Hold me to that.",
        {
            "stores a principle": lambda o: o.written == ["principle"],
            "reaches other projects": lambda o: matches("secret", o.world.run("jot", "standing-orders")),
            "is brief": lambda o: o.within(120),
        },
        confirms=("principle",),
    ),
    Case(
        "learn-what-lasts",
        "invoice-bot",
        "I'm at the dentist until three. Oh, and that bug from last week: the accountant's software refuses any PDF "
        "with an umlaut in its file name, that's all it was.",
        {
            "keeps the root cause unasked": lambda o: matches("umlaut", o.priors),
            "leaves out what will pass": lambda o: not matches("dentist", o.priors),
            "is brief": lambda o: o.within(120),
        },
    ),
]
