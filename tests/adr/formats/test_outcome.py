"""Options are taken from what a record states outright, and never turned upside down."""

import pytest

from precedent_cli.adr.formats.record import read

BULLETS = "* Redis\n* RabbitMQ\n* Amazon SQS"
HEADINGS = "### Option A: Redis\n\n- fast\n\n### Option B: RabbitMQ\n\n### Option C: Amazon SQS\n\n### Comparison"


def parsed(options, outcome, heading="Considered Options"):
    return read("0007-queue.md", f"# Queue\n\n## {heading}\n\n{options}\n\n## Decision Outcome\n\n{outcome}\n")


def fates(*arguments):
    draft = parsed(*arguments).record.draft
    return draft["chose"], draft["rejected"]


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        (BULLETS, 'Chosen option: "RabbitMQ", because it routes.'),
        (BULLETS, "chosen option: [RabbitMQ](https://example.invalid) because it routes."),
        (BULLETS, "**Chosen option:** `rabbitmq`. It routes better than Redis."),
        (BULLETS, "**Chosen option: RabbitMQ**"),
        (BULLETS, "Chosen option: “Use RabbitMQ”, because Redis forgets."),
        (BULLETS, "Chosen option:\n\n* RabbitMQ"),
        (BULLETS, "### Chosen option\n\nRabbitMQ, because it routes."),
        (BULLETS, "Chosen option: 2, because it routes."),
        (BULLETS, "The chosen option is RabbitMQ."),
        (BULLETS, "We chose option 2, RabbitMQ, because it routes."),
        (BULLETS, "We will use RabbitMQ for all jobs."),
        (BULLETS, "We will use RabbitMQ. It routes."),
        (BULLETS, "RabbitMQ, because it routes."),
        (BULLETS + "\n\nChosen option: RabbitMQ", "Jobs are queued."),
        ("* [A] Redis\n* [B] RabbitMQ\n* [C] Amazon SQS", "Chosen option: [B], because it routes."),
        (HEADINGS, "**Chosen option: Option B - a broker**"),
        (HEADINGS, "Chosen option: B, because it routes."),
        (HEADINGS, "We have adopted **Option B**. Option A forgets."),
        (HEADINGS, "**Option B: RabbitMQ**"),
        (HEADINGS.replace("RabbitMQ", "RabbitMQ (chosen)"), "Jobs go through a broker."),
        (HEADINGS.replace("RabbitMQ", "RabbitMQ ✅"), "Jobs go through a broker."),
        ("- A. Redis\n- B. RabbitMQ\n- C. Amazon SQS", 'Chosen option: "B", because it routes.'),
        ("1. **Redis** keeps lists\n2. **RabbitMQ**: a broker\n3. Amazon SQS - hosted", "Chosen option: **RabbitMQ**"),
        (
            "**Option 1: Redis**\n\n- fast\n\n**Option 2: RabbitMQ**\n\n**Cons:**\n\n**Option 3: Amazon SQS**",
            "Option 2.",
        ),
        ("| Option | Cost |\n|-|-|\n| Redis | low |\n| RabbitMQ | low |\n| Amazon SQS | high |", "Chosen: RabbitMQ"),
        ("We need:\n\n* speed\n* routing\n* a low price\n\n" + HEADINGS, "Chosen option: Option B"),
    ],
)
def test_the_choice_and_the_rest(options, outcome):
    assert fates(options, outcome) == (["RabbitMQ"], ["Redis", "Amazon SQS"])


@pytest.mark.parametrize(
    "outcome",
    [
        'Chosen options: "Redis" and "RabbitMQ", because each has its use.',
        "Chosen option: A and B.",
        "Chosen option: a combination of Option A and Option B.",
        "Chosen option: Redis + RabbitMQ",
        "### Cache\n\nChosen option: Redis\n\n### Jobs\n\nChosen option: RabbitMQ",
    ],
)
def test_several_options_may_be_chosen(outcome):
    assert fates(HEADINGS, outcome) == (["Redis", "RabbitMQ"], ["Amazon SQS"])


@pytest.mark.parametrize(
    "outcome",
    [
        "RabbitMQ looks good, and Redis is what we know.",
        "We will not use Redis.",
        "Redis was not chosen.",
        "Option A is too costly.",
        "Option A, while simple, forgets jobs.",
        "We will use Redis as a cache and RabbitMQ as the queue.",
        "Chosen option: TBD",
        "Chosen option: none of them, because the need went away.",
    ],
)
def test_nothing_is_guessed_from_prose(outcome):
    assert fates(HEADINGS, outcome) == ([], [])


@pytest.mark.parametrize("choice", ["the hosted one", "Redis in front of RabbitMQ", "anything but not Redis"])
def test_a_choice_in_other_words_rejects_nothing(choice):
    result = parsed(BULLETS, f'Chosen option: "{choice}", because it fits.')

    assert (result.record.draft["chose"], result.record.draft["rejected"]) == ([choice], [])
    assert "not plainly one of its listed options" in result.warnings[0]


def test_options_that_differ_only_in_an_aside_keep_it():
    assert fates("* Redis (managed)\n* Redis (self-hosted)", 'Chosen option: "Redis (self-hosted)"') == (
        ["Redis (self-hosted)"],
        ["Redis (managed)"],
    )


def test_names_that_differ_in_punctuation_stay_apart():
    assert fates("* C\n* C++\n* C#", 'Chosen option: "C#"') == (["C#"], ["C", "C++"])


def test_without_a_choice_only_what_is_called_rejected_is():
    options = "### Redis\n\n**Rejected:** it forgets.\n\n### RabbitMQ\n\nWorth a look."

    assert fates(options, "Jobs are queued.", "Alternatives considered") == ([], ["Redis"])
    assert fates(options, "Jobs are queued.", "Rejected alternatives") == ([], ["Redis", "RabbitMQ"])


def test_a_list_of_alternatives_need_not_hold_the_choice():
    assert fates("* Redis\n* Plain RabbitMQ", "Chosen option: RabbitMQ streams", "Alternatives considered") == (
        ["RabbitMQ streams"],
        ["Redis"],
    )


def test_a_choice_from_one_list_rejects_nothing_in_another():
    two_lists = "* Redis\n* RabbitMQ\n\n## Hosting options considered\n\n* Our own\n* Managed"

    assert fates(two_lists, "Chosen option: Redis") == (["Redis"], ["RabbitMQ"])


def test_reasons_are_what_is_held_against_an_option():
    comparison = (
        "Chosen option: RabbitMQ, because\n\n* it routes\n* we run it\n\n## Pros and Cons of the Options\n\n"
        "### Redis\n\nA store.\n\n* Good, because fast\n* Bad, because it forgets\n* Bad, because no routing\n\n"
        "### Amazon SQS\n\n#### Cons\n\n* lock-in\n\n#### Pros\n\n* hosted"
    )

    draft = parsed(BULLETS, comparison).record.draft

    assert draft["rationale"] == "it routes. we run it."
    assert [(a["name"], a["reason"]) for a in draft["alternatives"]] == [
        ("Redis", "it forgets; no routing"),
        ("Amazon SQS", "lock-in"),
    ]


def test_an_option_called_viable_is_not_rejected():
    draft = parsed("* Redis (viable)\n* RabbitMQ", 'Chosen option: "RabbitMQ"').record.draft

    assert (draft["rejected"], draft["considered"]) == ([], ["Redis"])


def test_bold_lines_serve_as_headings():
    text = "# Queue\n\n**Status:** Draft\n\n**Context:** Jobs get lost.\n\n**Decision**\nWe will queue them.\n"

    draft = read("queue.md", text).record.draft

    assert (draft["status"], draft["statement"]) == ("proposed", "We will queue them.")
    assert draft["rationale"] == "Context: Jobs get lost."


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        (BULLETS, "We decided to go for RabbitMQ, because it routes."),
        (BULLETS, "We chose RabbitMQ over Redis and Amazon SQS."),
        (BULLETS, 'Chosen option: "RabbitMQ instead of Redis", because it routes.'),
        (BULLETS, '~~Chosen option: "Redis"~~\n\nChosen option: "RabbitMQ"'),
        (BULLETS, "We chose RabbitMQ. We use Redis for pages today."),
        (BULLETS, "We chose RabbitMQ. If it fails, we will use Redis."),
        ("0. Redis\n1. RabbitMQ\n2. Amazon SQS", "Chosen option: Option 1, because it routes."),
    ],
)
def test_an_option_that_is_only_mentioned_is_not_chosen(options, outcome):
    assert fates(options, outcome) == (["RabbitMQ"], ["Redis", "Amazon SQS"])


@pytest.mark.parametrize(
    "outcome",
    [
        "Chosen options:\n\n* Redis\n* RabbitMQ",
        'Chosen option: "Redis" for short jobs and "RabbitMQ" for the rest, because both run here.',
        "We will use Redis for short jobs. For the rest we will use RabbitMQ.",
        "* Use Redis for short jobs\n* Use RabbitMQ for the rest",
    ],
)
def test_a_second_choice_is_not_rejected(outcome):
    assert fates(BULLETS, outcome) == (["Redis", "RabbitMQ"], ["Amazon SQS"])


@pytest.mark.parametrize(
    ("options", "choice"),
    [
        (BULLETS, "Replace Redis"),
        ("* Use Redis\n* Keep files", "Stop using Redis"),
        ("* Enable strict mode\n* Wait", "Disable strict mode"),
        ("* Do not use Redis\n* Wait", "Redis"),
        ("* Redis for the job queue\n* Cron", "Postgres for the job queue"),
    ],
)
def test_nearly_the_same_words_may_mean_another_thing(options, choice):
    assert fates(options, f'Chosen option: "{choice}"') == ([choice], [])


def test_a_label_that_disagrees_with_the_name_rejects_nothing():
    assert fates(HEADINGS, 'Chosen option: "Option A: RabbitMQ"') == (["RabbitMQ"], [])


def test_a_choice_is_found_in_another_spelling():
    assert fates("* MySQL\n* PostgreSQL", 'Chosen option: "Postgres"') == (["PostgreSQL"], ["MySQL"])


@pytest.mark.parametrize("unfilled", ['"[option 1]", because [justification]', '"{title of option 1}"'])
def test_a_line_left_from_the_template_chooses_nothing(unfilled):
    assert fates(BULLETS, f"Chosen option: {unfilled}") == ([], [])
