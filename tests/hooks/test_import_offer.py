import pytest

LINE = '{"op": "record", "id": "a", "title": "Poll", "project_id": "/code/old"}\n'
RECORD = "---\nid: 1\ntitle: Poll\ndecided_by: user\n---\n"
STORES = {
    "adr-agent": ("home/app/.adr-agent", {"decisions/ADR-0001-poll.md": RECORD}),
    "passive-adr": ("home/app/.adr", {"0001-poll.md": RECORD, "INDEX.md": ""}),
    "the original precedent": ("store", {"journal.jsonl": LINE}),
}


def plant(world, tool):
    folder, files = STORES[tool]
    for name, text in files.items():
        (world.root / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (world.root / folder / name).write_text(text)
    return world.root / folder


@pytest.mark.parametrize("tool", STORES)
def test_a_store_is_offered_once(world, tool):
    app = world.project("app")
    assert "found a store" not in world.hook(app, "session-start", session="s0")
    folder = plant(world, tool)

    said = world.hook(app, "session-start", session="s1")

    assert f"found a store of {tool}" in said
    assert str(folder) in said
    assert "found a store" not in world.hook(app, "session-start", session="s2")
    assert world.journal() == b""


@pytest.mark.parametrize("tool", STORES)
def test_a_store_that_was_imported_is_not_offered(world, tool):
    app = world.project("app")
    assert world.json(app, "import", plant(world, tool))["records"]

    assert "found a store" not in world.hook(app, "session-start")
    assert world.faults() == ""


def test_the_brief_command_makes_the_offer_if_it_comes_first(world):
    app = world.project("app")
    plant(world, "adr-agent")

    assert "found a store" not in world.text(app, "brief", "--budget", 300)
    assert "found a store of adr-agent" in world.text(app, "brief")
    assert "found a store" not in world.text(app, "brief") + world.hook(app, "session-start")
