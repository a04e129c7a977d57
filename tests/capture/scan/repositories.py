"""Small real repositories for the scan's tests."""

import json

ADR = "# {title}\n\nStatus: Accepted\n\n## Context\n\nLoad grew.\n\n## Decision\n\n{decision}\n"


def write(folder, files):
    """A text of None deletes the file."""
    for name, text in files.items():
        if text is None:
            (folder / name).unlink()
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())


def commit(world, folder, message, files, date="2022-03-04"):
    write(folder, files)
    world.git(folder, "add", "-A")
    world.git(folder, "commit", "-q", "--allow-empty", "-m", message, f"--date={date}T12:00:00Z")


def python(*packages):
    return {"pyproject.toml": f'[project]\nname = "x"\ndependencies = {json.dumps(packages)}\n'}


def node(*packages, folder=""):
    return {f"{folder}package.json": json.dumps({"dependencies": dict.fromkeys(packages, "1")})}


def service(world, name):
    """One with an ADR, and a swap that states its reason."""
    folder = world.project(f"code/{name}")
    adr = ADR.format(title="Use PostgreSQL", decision="We use PostgreSQL.")
    commit(world, folder, f"Start {name}", python("fastapi", "requests") | {"docs/adr/0001-db.md": adr})
    commit(world, folder, "Replace requests with httpx\n\nWe need async calls.", python("fastapi", "httpx"))
    return folder


def scan(world, *flags):
    """The projects of a scan of `code`, by name."""
    return {project["name"]: project for project in world.json(world.home, "scan", "code", *flags)["projects"]}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
