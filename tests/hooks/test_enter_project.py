from tests.hooks.calls import shell


def test_another_project_is_briefed_once(world, bot):
    world.hook(bot, "session-start")
    (bot / "src").mkdir()

    assert shell(world, bot / "src", "cd src") == ""
    assert "project: bot-alpha" in shell(world, world.home / "bot-alpha", "ls")
    assert shell(world, bot, "cd ../gym-bot") + shell(world, world.home / "bot-alpha", "cd ../bot-alpha") == ""


def test_a_cd_that_the_host_undid_still_counts(world, bot):
    world.hook(bot, "session-start")

    assert shell(world, bot, "echo cd ../bot-beta") == ""
    assert "project: bot-beta" in shell(world, bot, "cd ../bot-beta && git status")


def test_the_first_folder_and_an_unknown_one_bring_nothing(world, bot):
    assert shell(world, bot, "ls") == ""
    assert shell(world, world.project("stranger"), "ls") == ""
