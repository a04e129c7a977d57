"""What two people do with one repository."""


def commit(world, project):
    world.git(project, "add", "-A")
    world.git(project, "commit", "-qm", "Decide")


def clone(world, project, mate):
    commit(world, project)
    mate.git(mate.home, "clone", "-q", project, "app")
    return mate.home / "app"


def pages(project):
    return {path.name: path.read_text("utf-8") for path in (project / "docs/adr").glob("*.md")}


def titles(world, project):
    return [decision["title"] for decision in world.json(project, "brief")["here"]]
