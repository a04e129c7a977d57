import os

import pytest

from precedent_cli.core import operations
from precedent_cli.judge.ranking import MOST_MATCHES
from precedent_cli.store.journal import Journal, encode


def titles(world, where, *words):
    return [decision["title"] for decision in world.json(where, "search", *words)["decisions"]]


def test_it_covers_every_project_and_status_but_retracted(world):
    shop, blog = world.project("shop"), world.project("blog")
    old = world.record(shop, "cache", "memcached")
    world.record(shop, "cache", "redis", "--supersedes", old["id"])
    world.record(blog, "cache", "varnish", "--status", "proposed")
    world.json(blog, "retract", world.record(blog, "cache", "squid")["id"], "--because", "a slip")
    world.record(blog, "styling", "tailwind")

    found = world.json(world.home, "search", "caching")["decisions"]

    assert {(each["project"], each["chose"][0], each["status"]) for each in found} == {
        ("shop", "memcached", "superseded"),
        ("shop", "redis", "accepted"),
        ("blog", "varnish", "proposed"),
    }


def test_the_text_gives_project_id_and_reason(world):
    shop = world.project("shop")
    made = world.record(shop, "persistence", "PostgreSQL", "--rejected", "sqlite", why='we "know"\nit \x1b[31mwell')

    assert world.text(shop, "search", "use", "pg") == (
        f"PostgreSQL for persistence  (persistence)  chose PostgreSQL  not sqlite  [shop, {made['id']}]\n"
        "  \"we 'know' it [31mwell\"\n"
    )


def test_a_title_outranks_a_mention_and_a_whole_name_its_parts(world):
    shop = world.project("shop")
    world.record(shop, "jobs", "celery", why="redis is already there")
    world.record(shop, "cache", "redis")
    world.record(shop, "tables", "@tanstack/table", why="it is no query builder")
    world.record(shop, "fetching", "@tanstack/query")

    assert titles(world, shop, "redis") == ["redis for cache", "celery for jobs"]
    assert titles(world, shop, "@tanstack/query")[0] == "@tanstack/query for fetching"
    assert "raise --limit" in world.text(shop, "search", "redis", "--limit", "1")


def test_it_follows_client_packages_aliases_and_amendments(world):
    shop = world.project("shop")
    driver = world.record(shop, "driver", "psycopg2-binary")
    world.record(shop, "billing", "ledgerd")
    world.json(shop, "alias", "moneybox", "--to", "ledgerd")
    world.json(shop, "amend", "--id", driver["id"], "--rationale", "我们需要连接池")

    assert titles(world, shop, "PostgreSQL") == titles(world, shop, "连接") == ["psycopg2-binary for driver"]
    assert titles(world, shop, "moneybox") == titles(world, shop, "fits") == ["ledgerd for billing"]


def test_it_finds_regrets_and_principles(world):
    shop = world.project("shop")
    world.json(shop, "regret", "--topic", "persistence", "--chose", "mongo", "--because", "schemas drifted")
    world.json(shop, "principle", "--id", "typed", "--statement", "Every schema is written down")

    text = world.text(shop, "search", "schema")

    assert 'regret: mongo for persistence  "schemas drifted"' in text
    assert 'principle: "Every schema is written down"' in text


def test_a_teams_files_are_found_with_no_store(world):
    shop = world.project("shop")
    world.json(shop, "init", "--shared")
    world.record(shop, "cache", "redis", why="sessions outlive a deploy")
    assert titles(world, shop, "session") == ["redis for cache"]

    text = world.text(shop, "search", "session", "--home", world.root / "none")

    assert "redis for cache" in text
    assert "from docs/adr/" in text
    assert not (world.root / "none").exists()


@pytest.mark.parametrize("text", ['"', "a AND (b", "heading:*", "…", "the"])
def test_query_syntax_is_only_text(world, bot, text):
    assert world.text(bot, "search", text) == "nothing matches these words; try others\n"


def test_blank_or_huge_text_is_refused(world):
    assert "empty" in world.refused(world.home, "search", " ")
    assert "10,000 characters" in world.refused(world.home, "search", "word " * 3000)


def test_a_large_store_is_narrowed_without_losing_rare_words_or_this_project(world):
    def made(number, title, project="crowd"):
        draft = {"title": title, "rationale": "a common reason"}
        return operations.record(f"d{number}", f"example.invalid/me/{project}", draft)

    crowd = [made(n, ("alpha", "beta")[n % 2] + " service") for n in range(3 * MOST_MATCHES)]
    few = [made("rare", "zebra service"), made("both", "alpha beta service"), made("own", "service", "shop")]
    journal = Journal(str(world.store))
    os.makedirs(journal.folder)
    journal.append("crowd.jsonl", map(encode, operations.stamped([*crowd, *few], 0)))
    shop = world.project("shop")

    narrowed = world.json(shop, "search", "zebra service reason")
    assert (narrowed["narrowed"], narrowed["decisions"][0]["title"]) == (True, "zebra service")
    assert titles(world, shop, "alpha beta")[0] == "alpha beta service"
    assert "alpha beta service" in titles(world, shop, "zebra alpha beta")
    common = world.json(shop, "search", "service")
    assert (len(common["decisions"]), common["decisions"][0]["project"]) == (10, "shop")
    assert not world.json(shop, "search", "zebra")["narrowed"]
