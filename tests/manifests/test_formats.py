import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.manifests.formats import LARGEST, BrokenManifest, Manifest, read
from precedent_cli.manifests.triggers import MANIFESTS, manifest_format, telltales
from tests.manifests.samples import SAMPLES


def declared(path, text, others=None):
    found = read(Manifest(path, text, (others or {}).get))
    return ", ".join(d.name if d.scope == "runtime" else f"{d.name} ({d.scope})" for d in found)


@pytest.mark.parametrize("path", SAMPLES)
def test_each_format_gives_its_direct_dependencies(path):
    text, expected = SAMPLES[path]

    assert declared(path, text) == expected


@pytest.mark.parametrize("path", SAMPLES)
def test_a_file_saved_on_windows_reads_the_same(path):
    text, expected = SAMPLES[path]

    assert declared(path.upper(), "\ufeff\r\n" + text.replace("\n", "\r\n") + "\r\n\r\n") == expected


def test_every_format_has_a_sample_and_a_telltale():
    assert {manifest_format(path) for path in SAMPLES} == set(MANIFESTS.values())
    assert all(any(piece in path.lower() for piece in telltales(MANIFESTS)) for path in SAMPLES)


@pytest.mark.parametrize("path", ["requirements/README.txt", "package-lock.json", "notes.txt", "my-package.json"])
def test_a_similar_name_is_no_manifest(path):
    assert manifest_format(path) is None


def test_included_requirements_are_read_once_and_credited_to_their_file():
    files = {"deps/base.pip": "flask\n-r ../requirements.txt\n", "requirements.txt": "-r deps/base.pip\n-c pins\nrq\n"}

    found = read(Manifest("requirements.txt", files["requirements.txt"], (files | {"pins": "six\n"}).get))

    assert [(d.name, d.manifest) for d in found] == [("rq", "requirements.txt"), ("flask", "deps/base.pip")]


@pytest.mark.parametrize(
    ("path", "text", "others", "expected"),
    [
        (
            "crates/a/Cargo.toml",
            "[dependencies]\npg.workspace = true\n",
            {"Cargo.toml": '[workspace.dependencies]\npg = { package = "tokio-postgres" }\n'},
            "tokio-postgres",
        ),
        (
            "app/build.gradle.kts",
            "dependencies {\n  api(libs.redis.client)\n  testImplementation(libs.bundles.checks)\n}\n",
            {"gradle/libs.versions.toml": '[libraries]\nredis-client = "r:c:1"\nj = "j:u"\n[bundles]\nchecks = ["j"]'},
            "r:c, j:u (development)",
        ),
        (
            "web/pom.xml",
            "<project><parent/><dependencies><dependency><groupId>${g}</groupId><artifactId>a</artifactId>"
            "</dependency></dependencies></project>",
            {"pom.xml": "<project><properties><g>org.up</g></properties></project>"},
            "org.up:a",
        ),
        ("pyproject.toml", '[tool.setuptools.dynamic]\ndependencies = {file = ["deps"]}', {"deps": "rq"}, "rq"),
        ("compose.yaml", "include: [path: db.yml]", {"db.yml": "services: {db: {image: mysql}}"}, "mysql"),
        (
            "apps/web/package.json",
            '{"dependencies": {"@me/ui": "*", "zod": "*"}}',
            {"packages/ui/package.json": '{"name": "@me/ui"}'},
            "@me/ui (local), zod",
        ),
        ("Gemfile", 'eval_gemfile "shared.rb"', {"shared.rb": 'gem "pg"'}, "pg"),
    ],
)
def test_a_name_kept_in_another_file_is_looked_up(path, text, others, expected):
    assert declared(path, text, others) == expected


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("pyproject.toml", "[project\n", "not valid TOML"),
        ("pyproject.toml", '[project]\ndependencies = "flask"\n', "project.dependencies is not a list"),
        ("package.json", '{"dependencies": {"a": "1",}}', "not valid JSON"),
        ("package.json", "[" * 100_000, "nested too deeply"),
        ("pom.xml", "<project>", "not valid XML"),
        ("compose.yaml", "services: [", "not valid YAML"),
        ("requirements.txt", "flask\nOur other packages\n", "line 2 is not a requirement"),
        ("requirements.txt", "x" * (LARGEST + 1), "longer than"),
        ("Gemfile", '<<<<<<< HEAD\ngem "pg"\n', "merge conflict"),
        ("Gemfile", 'gem "pg\n', "no closing quote"),
        ("go.mod", "require (\n a.b/c v1\n", "never closed"),
        ("build.gradle", "dependencies {\n api 'a:b:1'\n", "never closed"),
        ("mix.exs", 'defmodule A do\n defp deps do\n [{:a, "1"},\n', "whole Elixir module"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_manifest_says_why(path, text, cause):
    with pytest.raises(BrokenManifest, match=cause):
        declared(path, text)


@pytest.mark.parametrize("path", SAMPLES)
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(data=st.data())
def test_a_damaged_manifest_is_read_or_refused(path, data):
    text = SAMPLES[path][0]
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 30))
    damaged = text[:start] + data.draw(st.text("{}[]()<>\"'\\:,=$#@&*!\n a1", max_size=5)) + text[end:]

    try:
        found = read(Manifest(path, damaged))
    except BrokenManifest as error:
        assert str(error)
    else:
        assert all(d.name and d.name == d.name.strip() for d in found)
