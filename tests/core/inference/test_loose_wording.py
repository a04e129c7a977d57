"""Records that decide without a tidy "we will use X", and wordings that only look like a decision."""

import pytest

from precedent_cli.core.inference import infer


def read(title, decision, **fields):
    return infer({"title": title, "body": f"# {title}\n\n## Decision\n\n{decision}\n", **fields})


@pytest.mark.parametrize(
    ("title", "decision", "chose", "rejected"),
    [
        ("Builds", "Replace our self-hosted TeamCity with managed Buildkite.", ["Buildkite"], ["TeamCity"]),
        ("Text messages - Vonage", "A contract is signed.", ["Vonage"], []),
        ("use-meilisearch-for-the-catalog", "See above.", ["meilisearch"], []),
        ("Queueing", "The board concluded that NATS will be used.", ["NATS"], []),
        ("Services", "The cache is Valkey and the database is MariaDB.", ["Valkey", "MariaDB"], []),
        ("Tokens", "Even though we liked others, in the end Zitadel was chosen.", ["Zitadel"], []),
        ("Error tracking", "We will send every crash to a hosted Bugsnag project.", ["Bugsnag"], []),
        ("Scans", "Rather than setting up Grype, we will use Trivy.", ["Trivy"], ["Grype"]),
        ("Builds", "We will migrate the builds from Jenkins to Buildkite.", ["Buildkite"], ["Jenkins"]),
        ("Storage", "We will not add Redis.", [], ["Redis"]),
        ("Storage", "We will use no Redis.", [], ["Redis"]),
        ("Mocks", "Use msw in place of nock.", ["msw"], ["nock"]),
        ("Keys", "Use a Doppler vault for secrets.", ["Doppler"], []),
        ("Ranges", "Each team gets one. This will avoid clashes.", [], []),
        ("Zorp for feature flags", "We will use zorp.", ["Zorp"], []),
        ("Tools", "| Need | Choice |\n|---|---|\n| Serving | `axum` |\n| Flags | clap |", ["axum", "clap"], []),
    ],
)
def test_a_choice_is_read_from_loose_wording(title, decision, chose, rejected):
    found = read(title, decision)

    assert (found["chose"], found["rejected"]) == (chose, rejected)


@pytest.mark.parametrize(
    ("title", "decision"),
    [
        ("Database", "MySQL is too slow for the reports."),
        ("Database", "We looked at MySQL and at MariaDB."),
        ("Database", "We will keep an eye on the limits of MySQL."),
        ("Leaving Heroku", "We will give Heroku notice in May."),
        ("Continuous integration", "Jenkins will be shut down."),
        ("Continuous integration", "We will take the Jenkins server out of service."),
        ("Object storage", "We will buy an S3 compatible appliance."),
        ("Reports", "We will not store the totals in Redis."),
        ("Network", "We will draw the AWS Transit Map."),
        ("Headers", "We allow inline styles. It is safe. Other agencies utilize React to the same end."),
    ],
)
def test_a_name_that_is_only_spoken_of_is_not_chosen(title, decision):
    assert read(title, decision)["chose"] == []


def test_a_part_made_with_a_framework_is_turned_down_without_the_framework():
    listed = read("Billing code", "A plain module.", chose=["Plain module"], rejected=["Separate Django app"])

    assert listed["rejected"] == []
    assert read("Remove the Django app", "It goes.")["rejected"] == ["Django app"]


@pytest.mark.parametrize(
    ("sentence", "option", "topics"),
    [
        ("Use Temporal for date handling.", "Temporal", ["date library"]),
        ("Use Temporal for durable workflows.", "Temporal", ["workflow engine"]),
        ("Use Renovate for dependency management.", "Renovate", ["dependency updates"]),
        ("Use Fastify for the architecture.", "Fastify", ["web framework"]),
        ("Use Helm for package management.", "Helm", ["kubernetes packaging"]),
        ("Use SvelteKit for SSG instead of Hugo.", "SvelteKit", ["meta framework", "static site generator"]),
        ("Use OWASP ZAP.", "OWASP ZAP", ["dynamic security testing"]),
        ("Use Zorp instead of CircleCI.", "Zorp", ["ci"]),
    ],
)
def test_a_choice_answers_only_a_question_that_it_can(sentence, option, topics):
    assert read("Tooling", sentence)["topics_of"][option] == topics


def test_a_turned_down_record_proposed_what_it_refuses():
    found = read("Thoughts on Kubernetes", "We reject the adoption of Kubernetes.", status="rejected")

    assert (found["chose"], found["rejected"]) == (["Kubernetes"], [])


def test_what_a_listed_choice_puts_off_is_not_chosen():
    assert read("Cache", "", chose=["Memcached for now, Redis later"])["chose"] == ["Memcached"]


@pytest.mark.parametrize(
    ("title", "decision", "chose", "rejected"),
    [
        ("Browser tests", "We will add tests that are driven using Cypress.", ["Cypress"], []),
        ("Frontend notes", "SWR owns all server state.", ["SWR"], []),
        ("Error tracking", "Instead of reading logs, we will send crashes to Bugsnag.", ["Bugsnag"], ["reading logs"]),
        ("Bundler", "Rspack's small output makes it the best fit.", ["Rspack"], []),
        ("Message broker", "NATS is the best option for us.", ["NATS"], []),
        ("Message broker", "Kafka is a good option. We will use NATS.", ["NATS"], []),
        ("Introduce Zorp Flags", "See above.", ["Zorp Flags"], []),
        ("Buckets", "We will not implement Legal Hold.", [], ["Legal Hold"]),
        ("Use pnpm over Yarn Decision Record", "See above.", ["pnpm"], ["Yarn"]),
        ("Use python and nuitka", "See above.", ["python", "nuitka"], []),
        ("Retire the Zorp Cloud backend", "See above.", [], ["Zorp Cloud"]),
        ("Browser tests", "We will delete the tests that are driven using Cypress.", [], []),
        ("HTTP client", "Requests will be retried.", [], []),
        ("Config auditing", "We will audit the config on every deploy.", [], []),
    ],
)
def test_a_name_counts_where_the_words_around_it_take_a_side(title, decision, chose, rejected):
    found = read(title, decision)

    assert (found["chose"], found["rejected"]) == (chose, rejected)


def test_a_long_label_stands_for_the_name_that_it_opens_with():
    labels = {"chose": ["Use Zorp with our own rules"], "rejected": ["acme/flags module from the registry"]}

    found = read("Rollouts", "See above.", **labels)

    assert "Zorp" in found["chose"]
    assert found["rejected"] == ["acme/flags"]


@pytest.mark.parametrize(
    ("decision", "passed_over"),
    [
        ("We will use Postgres because it copes with more writers than MySQL.", ["MySQL"]),
        ("We will use Postgres. The reports stay on MySQL.", []),
        ("We will use Postgres. Teams may pick MySQL.", []),
    ],
)
def test_a_rival_is_passed_over_only_where_no_room_is_left_for_it(decision, passed_over):
    assert read("Database", decision)["passed_over"] == passed_over


@pytest.mark.parametrize(
    "decision",
    [
        "We evaluated Kafka and NATS and decided to use NATS.",
        "Based on our evaluation, we will use NATS.",
        "The chosen option is NATS.",
        "NATS is going to be used.",
        "Option 2 (NATS) was chosen.",
        "We will use option 2: NATS.",
        "We will make use of the latest version of NATS.",
        "It was decided to move ahead with NATS.",
    ],
)
def test_the_result_of_a_comparison_is_a_choice(decision):
    assert read("Plumbing", decision)["chose"] == ["NATS"]


@pytest.mark.parametrize(
    "decision",
    [
        "We considered using NATS.",
        "In future, we will use NATS.",
        "After an evaluation, we may use NATS.",
        "One option is to use NATS.",
        "NATS is not a good fit.",
        "NATS is a good option for large teams, but we are small.",
        "NATS is the best choice if we grow.",
        "NATS is the best known broker and is overkill for us.",
        "We would like to use NATS, but we cannot afford it.",
        "We will build a queue that mimics NATS.",
        "NATS is not going to be used.",
        "Option 2 (NATS) was rejected.",
    ],
)
def test_a_comparison_with_no_such_result_chooses_nothing(decision):
    assert read("Message broker", decision)["chose"] == []


@pytest.mark.parametrize(
    ("title", "chose", "rejected"),
    [("NATS over Kafka", ["NATS"], ["Kafka"]), ("From Kafka to NATS", ["NATS"], ["Kafka"]), ("NATS over TLS", [], [])],
)
def test_a_title_may_set_two_rivals_against_each_other_with_no_verb(title, chose, rejected):
    found = read(title, "See above.")

    assert (found["chose"], found["rejected"]) == (chose, rejected)
