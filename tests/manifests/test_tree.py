from precedent_cli.manifests.tree import Tree


def tree_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Tree(str(folder.resolve()), None)


def test_a_folder_that_a_build_fills_is_skipped_only_beside_its_manifest(tmp_path):
    own = ["api/mix.exs", "deps/package.json", "jvm/pom.xml"]
    fetched = ["api/deps/plug/mix.exs", "api/deps/phoenix/package.json", "jvm/target/classes/pom.xml"]

    assert tree_of(tmp_path, dict.fromkeys(own + fetched, "")).manifests() == own


def test_yaml_words_stay_text(tmp_path):
    files = {
        "pubspec.yaml": "dependencies:\n  on: any\n",
        "compose.yaml": "services:\n  db:\n    image: redis\n    command: [=, 2024-13-01]\n",
    }
    tree = tree_of(tmp_path, files)

    assert [each.name for name in files for each in tree.read(name)] == ["on", "redis"]
