"""With the real model."""

import importlib.util
import shutil
import subprocess
import sys

import pytest

from precedent_cli.core.errors import UserError
from precedent_cli.search import models

LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
# Runs the CLI with some libraries out of reach, and fails if Python opens a connection.
WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv.pop(1).split(",")))
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit("used the network"))
from precedent_cli.__main__ import main
main()
"""


@pytest.fixture(scope="module")
def model():
    if not all(map(importlib.util.find_spec, LIBRARIES)):
        pytest.skip("the semantic extra is not installed")
    try:
        return models.fetch(models.DEFAULT)
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture
def shop(world, model):
    shop = world.project("shop")
    world.record(shop, "payments", "stripe", "--id", "pay", why="customers check out with a credit card")
    world.record(shop, "styling", "tailwind", "--id", "css", why="no stylesheets to maintain")
    assert world.json(shop, "semantic", "on", "--model", model)["unread"] == 0
    return shop


def ids(world, where, *words):
    return [decision["id"] for decision in world.json(where, *words)["decisions"]]


def without(world, where, libraries, *words):
    command = [sys.executable, "-c", WITHOUT, ",".join(libraries), *words]
    done = subprocess.run(command, cwd=where, env=world.env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def vector_files(world):
    return list(world.home.rglob("*.npz"))


def test_a_paraphrase_is_found_offline_until_it_is_turned_off(world, shop):
    task = "let people buy things using Visa"

    assert ids(world, shop, "plan", task) == ["pay"]
    assert without(world, shop, ["huggingface_hub"], "search", task).startswith("stripe for payments")
    assert not list(world.home.rglob("deviceid")), "the runtime's telemetry started"
    assert ids(world, shop, "search", "volcanoes of Iceland") == []

    assert world.json(shop, "semantic", "off")["semantic"] is False
    assert without(world, shop, LIBRARIES, "search", task) == "nothing matches these words; try others\n"
    assert vector_files(world) == []


def test_vectors_follow_edits_and_a_purge(world, shop):
    world.json(shop, "amend", "--id", "css", "--title", "Dogs are welcome", "--rationale", "pets calm the office")
    world.record(shop, "hosting", "hetzner", "--id", "secret-id", why="cheap servers in Germany")
    assert ids(world, shop, "search", "bring a puppy")[0] == "css"
    assert ids(world, shop, "search", "rent machines in Europe")[0] == "secret-id"

    world.json(shop, "purge", "secret-id", "--yes")

    assert vector_files(world) == []
    assert ids(world, shop, "search", "bring a puppy")[0] == "css"
    assert not any(b"secret-id" in path.read_bytes() for path in vector_files(world))


def test_a_current_cache_is_only_read_and_a_damaged_one_is_made_again(world, shop):
    [cache] = vector_files(world)
    written = cache.stat().st_mtime_ns
    assert ids(world, shop, "search", "billing")[0] == "pay"
    assert cache.stat().st_mtime_ns == written

    cache.write_bytes(cache.read_bytes()[:500])

    assert ids(world, shop, "search", "billing")[0] == "pay"


def test_an_exact_name_deep_in_a_record_still_wins(world, shop):
    world.record(shop, "holidays", "shared calendar", "--id", "deep", "--body", "Ask early. " * 90 + "cardpay7")

    assert ids(world, shop, "search", "cardpay7")[0] == "deep"


def test_a_teams_file_is_found_by_meaning_after_an_edit_by_hand(world, shop):
    world.json(shop, "init", "--shared")
    [file] = (path for path in (shop / "docs/adr").glob("*.md") if "stylesheets" in path.read_text())
    assert ids(world, shop, "search", "bring a puppy") == []

    file.write_text(file.read_text().replace("no stylesheets to maintain", "dogs and other pets are welcome"))

    assert ids(world, shop, "search", "bring a puppy") == ["css"]


def test_a_lost_model_or_library_falls_back_to_words_and_says_so(world, shop, model):
    assert "the semantic extra is missing" in without(world, shop, LIBRARIES, "search", "stripe")
    copy = shutil.copytree(model, world.root / "model")
    world.json(shop, "semantic", "on", "--model", copy)
    shutil.rmtree(copy)

    text = world.text(shop, "search", "stripe")

    assert text.startswith("stripe for payments")
    assert "matched by words only" in text


def test_the_default_model_is_fetched_by_name(world, model):
    world.env["HF_HUB_CACHE"] = str(model.parents[2])

    assert world.json(world.home, "semantic", "on")["model"] == models.DEFAULT
    assert "is on" in world.text(world.home, "semantic")
    assert not world.store.exists()


def test_a_folder_without_a_working_model_is_refused(world, model):
    folder = world.root / "model"
    assert "is not a folder" in world.refused(world.home, "semantic", "on", "--model", folder)
    folder.mkdir()
    assert "does not hold tokenizer.json" in world.refused(world.home, "semantic", "on", "--model", folder)
    shutil.copy(model / "tokenizer.json", folder)
    (folder / "model.onnx").write_text("not a model")
    assert "cannot be run" in world.refused(world.home, "semantic", "on", "--model", folder)
    assert world.json(world.home, "semantic")["semantic"] is False
