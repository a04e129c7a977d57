import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.adr import front_matter
from precedent_cli.core.errors import UserError


def test_scalars_stay_text():
    fields, body = front_matter.read(
        "---\nid: 0010\nreversible: no\ndate: 2021-13-45\nnext: ~\nname: 'null'\n---\nBody"
    )

    assert fields == {"id": "0010", "reversible": "no", "date": "2021-13-45", "next": None, "name": "null"}
    assert body == "Body"


@pytest.mark.parametrize(
    "text",
    [
        "---\r\ntags: [a]\r\n---\r\nBody",
        "\n\n--- \ntags:\n- a\n...\nBody",
        "<!-- SPDX-License-Identifier: MIT -->\n---\ntags: [a]\n---\nBody",
    ],
)
def test_the_block_is_found_however_it_was_saved(text):
    assert front_matter.read(text) == ({"tags": ["a"]}, "Body")


@pytest.mark.parametrize("text", ["# Title\n\n---\na: b\n---\n", "---\nnever: closed\n"])
def test_a_rule_is_not_front_matter(text):
    assert front_matter.read(text) == ({}, text)


def test_an_alias_is_read():
    assert front_matter.parse("a: &both [x, y]\nb: *both") == {"a": ["x", "y"], "b": ["x", "y"]}


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("a: b\ntitle: [open", "not valid YAML at its line"),
        ("- just\n- a list", "not a set of `key: value` lines"),
        ("a: &a [*a]", "names no anchor"),
        ("a: " + "[" * 30 + "]" * 30, "20 levels"),
        ("a: " + "x" * 300_000, "256,000 characters"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases written out"),
        ("a: &a " + "x" * 100_000 + "\nb: [*a, *a, *a]", "aliases written out"),
    ],
    ids=["syntax", "list", "cycle", "deep", "long", "alias doubling", "alias of long text"],
)
def test_a_bad_block_is_refused_with_its_cause(block, cause):
    with pytest.raises(UserError, match=cause):
        front_matter.parse(block)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"[]{}:,-?|>'\"#\n\t\0 a", "&x ", "*x", "!!set ", ": ", "---\n", "\\ud800"])))
def test_any_block_gives_fields_or_a_clear_error(pieces):
    with contextlib.suppress(UserError):
        assert isinstance(front_matter.parse("".join(pieces)), dict)
