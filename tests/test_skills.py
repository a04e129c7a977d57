"""The skills fit their specification and budgets, and every command that we show to anyone parses."""

import re
import shlex
import sys

import pytest
import yaml
from markdown_it import MarkdownIt

from precedent_cli import commands
from precedent_cli.__main__ import split_command
from precedent_cli.brief import orders
from precedent_cli.commands import parser_for
from precedent_cli.core.errors import UsageError
from tests.world import ROOT

JOBS = ("record", "check", "regret", "diverge", "prime", "tag", "analyze", "suggest", "maintain", "learn")
SKILLS = sorted((ROOT / "adapters/claude/skills").glob("*/SKILL.md"))
PAGES = [*SKILLS, ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Hosts and shells run these, and `propose` is `record` for a person at a terminal.
NOT_FOR_AGENTS = {"hook", "mcp", "statusline", "completion", "propose"}


def read(path):
    return path.read_text(encoding="utf-8")


def front_matter(path):
    before, fields, _ = read(path).split("---\n", 2)
    assert before == ""
    return yaml.safe_load(fields)


def code_in(markdown):
    """Each code span and each line of a shell block, and whether it is a whole line."""
    for token in MarkdownIt().enable("table").parse(markdown):
        if token.type == "fence" and token.info in ("", "sh", "bash", "console", "yaml"):
            lines = token.content.replace("\\\n", " ").splitlines()
            yield from ((re.sub(r"^\s*(\$|(- )?(run|entry):) ", "", line.strip()), True) for line in lines)
        yield from ((child.content, False) for child in token.children or [] if child.type == "code_inline")


def commands_in(markdown):
    """The words of each `precedent ...`, up to a comment, pipe or redirection."""
    for code, whole_line in code_in(markdown):
        if re.match(r"precedent [a-z-]", code) and not code.startswith("precedent remembers"):
            lexer = shlex.shlex(code, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            words = [*lexer, "|"]
            end = next(at for at, word in enumerate(words) if word in ("|", ">", ">>", "<", "<<", "&&", ";"))
            yield words[1:end], whole_line


def fault(words, whole=True):
    name, flags = split_command(words)
    name = commands.ALIASES.get(name, name)
    try:
        if name and name not in commands.NAMES:
            raise UsageError("there is no command of that name", fix="correct the page")
        # A sentence may name a command without its flags.
        if name and "--help" not in flags and (flags or whole):
            parser_for(name).parse_args(flags)
    except UsageError as error:
        return f"precedent {shlex.join(words)}: {error}"
    return None


def test_the_skills_are_the_ones_we_promise():
    assert {path.parent.name for path in SKILLS} == {"precedent", *(f"precedent-{job}" for job in JOBS)}


@pytest.mark.parametrize("path", SKILLS, ids=lambda path: path.parent.name)
def test_a_skill_fits_the_agent_skills_specification_and_500_words(path):
    fields = front_matter(path)

    assert fields.keys() <= {"name", "description", "license", "compatibility", "metadata", "allowed-tools"}
    assert fields["name"] == path.parent.name
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", fields["name"]) and len(fields["name"]) <= 64
    assert 1 <= len(fields["description"]) <= 1024
    assert len(read(path).split()) < 500


@pytest.mark.parametrize("path", SKILLS, ids=lambda path: path.parent.name)
def test_a_skill_works_alone_in_any_host(path):
    assert "standing orders" in read(path), "it must say where the CLI is"
    assert not re.search(r"\$\{|\$ARGUMENTS|!`", read(path)), "only Claude Code expands these"
    assert set(re.findall(r"precedent-([a-z]+)", read(path))) <= set(JOBS)


def test_the_descriptions_total_under_3500_characters():
    assert sum(len(front_matter(path)["description"]) for path in SKILLS) < 3500


def test_plain_speech_reaches_every_command():
    shown = {words[0] for path in SKILLS for words, _ in commands_in(read(path))}

    assert set(commands.NAMES) - shown == NOT_FOR_AGENTS


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_command_that_a_page_shows_parses(path):
    faults = [fault(words, whole or path in SKILLS) for words, whole in commands_in(read(path))]

    assert list(filter(None, faults)) == []


def test_a_wrong_command_would_be_noticed():
    page = "| `precedent chek` |\n|-|\n\n```sh\n$ precedent list \\\n --every | head\nprecedent show  # bare\n```"

    faults = [fault(words, whole) for words, whole in commands_in(page)]

    assert len(faults) == 3
    assert "no command" in faults[0] and "--every" in faults[1] and "ID" in faults[2]


def orders_at(monkeypatch, length):
    monkeypatch.setattr(sys, "argv", ["/" + "p" * (length - len("//precedent")) + "/precedent"])
    return orders.standing_orders()


def test_the_orders_name_the_skills_that_write(monkeypatch):
    text = orders_at(monkeypatch, 110)  # a plugin's cache

    assert len(text) <= 400
    assert [job for job in ("record", "diverge", "regret", "learn") if f" {job}" not in text] == []


def test_the_orders_keep_a_very_long_path_and_their_limit(monkeypatch):
    text = orders_at(monkeypatch, 200)

    assert len(text) <= 400
    assert sys.argv[0] in text and "Never invent a reason" in text
