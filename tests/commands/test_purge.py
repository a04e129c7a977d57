"""`purge` erases every copy that precedent made, or names it."""

from tests.machines import holders

SECRET = "the key is hunter2"


def purged(world, app, decision):
    return "\n".join(world.json(app, "purge", decision["id"], "--yes")["still_held"])


def test_a_half_copied_journal_that_comes_later_is_erased_by_the_next_write(world):
    app = world.project("app")
    wrong = world.record(app, "vault", "kms", why=f"{SECRET}, as agreed")
    whole = world.journal()
    assert purged(world, app, wrong) == ""

    (world.store / "journal/a (conflicted copy).jsonl").write_bytes(whole[: whole.index(b"as agreed")])
    world.record(app, "ci", "buildkite")

    assert holders(world, SECRET) == []
    assert world.json(app, "check", "--chose", "kms")["unread_lines"] == 0


def test_a_record_that_it_was_merged_into_and_a_stray_backup_are_named(world):
    app = world.project("app")
    wrong = world.record(app, "vault", "kms", why=SECRET)
    kept = world.json(app, "record", "--title", "KMS", "--topic", "vault", "--chose", "kms", "--rationale", "audited")
    world.json(app, "consolidate", "--merge", wrong["id"], "--into", kept["id"])
    world.json(app, "amend", "--id", kept["id"], "--rationale", "audited")  # the journal still has the merged reason
    backup = world.store / "journal/mine.jsonl.bak"
    backup.write_bytes(world.journal())

    notes = purged(world, app, wrong)

    assert f"purge {kept['id']} --yes" in notes
    assert backup.name in notes
    purged(world, app, kept)
    assert holders(world, SECRET) == [str(backup)]


def test_the_journal_that_init_left_behind_is_erased_too(world):
    app = world.project("app")
    wrong = world.record(app, "vault", "kms", why=SECRET)
    world.record(app, "ci", "buildkite")
    old = world.store
    world.json(app, "init", world.root / "new")
    world.env["PRECEDENT_HOME"] = str(world.root / "new")

    assert purged(world, app, wrong) == ""

    assert holders(world, SECRET) == []
    assert [each["chose"] for each in world.json(app, "list", "--home", old)["decisions"]] == [["buildkite"]]


def test_a_successors_file_loses_its_link(world):
    app = world.project("app")
    world.json(app, "init", "--shared")
    wrong = world.json(app, "record", "--title", "Use hunter2", "--topic", "vault", "--chose", "kms")
    world.record(app, "vault", "sops", "--supersedes", wrong["id"])
    world.hook(app, "session-start")
    assert holders(world, "use-hunter2")

    purged(world, app, wrong)

    assert holders(world, "hunter2") == []
