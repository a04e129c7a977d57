import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError

NEEDED = {"check": ["--chose", "a"], "record": ["--title", "t", "--topic", "a", "--chose", "b"], "search": ["a"]}
VALUES = st.sampled_from(["a", "a,b", "a=b", "Tooling", "proposed", "2", "2021-04-09", "", "-1", "--", "a b", "--json"])


def outcome(parse):
    try:
        return vars(parse())
    except UsageError as error:
        return str(error)


@pytest.mark.parametrize("name", parsing.QUICK)
def test_it_reads_a_line_as_argparse_does(name):
    parser = parsing.parser_for(name)
    flags = st.sampled_from([flag for flag in parser._option_string_actions if flag not in ("-h", "--help")])
    joined = st.tuples(flags, VALUES).map("=".join)

    @settings(derandomize=True, deadline=None, database=None, max_examples=150)
    @given(st.booleans(), st.lists(st.tuples(flags, VALUES) | st.tuples(flags | VALUES | joined), max_size=3))
    def check(complete, extras):
        words = NEEDED[name] * complete + [word for extra in extras for word in extra]
        assert outcome(lambda: parsing.parse(name, words)) == outcome(lambda: parser.parse_args(words))

    check()
