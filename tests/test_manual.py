"""The manual's output is the demo's, and its links and paths lead somewhere. `test_skills` parses its commands."""

import re

import pytest

from tests.world import ROOT

PAGES = [ROOT / "README.md", ROOT / "evals/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# What differs from one run or machine to the next.
VARYING = (
    r"\b[a-z2-9]{10}\]",  # a generated id
    r"since \d{4}-\d\d-\d\d",
    r"`.* diverge ",  # the path of the command
)
SOURCE_FOLDERS = "|".join(path.name for path in (ROOT / "precedent_cli").iterdir() if path.is_dir())
SOURCE_PATH = rf"(?<=[`\[ ])(?:precedent_cli|tests|scripts|adapters|{SOURCE_FOLDERS})/[\w./-]*(?=[`\],])"


def read(page):
    return page.read_text(encoding="utf-8")


def steady(text):
    for pattern in VARYING:
        text = re.sub(pattern, "…", text)
    return text.strip()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_output_that_is_shown_is_what_the_demo_prints(world):
    steps = world.json(world.home, "demo")["steps"]
    printed = steady("\n".join(f"$ {step['command']}\n{step['output']}" for step in steps))
    shown = [block for page in PAGES for block in re.findall(r"```(?:console|text)\n(.*?)```", read(page), re.DOTALL)]

    assert shown and all(step["ok"] for step in steps)
    for block in shown:
        assert steady(block) in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_paths_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    for path in re.findall(SOURCE_PATH, read(page)):
        assert "NAME" in path or (ROOT / path).exists() or (ROOT / "precedent_cli" / path).exists(), path
