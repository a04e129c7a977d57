import pytest


@pytest.fixture
def client(world):
    project = world.project("clients/payroll", remote="https://example.invalid/acme/payroll")
    for message in ("Start", "Go on"):
        world.git(project, "commit", "--allow-empty", "-qm", message)
    world.json(project, "confidential", "on")
    return project


def is_confidential_after_a_write(world, project):
    world.record(project, "ci", "drone")
    return world.json(project, "confidential")["confidential"]


def test_it_holds_under_a_new_remote_until_it_is_lifted(world, client):
    world.git(client, "remote", "set-url", "origin", "https://example.invalid/globex/wages")
    assert is_confidential_after_a_write(world, client)

    world.json(client, "confidential", "off")
    assert not is_confidential_after_a_write(world, client)


def test_a_fresh_clone_is_known_by_its_history_and_a_namesake_is_not(world, client):
    clone = world.project("wages", remote="https://example.invalid/globex/wages")
    world.git(clone, "pull", "-q", client)
    namesake = world.project("payroll")

    assert [is_confidential_after_a_write(world, project) for project in (clone, namesake)] == [True, False]


@pytest.mark.parametrize("is_cloned_again", [False, True])
def test_two_projects_that_began_from_one_template_are_told_apart(world, is_cloned_again):
    template = world.project("template")
    for message in "abc":
        world.git(template, "commit", "--allow-empty", "-qm", message)

    def clone(source, name):
        world.git(world.home, "clone", "-q", source, name)
        return world.home / name

    def started(name):
        project = clone(template, name)
        world.git(project, "remote", "set-url", "origin", f"https://example.invalid/{name}/{name}")
        world.git(project, "commit", "--allow-empty", "-qm", f"Start {name}")
        return project

    client = clone(started("payroll"), "again") if is_cloned_again else started("payroll")
    world.json(client, "confidential", "on")
    moved = world.project("wages", remote="https://example.invalid/globex/wages")
    world.git(moved, "pull", "-q", client)

    assert [is_confidential_after_a_write(world, project) for project in (started("blog"), moved)] == [False, True]


@pytest.mark.parametrize("has_gits_template", [True, False])
def test_it_follows_a_folder_that_moves(world, has_gits_template):
    project = world.project("client", remote="")
    if not has_gits_template:
        (project / ".git/description").unlink()
    world.json(project, "confidential", "on")

    assert is_confidential_after_a_write(world, project.rename(world.home / "archive"))


def test_a_folder_covers_the_repositories_in_it(world):
    earlier = world.project("clients/one", "web")
    world.json(world.home / "clients", "confidential", "on")

    assert world.json(earlier, "confidential")["confidential"]
    assert is_confidential_after_a_write(world, world.project("clients/two"))
    assert not is_confidential_after_a_write(world, world.project("clients-blog"))


def test_a_merge_and_its_undoing_keep_the_stricter_setting(world, client):
    other = world.project("other")
    world.json(other, "confidential", "off")

    for words in (["--from", client, "--into", "."], ["--undo"]):
        world.json(other, "merge-project", *words)
        assert [world.json(project, "confidential")["confidential"] for project in (client, other)] == [True, True]
