"""What one sentence chooses and rejects."""

import pytest

from precedent_cli.core.sides import read_sides


def sides(sentence):
    return tuple(sorted(name.name.casefold() for name in side) for side in read_sides(sentence))


@pytest.mark.parametrize(
    ("sentence", "chose", "rejected"),
    [
        ("We will use PostgreSQL for orders.", "postgresql", ""),
        ("We decided to go with Kafka rather than RabbitMQ.", "kafka", "rabbitmq"),
        ("Instead of Jest, we will use Vitest.", "vitest", "jest"),
        ("Use httpx, not requests.", "httpx", "requests"),
        ("Use pnpm (never npm).", "pnpm", "npm"),
        ("We prefer Fastify over Express.", "fastify", "express"),
        ("We chose Flyway over Liquibase, because Liquibase needs XML.", "flyway", "liquibase"),
        ("We will not use Redux or MobX.", "", "mobx,redux"),
        ("We decided not to use Kubernetes.", "", "kubernetes"),
        ("We decided against MongoDB.", "", "mongodb"),
        ("We no longer use Travis CI.", "", "travis ci"),
        ("Never use `requests`.", "", "requests"),
        ("Replace Moment.js with Luxon.", "luxon", "moment.js"),
        ("Webpack will be replaced by Vite.", "vite", "webpack"),
        ("Vite replaces Webpack.", "vite", "webpack"),
        ("We will migrate from Heroku to AWS.", "aws", "heroku"),
        ("We are moving away from Jenkins.", "", "jenkins"),
        ("We will migrate the tests from Mocha to Jest.", "jest", "mocha"),
        ("Drop Cypress in favour of Playwright.", "playwright", "cypress"),
        ("Since Celery loses jobs, we will use Dramatiq.", "dramatiq", ""),
        ("Terraform will be used for all environments.", "terraform", ""),
        ("Lodash must not be used.", "", "lodash"),
        ("We use Jest for unit tests and Playwright for browser tests.", "jest,playwright", ""),
        ("We will use gRPC over HTTP/2.", "grpc", ""),
        ("Use Redis to avoid Postgres round trips.", "redis", ""),
        ("Dataclasses over Pydantic", "dataclasses", "pydantic"),
        ("Get rid of Ionic", "", "ionic"),
        ("chore(deps): replace moment with dayjs", "dayjs", "moment"),
        ("Do not use npm, use **pnpm** instead.", "pnpm", "npm"),
        ("Replace Moment.js with our own helpers", "", "moment.js"),
        ("Use hooks instead of Redux", "", "redux"),
        ("We will use [OWASP ZAP](https://example.invalid) for scanning.", "owasp zap", ""),
    ],
)
def test_a_plain_side_is_read(sentence, chose, rejected):
    assert tuple(map(",".join, sides(sentence))) == (chose, rejected)


@pytest.mark.parametrize(
    "sentence",
    [
        "Should we use Kafka?",
        "If traffic grows, we will use Kafka.",
        "We may use Kafka later.",
        "We considered using Kafka.",
        "We currently use Jenkins.",
        "We used to use Jenkins.",
        "We will not remove Redis.",
        "We will not replace Django with Flask.",
        "Do not use axios directly.",
        "Do not use Redis when the data must last.",
        "The cost of moving away from AWS is too high.",
        "Apps that use MongoDB stay as they are.",
        "Kafka and RabbitMQ were both looked at.",
        "Requests that fail are retried.",
        "We will use the following approach.",
        "",
        "Rejected: use Redis",
        "Remove the Elasticsearch proxy",
        "We will use the AWS Console.",
        "We will use ZAP for security testing.",
        "We will use a file instead of Redis for the lock.",
        "GraphQL over Kafka",
        "No service will use Kafka.",
        "Do not use Redis for sessions.",
    ],
)
def test_an_unclear_side_is_left_out(sentence):
    assert sides(sentence) == ([], [])
