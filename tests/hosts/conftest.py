import json
import shutil
import subprocess

import pytest

from tests.world import ROOT, World

SHIPPED = ("adapters", "precedent_cli", "scripts", ".claude-plugin", "agent-plugin.yaml", "pyproject.toml", "README.md")


def copy_repository(target):
    target.mkdir()
    for name in (*SHIPPED, "LICENSE", ".gitignore"):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, target / name)
    return target


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The working tree as a git repository of its own, in a path with a space. Tests must not change it."""
    repository = copy_repository(tmp_path_factory.mktemp("published") / "our source")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Release"]):
        subprocess.run(["git", *words], cwd=repository, check=True)
    return repository


@pytest.fixture
def clone(tmp_path):
    """A copy of the working tree that one test may change."""
    return copy_repository(tmp_path / "it's a clone")


@pytest.fixture
def world(request, tmp_path):
    """Its home has a space in its path, unless a test names another."""
    return World(tmp_path / getattr(request, "param", "a machine"))


@pytest.fixture
def settings(world):
    """Reads a JSON file in the home folder, or writes it when given a value."""

    def access(name, value=None):
        path = world.home / name
        if value is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(value if isinstance(value, str) else json.dumps(value), encoding="utf-8", newline="")
        return json.loads(path.read_text(encoding="utf-8")) if value is None else path

    return access


@pytest.fixture
def program():
    """Finds a program that the test cannot do without."""
    return lambda name: shutil.which(name) or pytest.skip(f"{name} is not installed")
