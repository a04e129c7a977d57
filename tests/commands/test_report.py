import pytest


def test_it_counts_what_happened_in_this_project(world, bot):
    injected = [len(world.hook(bot, "session-start", session=name)) for name in "ab"]
    world.verdict(bot, "persistence", "sqlite")
    world.record(bot, "ingest", "webhook")

    report = world.json(bot, "report", "--since", "2 weeks ago")

    assert (report["sessions"], report["lookups"]["by"]) == (2, {"check": 1})
    assert report["writes"]["by"] == {"tag": 1, "record": 1}
    assert (report["injected"]["total"], report["injected"]["per_session"]) == (sum(injected), injected[0])
    assert "nothing recorded 1" in world.text(bot, "report")
    assert world.json(bot, "report", "--everywhere")["writes"]["by"]["record"] == 3
    assert world.json(bot, "report", "--since", "2999-01-01")["sessions"] == 0


@pytest.mark.parametrize(
    ("then", "outcome"),
    [(["postgres"], "followed"), (["sqlite"], "went_ahead"), (["sqlite", "--despite", "one writer"], "exception")],
)
def test_it_says_what_followed_a_warning(world, bot, then, outcome):
    world.verdict(bot, "persistence", "sqlite")
    world.record(bot, "persistence", *then)

    assert world.json(bot, "report")["warnings"]["then"][outcome] == 1


def test_a_warning_can_end_in_a_supersession(world):
    app = world.project("app")
    old = world.record(app, "queue", "redis", "--rejected", "kafka")
    world.verdict(app, "queue", "kafka")
    world.record(app, "queue", "kafka", "--supersedes", old["id"])

    assert world.json(app, "report")["warnings"]["then"]["superseded"] == 1


def test_it_counts_observed_entries_and_promotions(world):
    app = world.project("app")
    (app / "requirements.txt").write_text("flask\nredis\nrich\n")
    world.json(app, "observe")
    world.record(app, "editor", "vim", "--status", "observed")
    observed = world.json(app, "list", "--status", "observed")["decisions"]
    flask = next(each for each in observed if each["chose"] == ["flask"])
    world.json(app, "promote", flask["id"], "--rationale", "it is small", "--topic", "web framework")

    report = world.json(app, "report")

    assert report["observed"]["by"] == {flask["observed_via"]: 2, "manual": 1}
    assert report["promotion"] == {"promoted": 1, "of": 4, "ratio": 0.25}
    assert report["reconciliations"] == {"total": 1, "added": 3, "removed": 0}


def test_since_takes_clear_times_and_refuses_the_rest(world):
    app = world.project("app")
    for written in ("2026-03-04", "4 March 2026", "2026/03/04"):
        assert world.json(app, "report", "--since", written)["since"].startswith("2026-03-04T00:00")
    for written in ("Yesterday", "3d", "a month ago", "last week"):
        assert world.json(app, "report", "--since", written)["since"]
    for written in ("03/04/2026", "3 m", "whenever", "9999 years ago"):
        assert "not one clear time" in world.refused(app, "report", "--since", written)
    assert not world.store.exists()


def test_it_ranks_decisions_read_and_topics_asked_and_logs_no_topic(world):
    app = world.project("app")
    often = world.record(app, "night shift", "rota")
    seldom = world.record(app, "queue", "rq")
    for decision in (seldom, often, often):
        world.json(app, "show", decision["id"])
    for topic in ("db", "Night-Shift", "night shift"):
        world.verdict(app, topic, "pager")

    report = world.json(app, "report")

    assert [(each["id"], each["reads"]) for each in report["most_read"]] == [(often["id"], 2), (seldom["id"], 1)]
    assert report["most_asked"] == [
        {"topic": "night shift", "asked": 2, "on_record": True},
        {"topic": "database", "asked": 1, "on_record": False},
    ]
    assert "database (no record to show here)" in world.text(app, "report")
    (log,) = world.root.rglob("usage.log")
    assert "shift" not in log.read_text().lower()

    world.json(app, "purge", often["id"], "--yes")
    assert "shift" not in world.text(app, "report")


def test_it_names_what_a_reminder_brought_up_and_claims_only_what_was_recorded(world):
    app = world.project("app")
    rule = world.json(app, "record", "--title", "Whole cents", "--statement", "Keep cents.", "--cue", "monthly price")
    world.hook(app, "user-prompt-submit", prompt="Add a monthly price")
    world.record(app, "payments", "stripe")

    (before,) = world.json(app, "report")["brought_up"]
    world.json(app, "record", "--title", "Decimals", "--statement", "Keep decimals.", "--supersedes", rule["id"])

    assert (before["id"], before["via"], before["then"]["nothing_recorded"]) == (rule["id"], {"prompt": 1}, 1)
    assert f'"Whole cents"  [{rule["id"]}]  then: superseded 1' in world.text(app, "report")
    world.json(app, "purge", rule["id"], "--yes")
    assert world.json(app, "report")["brought_up"] == []


def test_it_lists_the_decisions_that_give_the_hooks_nothing_to_watch(world):
    app = world.project("app")
    world.record(app, "persistence", "postgres")
    world.record(app, "jobs", "ours", "--rejected", "acme-tasks")
    rule = world.json(app, "record", "--title", "Whole cents", "--statement", "Keep money in whole cents.")

    assert world.json(app, "report")["unwatched"] == [{"id": rule["id"], "title": "Whole cents"}]
    assert "precedent analyze" in world.text(app, "report")
    world.json(app, "amend", "--id", rule["id"], "--sign", "float(")
    assert world.json(app, "report")["unwatched"] == []
