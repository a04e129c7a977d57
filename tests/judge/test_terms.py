import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.spellings import spellings
from precedent_cli.core.words import stems, words
from precedent_cli.judge import terms
from precedent_cli.store import full_text


def parse(query):
    return terms.parse(query, Vocabulary())


def in_index(query, text):
    """Whether the real full-text index finds the text."""
    expressions = [term.expression() for term in parse(query)]
    return any(full_text.in_texts({"uid": ("", " ".join(stems(text)))}, expressions))


def is_counted(query, text):
    return any(term.is_in(" ".join(stems(text))) for term in parse(query))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("cache", "caching"),
        ("policy", "policies"),
        ("store", "storing"),
        ("run", "running"),
        ("retry", "retried"),
        ("migrate", "migrations"),
        ("deploy", "deployment"),
        ("queue", "queues"),
        ("pg", "PostgreSQL"),
        ("k8s", "Kubernetes"),
        ("C++", "cpp"),
        ("C#", "csharp"),
        ("nodejs", "Node.js"),
        ("mssql", "SQL Server"),
        ("café", "CAFE"),
        ("cafe\u0301", "café"),
        ("Straße", "STRASSE"),
        ("очередей", "Очередь"),
        ("ёлка", "елки"),
        ("βάση", "βάσης"),
        ("Ｒｅｄｉｓ", "redis"),
    ],
)
def test_each_form_finds_the_other(one, other):
    for query, text in ((one, other), (other, one)):
        assert in_index(query, text)
        assert is_counted(query, text)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("缓存", "我们使用Redis做缓存服务。"),
        ("redis", "我们使用Redis做缓存服务。"),
        ("库", "选择数据库"),
        ("キャッシュ", "セッションのキャッシュに使う"),
        ("캐시", "캐시를 사용한다"),
        ("ข้อมูล", "ใช้ฐานข้อมูลเดียว"),
        ("भाषा", "हिन्दी भाषा में"),
        ("c++", "written in C++17"),
        (".NET", "dotnet"),
        ("@scope/pkg", "we pin `@scope/pkg`."),
        ("psycopg2", "postgres"),
        ("it", "IT owns this"),
    ],
)
def test_a_word_is_found_inside_text(query, text):
    assert in_index(query, text)
    assert is_counted(query, text)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("c++", "C and C#"),
        ("c", "C++"),
        ("java", "javascript"),
        ("redis", "redirect"),
        ("cron", "chronicle"),
        ("postgres", "postgraduate"),
        ("缓存", "存在缓慢"),
        ("add the cache", "add the queue"),
    ],
)
def test_a_different_word_is_not_counted(query, text):
    assert not is_counted(query, text)


def test_every_technology_in_the_table_is_found_by_each_spelling():
    with open(names.TABLE, encoding="utf-8") as table:
        rows = [row.split("|") for row in table if "|" in row and not row.startswith("#")]
    for name, others, *_ in rows:
        for other in filter(str.strip, others.split(",")):
            assert " ".join(words(name)) in spellings(other.strip(), Vocabulary()), other


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=30) | st.text(alphabet="ab c+#.@/\"*:^()-'缓存йı", max_size=20))
@example('heading:x OR NEAR(a b) "*')
def test_any_text_is_a_valid_query_that_finds_itself(text):
    if parse(text):
        assert in_index(text, text)
        assert is_counted(text, text)
