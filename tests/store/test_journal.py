"""A journal that cannot be read whole never passes for an all-clear."""


def test_a_half_copied_line_or_an_icloud_placeholder_is_owned_up_to(world):
    app = world.project("app")
    world.record(app, "queue", "rq")
    (app / "requirements.txt").write_text("celery\n")
    assert world.run(app, "audit", "--strict").returncode == 0

    for name, content in (("other.jsonl", world.journal()[:90]), (".other.jsonl.icloud", b"bplist00")):
        file = world.store / "journal" / name
        file.write_bytes(content)
        assert "could not be read" in world.text(app, "check", "--chose", "celery")
        assert (world.run(app, "audit").returncode, world.run(app, "audit", "--strict").returncode) == (0, 1)
        file.unlink()

    assert "could not be read" not in world.text(app, "check", "--chose", "celery")
