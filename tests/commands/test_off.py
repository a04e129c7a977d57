def test_off_silences_one_projects_hooks_until_on(world, bot):
    assert "now off in gym-bot" in world.text(bot, "off")
    assert not world.json(bot, "off")["changed"]

    assert world.hook(bot, "session-start") == ""
    assert world.hook(bot, "pre-tool", tool_name="Bash", tool_input={"command": "pip install aiosqlite"}) == ""
    assert world.verdict(bot, "persistence", "sqlite") == "conflict"
    assert "postgres" in world.hook(world.home / "bot-alpha", "session-start", session="other")
    assert "now on" in world.text(bot, "on")
    assert "postgres" in world.hook(bot, "session-start", session="later")


def test_a_module_follows_its_repository_until_it_is_switched_itself(world):
    repository = world.project("shop")
    module = repository / "api"
    module.mkdir()
    world.json(repository, "tag", "--project", module, "--add", "api")
    world.json(repository, "off")
    assert world.hook(module, "session-start") == ""

    world.json(module, "on")

    assert "shop/api" in world.hook(module, "session-start", session="later")
    assert world.hook(repository, "session-start", session="later") == ""
