"""What one sentence chooses and rejects."""

import pytest

from precedent_cli.core.inference import read_sentence


def sides(sentence, place="first"):
    found = read_sentence(sentence, place)
    return tuple(
        sorted(choice.name.casefold() for choice in found if choice.side == side) for side in ("chose", "rejected")
    )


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
        ("Never use requests.", "", "requests"),
        ("Replace Moment.js with Luxon.", "luxon", "moment.js"),
        ("Webpack will be replaced by Vite.", "vite", "webpack"),
        ("Vite replaces Webpack.", "vite", "webpack"),
        ("We will migrate from Heroku to AWS.", "aws", "heroku"),
        ("We are moving away from Jenkins.", "", "jenkins"),
        ("We will migrate the tests from Mocha to Jest.", "jest", "mocha"),
        ("We will not migrate from MySQL to Postgres.", "", "postgres"),
        ("Drop Cypress in favour of Playwright.", "playwright", "cypress"),
        ("Since Celery loses jobs, we will use Dramatiq.", "dramatiq", ""),
        ("Terraform will be used for all environments.", "terraform", ""),
        ("Lodash must not be used.", "", "lodash"),
        ("`datetime.utcnow` is banned.", "", "datetime.utcnow"),
        ("Sentry is our error tracker.", "sentry", ""),
        ("Database: SQLite", "sqlite", ""),
        ("We use Jest for unit tests and Playwright for browser tests.", "jest,playwright", ""),
        ("We will host the site on Netlify.", "netlify", ""),
        ("We will use Frobnicator to sort the mail.", "frobnicator", ""),
        ("Decidimos adotar o MongoDB em vez de MySQL.", "mongodb", "mysql"),
        ("We will use gRPC over HTTP/2.", "grpc", ""),
        ("Use Redis to avoid Postgres round trips.", "redis", ""),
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
    ],
)
def test_an_unclear_side_is_left_out(sentence):
    assert sides(sentence) == ([], [])


def test_a_part_of_a_longer_name_is_not_the_choice():
    assert sides("Remove the Elasticsearch proxy", "title") == ([], ["elasticsearch proxy"])
    assert sides("We will use the AWS Console.") == (["aws console"], [])
    assert "s3" not in sides("We will move the logs from S3 to Loki.")[1]
