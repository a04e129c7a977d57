import functools
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core import vocabulary
from precedent_cli.store import graph


def names_of(options):
    return [option.name for option in options]


def are_rivals(one, other):
    ones, others = vocabulary.options_named(one), vocabulary.options_named(other)
    assert ones and others
    return vocabulary.are_rivals(ones[0], others[0])


@pytest.mark.parametrize(
    ("question", "topics"),
    [
        ("database", ["which db", "Persistence", "data-stores", "our primary database", "DB engine"]),
        ("orm", ["ORMs", "database library", "object-relational mapping"]),
        ("search", ["search library", "full-text search"]),
        ("api error format", ["api error formats", "format of API errors"]),
        ("frontend framework", ["front-end frameworks", "UI framework"]),
        ("test framework", ["Python test runner", "unit tests"]),
        ("repository layout", ["repo structure", "repo_layout"]),
        ("license", ["Licence", "licensing"]),
        ("data warehouse", ["analytics warehouse"]),
        ("", ["where orders live", "framework", "", "?!", "word " * 500]),
    ],
)
def test_a_question_is_known_by_many_wordings(question, topics):
    assert {vocabulary.question_of(topic) for topic in topics} == {question}


def test_a_broad_topic_lists_the_questions_that_it_may_mean():
    assert {"message broker", "job queue"} <= set(vocabulary.questions_of("queues"))
    assert vocabulary.question_of("queues") == ""
    assert vocabulary.questions_of("testing")[0] == "test framework"


def test_topics_outside_the_table_meet_by_stem_and_word_order():
    key = vocabulary.topic_key

    assert key("invoice numbering") == key("Numbering of invoices") == key("invoice-number scheme")
    assert key("invoice numbering") != key("order numbering")
    assert key("auth") == key("authentication") != key("authorization")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("PostgreSQL 16", ["postgres"]),
        ("psycopg2-binary", ["psycopg2", "postgres"]),
        ("github.com/go-chi/chi/v5", ["chi"]),
        ("org.assertj:assertj-core", ["assertj"]),
        ("org.slf4j:slf4j-simple", ["slf4j"]),
        ("Autofac.Extras.Moq", ["autofac"]),
        ("GPLv3", ["gpl"]),
        ("Apache-2.0", ["apache 2.0"]),
        ("github.com/someone/echo", []),
        ("database", []),
        ("commands", []),
    ],
)
def test_an_option_is_found_by_spelling_or_package(name, options):
    assert names_of(vocabulary.options_named(name)) == options


def test_rivals_are_picked_instead_of_each_other():
    rivals = ["uv poetry", "postgres mongodb", "moment dayjs", "monorepo polyrepo", "flyway alembic"]
    used_together = ["uv bun", "webpack eslint", "pytest-cov pytest", "asyncpg sqlalchemy", "react-query axios"]
    used_together += ["kubernetes docker", "redis postgres", "gunicorn uvicorn", "slf4j logback", "cmake gradle"]

    assert [pair for pair in rivals if not are_rivals(*pair.split())] == []
    assert [pair for pair in used_together if are_rivals(*pair.split())] == []


def test_rivals_can_be_narrowed_to_one_question():
    [ruff] = vocabulary.options_named("ruff")

    assert {"black", "flake8"} <= set(names_of(vocabulary.rivals_of(ruff)))
    assert "black" not in names_of(vocabulary.rivals_of(ruff, "linter"))
    assert vocabulary.rivals_of(ruff, "database") == []
    assert vocabulary.options_coexist("terminal colors") and not vocabulary.options_coexist("linter")


def test_what_an_option_is_built_on_does_not_replace_it():
    [typer], [click] = vocabulary.options_named("typer"), vocabulary.options_named("click")

    assert click not in vocabulary.rivals_of(typer)
    assert typer in vocabulary.rivals_of(click)


def test_commands_and_files_name_their_tools():
    assert names_of(vocabulary.options_running("/usr/bin/poetry add httpx")) == ["poetry"]
    assert names_of(vocabulary.options_running("docker compose up")) == ["docker compose"]
    assert names_of(vocabulary.options_running("ls -l")) == []
    assert names_of(vocabulary.options_with_file("web\\Jest.config.ts")) == ["jest"]
    assert names_of(vocabulary.options_with_file(".github/workflows/ci.yml")) == ["github actions"]
    assert names_of(vocabulary.options_with_file("infra/main.tf")) == ["terraform", "opentofu"]
    assert names_of(vocabulary.options_with_file("src/jest.ts")) == []


def test_ordinary_words_are_marked():
    assert all(map(vocabulary.is_plain_word, ["requests", "Make", "next", "motor"]))
    assert not any(map(vocabulary.is_plain_word, ["httpx", "next.js", "mongodb", "table"]))


def test_an_added_line_is_found_and_means_another_graph(tmp_path, monkeypatch):
    before = graph.file_name()
    folder = Path(shutil.copytree(vocabulary.OPTIONS_FOLDER, tmp_path / "options"))
    with open(folder / "pypi.txt", "ab") as file:
        file.write(b"\r\nfetchling | http client | commands: fling\r\n")
    monkeypatch.setattr(vocabulary, "OPTIONS_FOLDER", str(folder))
    monkeypatch.setattr(vocabulary, "_table", functools.cache(vocabulary._Table))

    assert names_of(vocabulary.options_running("fling")) == ["fetchling"]
    assert graph.file_name() != before


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(["uv", "database", "files", "the", "\ud800", *",|:*~#/. -\né"])).map("".join))
def test_any_text_can_be_looked_up(text):
    for look_up in (vocabulary.options_named, vocabulary.options_running, vocabulary.options_with_file):
        assert all(option.questions for option in look_up(text))
    assert set(vocabulary.questions_of(text)) <= set(vocabulary.all_questions())
    assert " " not in vocabulary.topic_key(text)
