def test_it_puts_the_likeliest_decisions_first_and_stores_nothing(world, bot):
    (bot / "requirements.txt").write_text("attrs\naiosqlite\nflask\nrq\n")
    world.record(bot, "queue", "rq")
    before = world.journal()

    result = world.json(bot, "first-run-audit")

    assert [each["name"] for each in result["unexplained"]] == ["aiosqlite", "flask", "attrs"]
    assert "aiosqlite (sqlite) was rejected for persistence" in world.text(bot, "first-run-audit")
    assert world.journal() == before
