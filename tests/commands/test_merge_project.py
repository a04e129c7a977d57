import pytest


@pytest.fixture
def new(world):
    """A project whose decisions still stand under its old name."""
    world.record(world.project("old", "web"), "queue", "nats", "--rejected", "kafka")
    return world.project("new")


@pytest.mark.parametrize("old", ["OLD", "../old", "example.invalid/me/old", "git@example.invalid:me/old.git"])
def test_a_project_is_named_by_its_name_folder_or_remote(world, new, old):
    said = world.text(new, "merge-project", "--from", old, "--into", ".")

    assert said == "Merged old into new, with 1 decision(s) and its tags\n"
    assert [decision["chose"] for decision in world.json(new, "list")["decisions"]] == [["nats"]]
    assert world.json(new, "tag")["tags"] == ["web"]


def test_a_remote_may_be_typed_in_any_case_where_its_forge_ignores_case(world, new):
    world.record(world.project("shop", remote="git@github.com:Me/Shop.git"), "ci", "drone")

    assert world.json(new, "merge-project", "--from", "github.com/me/shop", "--into", ".")["decisions"] == 1
    assert "no project" in world.refused(new, "merge-project", "--from", "example.invalid/ME/old", "--into", ".")


def test_a_name_that_two_projects_share_is_refused(world, new):
    world.project("fork", "web", remote="https://example.invalid/you/old.git")

    said = world.refused(new, "merge-project", "--from", "old", "--into", ".")

    assert ("example.invalid/me/old" in said, "/you/" in said) == (True, False)
    assert world.json(new, "merge-project", "--from", "me/old", "--into", ".")["decisions"] == 1


def test_a_project_cannot_be_merged_into_itself(world, new):
    assert "one project already" in world.refused(new, "merge-project", "--from", "../old", "--into", "old")


def test_the_password_in_an_unknown_address_is_not_shown(world, new):
    message = world.refused(new, "merge-project", "--from", "https://me:hunter2@example.invalid/me/x", "--into", ".")

    assert ("no project is known" in message, "hunter2" in message) == (True, False)


def test_a_join_can_be_undone_and_later_decisions_sorted(world, new):
    old = world.home / "old"
    world.json(new, "merge-project", "--from", "old", "--into", ".")
    misfiled = world.record(old, "ci", "drone")
    world.record(new, "cache", "valkey")

    assert world.json(old, "merge-project", "--undo")["decisions"] == 1
    world.json(new, "merge-project", "--from", ".", "--into", old, "--only", misfiled["id"])

    for _ in ("as caught up", "as rebuilt"):
        chosen = [sorted(each["chose"][0] for each in world.json(app, "list")["decisions"]) for app in (old, new)]
        assert (chosen, world.json(new, "tag")["tags"]) == ([["drone", "nats"], ["valkey"]], [])
        world.json(new, "rebuild")
    assert "nothing is joined" in world.refused(new, "merge-project", "--undo")
