from precedent_cli.adr.formats.record import read
from precedent_cli.adr.shared import madr
from precedent_cli.core import fold, model, operations, present
from precedent_cli.core.aliases import Vocabulary


def test_the_model_names_exactly_the_stored_fields():
    of_a_decision = operations.ENTRY_FIELDS.keys() - {"instead", "derived_from"}

    assert model.Draft.__annotations__.keys() == of_a_decision - {"project", "made_in"}
    assert model.Decision.__annotations__.keys() >= of_a_decision - {"made_in"}


def test_every_field_reaches_the_json_and_survives_an_adr_file():
    draft = {name: f"some {name}" for name in operations.TEXT_FIELDS}
    draft |= {name: [f"one {name}", f" two, {name}("] for name in operations.DECISION_LIST_FIELDS}
    draft |= {"status": "accepted", "created": "2024-01-02", "review_by": "2027-03-04", "source": "adr.md"}
    entry = {"uid": "abc"}
    fold.apply(entry, operations.stamped([operations.record("abc", "host/me/app", draft)], 0)[0])
    decision = fold.derive(entry, Vocabulary(None), [])

    assert present.decision_json(decision).items() >= draft.items()
    text = madr.render("abc", decision, [], [])
    assert "review-by: '2027-03-04'\n" in text
    assert (read("adr.md", text).record.draft | {"source": "adr.md"}).items() >= draft.items()


def test_a_team_can_write_a_ban_and_a_reminder_by_hand():
    front = "status: accepted\nforbid: ['datetime.now(', pytz]\nReview-By: 4 March 2027"
    text = f"---\n{front}\n---\n# UTC\n\n## Decision\n\nUTC.\n"

    draft = read("0001-utc.md", text).record.draft

    assert (draft["forbid"], draft["review_by"]) == (["datetime.now(", "pytz"], "2027-03-04")
    assert not draft.get("created")
