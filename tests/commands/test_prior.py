import os
import subprocess
import time

import pytest


@pytest.fixture
def app(world):
    return world.project("app")


def add(topic="staging", title="Wiped nightly", text="Seed it again."):
    return "prior", "add", "--topic", topic, "--title", title, "--text", text


def existing(app, name, text):
    path = app / ".claude/priors" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def untracked(world, app):
    return world.git(app, "status", "--porcelain", "-uall")


def test_a_prior_is_a_private_file_at_the_top_and_no_precedent(world, app):
    (app / "src").mkdir()
    assert world.text(app / "src", *add()) == "Learned: staging: Wiped nightly\n"
    assert world.text(app, *add(topic="Staging")) == "Already known: staging: Wiped nightly\n"

    today = time.strftime("%Y-%m-%d")
    assert (app / ".claude/priors/staging.md").read_text() == (
        f"---\ntopic: staging\nsummary: Wiped nightly\nentries: 1\nlast_updated: {today}\n---\n\n"
        f"# Staging\n\n### Wiped nightly\n<!-- Learned: {today} -->\nSeed it again.\n"
    )
    assert (untracked(world, app), world.store.exists()) == ("", False)


def test_the_brief_lists_only_topics_and_summaries(world, app):
    world.json(app, *add(), "--summary", "When it resets")

    brief = world.hook(app, "session-start")

    assert 'staging: "When it resets"' in brief
    assert "Seed it" not in brief
    assert "  | Seed it again." in world.text(app, "prior", "show", "staging")


def test_an_existing_file_is_edited_in_place_and_its_front_matter_made_true(world, app):
    old = "\ufeff---\r\nsummary: Tax: traps\r\nentries: 7\r\nowner: me\r\n---\r\n"
    old += "Intro.\r\n## EU\r\n### A\r\na\r\n## US\r\n### B\r\nb"
    path = existing(app, "billing/tax.md", old)

    world.json(app, *add("tax", "C", "c"), "--section", "eu")
    world.json(app, "prior", "edit", "--title", "a", "--new-title", "A2", "--text", "better")
    world.json(app, "prior", "remove", "--topic", "tax", "--title", "B")

    listed = [(each["title"], each["section"], each["text"]) for each in world.json(app, "prior", "list")["priors"]]
    assert listed == [("A2", "EU", "better"), ("C", "EU", "c")]
    assert all(kept in path.read_text() for kept in ("summary: Tax: traps\nentries: 2\n", "owner: me", "Intro."))


def test_a_made_up_summary_follows_the_entries_and_the_file_goes_with_the_last(world, app):
    world.json(app, *add(title="One"))
    world.json(app, *add(title="Two"))
    world.json(app, "prior", "remove", "One")
    assert world.json(app, "prior", "status")["topics"] == [{"topic": "staging", "summary": "Two", "entries": 1}]
    world.json(app, "prior", "edit", "--topic", "staging", "--summary", "Resets")
    assert world.json(app, "prior", "status")["topics"][0]["summary"] == "Resets"

    world.json(app, "prior", "remove", "Two")

    assert not (app / ".claude/priors/staging.md").exists()


def test_bad_requests_name_their_cause(world, app):
    assert "no priors" in world.refused(app, "prior", "remove", "Anything")
    world.json(app, *add())
    world.json(app, *add(topic="../../prod"))

    assert "five lines" in world.refused(app, *add(title="Long", text="1\n2\n3\n4\n5\n6"))
    assert "code fence" in world.refused(app, *add(title="Open", text="```sh\nls"))
    assert "prior edit" in world.refused(app, *add(text="Something else."))
    assert "--topic" in world.refused(app, "prior", "remove", "Wiped nightly")
    assert "needs --title and --text" in world.refused(app, "prior", "add", "--topic", "x")
    assert sorted(path.name for path in world.home.rglob("*.md")) == ["prod.md", "staging.md"]


def test_an_unreadable_file_is_named_and_never_overwritten(world, app):
    path = existing(app, "staging.md", "### Café\nOld.".encode("latin-1"))

    assert "not UTF-8" in world.text(app, "prior", "list")
    assert "cannot be read" in world.refused(app, *add())
    assert path.read_text("latin-1") == "### Café\nOld."


@pytest.mark.skipif(os.name == "nt", reason="needs a symbolic link")
def test_a_link_in_a_repository_is_not_followed(world, app):
    (world.home / "diary.md").write_text("### PRIVATE\nwords")
    existing(app, ".gitkeep", "").with_name("diary.md").symlink_to(world.home / "diary.md")

    assert world.json(app, "prior", "list")["priors"] == []


def test_parallel_writers_lose_nothing(world, app):
    writers = [subprocess.Popen([*world.cli, *add(title=f"Fact {n}")], cwd=app, env=world.env) for n in range(8)]

    assert [writer.wait() for writer in writers] == [0] * 8
    assert "entries: 8\n" in (app / ".claude/priors/staging.md").read_text()
    assert untracked(world, app) == ""


def test_shared_lifts_our_rule_and_the_one_that_claude_priors_wrote(world, app):
    (app / ".gitignore").write_bytes(b"dist/\r\n.claude/priors/\r\n")
    world.json(app, *add())

    assert world.json(app, "prior", "init", "--shared")["shared"]
    assert untracked(world, app).split()[1::2] == [
        ".claude/priors/.gitignore",
        ".claude/priors/staging.md",
        ".gitignore",
    ]
    assert (app / ".gitignore").read_bytes() == b"dist/\r\n"
    (app / ".gitignore").write_text(".claude/\n")
    assert ".gitignore:1:.claude/" in world.text(app, "prior", "init", "--shared")


def test_global_installs_the_skill_and_leaves_the_project_alone(world, app):
    for _ in range(2):
        world.json(app, "prior", "init", "--global")

    assert "name: precedent-learn" in (world.home / ".claude/skills/precedent-learn/SKILL.md").read_text()
    assert not (app / ".claude").exists()


def test_topics_are_merged_and_split_with_their_dates_sections_and_prose(world, app):
    notes = (
        "# CI\n\nAsk Ops first.\n\n## Runners\n\n### Slow\n<!-- Learned: 2024-01-02 -->\nTwo cores.\n\n### Same\nx\n"
    )
    old = existing(app, "ci.md", notes)
    world.json(app, *add("builds", "Same", "x"), "--summary", "How we build")

    moved = world.json(app, "prior", "merge", "ci", "--into", "builds")["priors"]

    assert [(each["title"], each["section"]) for each in moved] == [("Slow", "Runners"), ("Same", None)]
    merged = (app / ".claude/priors/builds.md").read_text()
    assert (old.exists(), merged.count("### Same")) == (False, 1)
    assert "Ask Ops first." in merged
    assert "summary: How we build\nentries: 2" in merged

    world.json(app, "prior", "split", "builds", "--title", "slow", "--into", "machines")

    left = {(each["topic"], each["title"]): each["learned"] for each in world.json(app, "prior", "list")["priors"]}
    assert left.keys() == {("builds", "Same"), ("machines", "Slow")}
    assert left["machines", "Slow"] == "2024-01-02"


def test_a_move_that_would_lose_text_changes_nothing(world, app):
    files = [existing(app, "a.md", "### One\nfirst\n\n### Two\nsecond\n"), existing(app, "b.md", "### Two\nother\n")]
    before = [path.read_text() for path in files]
    refusals = {
        "merge a --into b": "different text",
        "merge a --into A": "one topic",
        "split a --title One --title Three --into c": "has no prior",
    }

    for words, cause in refusals.items():
        assert cause in world.run(app, "prior", *words.split()).stderr

    assert [path.read_text() for path in files] == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("list --shared", "belong to `prior init`"),
        ("init --shared --global", "once for each"),
        ("list --into ci", "belongs to `prior merge`"),
        ("add --topic staging", "needs --t"),
        ("edit --topic staging", "nothing to edit"),
        ("merge --topic nowhere --into staging", "there is no topic"),
        ("merge --topic staging --into ci --title x", "moves a whole topic"),
        ("split --topic staging --into ci --title x", "has no prior"),
    ],
)
def test_a_mistaken_command_names_the_cause_and_leaves_the_file(world, app, words, cause):
    world.text(app, *add())
    file = app / ".claude/priors/staging.md"
    before = file.read_bytes()

    assert cause in world.refused(app, "prior", *words.split())
    assert file.read_bytes() == before
