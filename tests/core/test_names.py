from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core import names


def closeness(one, other):
    return names.closeness(names.key(one), names.key(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("PostgreSQL", "pg"),
        ("Rabbit MQ", "rabbit_mq"),
        ("ｒｅｄｉｓ", "Redis"),
        (".NET", "dotnet"),
        ("Apache Iceberg", "iceberg"),
        ("Amazon Glue", "AWS Glue"),
        ("Django framework", "django"),
        ("Celery[redis]", "celery"),
        ("psycopg2-binary", "psycopg2"),
        ("redis.clients:jedis", "Jedis"),
        ("images.example/library/redis", "redis:alpine"),
        ("monolog/monolog", "monolog"),
        ("acme2", "acme 2"),
        ("lib/pq", "github.com/lib/pq"),
        ("gqlgen", "github.com/99designs/gqlgen"),
        ("react@latest", "react"),
        ("mirror.example.invalid/library/redis", "redis"),
        ("Spring Framework", "spring"),
    ],
)
def test_two_spellings_of_one_thing(one, other):
    assert closeness(one, other) == names.EXACT


@pytest.mark.parametrize(
    ("general", "particular"),
    [
        ("postgres", "PostgreSQL 16"),
        ("vue", "vue3"),
        ("python 3", "Python 3.12"),
        ("redis", "redis:7-alpine"),
        ("postgres 16", "postgres:16.2-alpine3.19"),
        ("oauth2", "OAuth 2.0"),
        ("html", "HTML5"),
        ("postgres 16", "asyncpg 0.29"),
        ("redis 7", "github.com/redis/go-redis/v9"),
        ("postgres", "github.com/jackc/pgx/v5/pgxpool"),
        ("sentry", "@sentry/svelte"),
        ("mongodb", "org.mongodb:bson"),
        ("viper", "github.com/spf13/viper"),
        ("commons-text", "org.apache.commons:commons-text"),
        ("typesense", "typesense-client"),
    ],
)
def test_a_version_or_a_client_stands_for_its_technology(general, particular):
    assert closeness(general, particular) == closeness(particular, general) == names.LOOSE


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("C", "C#"),
        ("java", "javascript"),
        ("python 2", "python 3"),
        ("s3", "ec2"),
        ("web3", "web"),
        ("angular", "AngularJS"),
        ("asyncpg", "psycopg2"),
        ("github.com/a/viper", "github.com/b/viper"),
        ("go", "github.com/json-iterator/go"),
        ("core", "org.acme:core"),
        ("react", "@sentry/react"),
        ("java", "java-client"),
        ("cd", "ci/cd"),
        ("ip", "tcp/ip"),
        ("postgres", "postgrest"),
        ("redis", "fakeredis"),
        ("1.5s", "15s"),
        ("1.10", "11.0"),
        ("yarn", "Apache YARN"),
        ("rabbitmq", "github.com/acme/pika"),
        ("telegram", "telegraf"),
    ],
)
def test_different_things_stay_different(one, other):
    assert closeness(one, other) == names.DIFFERENT


def test_each_word_of_the_table_leads_to_its_own_technology():
    rows = [row for row in Path(names.TABLE).read_text("utf-8").splitlines() if row and not row.startswith("#")]
    technologies = set()

    for row in rows:
        name, spellings, packages = row.split("|")
        technologies.add(names.key(name))
        assert row == row.lower()
        assert {names.key(word) for word in spellings.split(",") if word.strip()} <= {names.key(name)}, row
        assert all(closeness(name, word) == names.LOOSE for word in packages.split(",") if word.strip()), row

    assert len(technologies) == len(rows) > 300


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.lists(st.sampled_from(["redis", "go", "apache", "client", "a.io", "v", "alpine", *"/:@[]*|,.- 2#>é\n"])))
def test_any_name_has_a_key_that_ignores_letter_case(pieces):
    name = "".join(pieces)

    assert names.key(name.upper()) == names.key(name)
    assert closeness(name, name) == (names.EXACT if names.key(name) else names.DIFFERENT)
