def test_bare_tag_shows_what_is_needed_to_choose(world, bot):
    app = world.project("app")
    (app / "src").mkdir()
    (app / "go.mod").write_text("")

    shown = world.json(app, "tag")

    assert (shown["tags"], shown["vocabulary"], shown["contents"]) == ([], {"bot": 3, "python": 3}, ["go.mod", "src/"])


def test_tags_match_across_spellings_and_print_as_first_written(world):
    world.project("first", "Node.js,web")
    app = world.project("app", "nodejs,WEB,cli")

    assert world.json(app, "tag", "--remove", "Web")["tags"] == ["cli", "Node.js"]


def test_merging_tags_makes_their_projects_comparable(world, bot):
    app = world.project("app", "chatbot")

    assert world.json(app, "tag", "--merge", "chatbot", "--into", "bot")["tags"] == ["bot"]
    assert world.verdict(app, "persistence", "sqlite") == "conflict"
    assert "no project has the tag" in world.refused(app, "tag", "--merge", "robot", "--into", "bot")
