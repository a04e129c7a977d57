"""A released store still opens whole, and released flags and JSON fields are still there."""

import json
import shutil

import pytest

from precedent_cli.core import operations
from tests.compatibility import surface

STORES = sorted(surface.HERE.glob("format-*"))
FILES = sorted(surface.HERE.glob("files-*"))  # what a release wrote outside its store: shared ADRs, priors, an export


def only_released(today, released):
    """Today's answer, without the fields that were added since."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {name: only_released(today[name], value) for name, value in released.items() if name in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(only_released, today, released))
    return today


def lost(today, file):
    released = json.loads((surface.HERE / file).read_text())
    missing = {key: set(names.split()) - set(today.get(key, "").split()) for key, names in released.items()}
    return {key: names for key, names in missing.items() if names}


@pytest.mark.parametrize("stored", STORES, ids=lambda path: path.name)
def test_a_released_store_gives_the_same_answers(world, stored):
    released = json.loads((stored / "answers.json").read_text())

    assert only_released(surface.answers(world, stored / "journal"), released) == released
    assert world.json(world.home, "rebuild")["skipped_lines"] == 0


@pytest.mark.parametrize("written", FILES, ids=lambda path: path.name)
def test_released_shared_records_and_priors_read_the_same(world, written):
    released = json.loads((written / "answers.json").read_text())
    app = world.project("app")
    shutil.copytree(written / "adr", app / "docs/adr")
    shutil.copytree(written / "priors", app / ".claude/priors")

    today = world.json(app, "list", "--all") | world.json(app, "prior", "list")

    assert only_released(today, released) == released


@pytest.mark.parametrize("written", FILES, ids=lambda path: path.name)
def test_a_released_export_comes_back_whole(world, written):
    released = json.loads((written / "export.json").read_text())

    world.json(world.home, "import", written / "export.json")

    assert only_released(world.json(world.home, "export"), released) == released


def test_the_stored_journals_hold_every_kind_of_operation_and_the_fields_of_cards():
    lines = [line for stored in STORES for file in stored.glob("journal/*") for line in file.read_bytes().splitlines()]

    assert {json.loads(line)["op"] for line in lines} == set(operations.SHAPES)
    assert {name for line in lines for name in json.loads(line)} >= {"card", "cues", "signs", "made_in"}


def test_no_flag_is_lost():
    assert lost(surface.flags(), "flags.json") == {}


def test_no_json_field_is_lost(world):
    assert lost(surface.fields(world), "fields.json") == {}


def test_released_cues_and_signs_still_bring_their_rules(world):
    app = surface.opened(world, surface.HERE / "format-1-cards/journal")
    cues = {"refund": "whole cents", "time zone": "UTC", "document store": "schema drift"}
    signs = {"billing/a.py": ("total: float", "whole cents"), "b.py": ("time.sleep(1)", "jitter")}

    for cue, rule in cues.items():
        assert rule in world.hook(app, "user-prompt-submit", session=cue, prompt=f"Add a {cue} for this job")
    for file, (line, rule) in signs.items():
        written = {"file_path": str(app / file), "content": line}
        assert rule in world.hook(app, "pre-tool", session=rule + "2", tool_name="Write", tool_input=written)


def test_a_released_regret_stays_where_it_was_made(world):
    app = surface.opened(world, surface.HERE / "format-1-cards/journal")
    elsewhere = world.project("shop", remote="https://example.invalid/acme/shop")
    question = ("check", "--topic", "persistence", "--chose", "mongo")

    assert "schema drift" in world.text(app, *question)
    world.json(world.home, "owner", "example.invalid/acme", "mine")  # which is shown any regret with no place
    assert world.verdict(elsewhere, "persistence", "mongo") == "regret"
    assert "schema drift" not in world.text(elsewhere, *question)
