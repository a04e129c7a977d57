"""Ways of writing that real records show: other languages, prose decisions, and reasons in unexpected places."""

import re

import pytest

from precedent_cli.adr.formats import languages, note
from precedent_cli.adr.formats.recognition import NotARecord
from precedent_cli.adr.formats.record import read

BODY = "\n\n## Context\n\nLoad grew.\n\n## Decision\n\nWe will queue jobs.\n"


def draft(text):
    return read("0007-queue.md", text).record.draft


def fates(decision, more, title="Jobs"):
    found = draft(f"# {title}\n\n## Context\n\nLoad grew.\n\n## Decision\n\n{decision}\n\n{more}\n")
    return found["chose"], found["rejected"]


def test_the_table_of_languages_holds_only_plain_phrases():
    for language in languages.LANGUAGES.values():
        for phrase in ", ".join(language.values()).split(", "):
            assert re.fullmatch(r"\w+( \w+)*", phrase) and phrase == phrase.lower()
        assert "months" not in language or len(language["months"].split(", ")) == 12


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("# Q\n\n## État\n\nRemplacé par ADR-0002", "superseded"),
        ("# Q\n\n## Etat\n\nRejete", "rejected"),
        ("# Q\n\n**Stato:** Deprecata", "deprecated"),
        ("# Q\n\n## 상태\n\n제안됨", "proposed"),
        ("# Q\n\n## Where it stands\n\nWithdrawn", "deprecated"),
        ("# Q\n\nPhase: superseded by ADR-2", "superseded"),
        ("---\nstage: discontinued\n---\n# Q", "deprecated"),
        ("---\nadr_state: rejected\n---\n# Q", "rejected"),
        ("---\ndraft: true\n---\n# Q", "proposed"),
        ("---\ntype: rfc\ntags: [draft]\n---\n# Q", "accepted"),
        ("---\nstatus: superseded-in-part by 0002\n---\n# Q", "accepted"),
        ("---\nstatus: partially_superseded\n---\n# Q", "accepted"),
        ("# Q\n\nEstado: parcialmente reemplazado por ADR-2", "accepted"),
        ("---\ntitle: Feeds: poll\nstatus: deprecated\ntags:\n  - feeds\n---\n# Q", "deprecated"),
        ("#\u00a0Q\n\n##\u00a0Status\n\nRejected", "rejected"),
        ("# Q\n\n| Status | Date |\n|-|-|\n| Proposed | 2024-03-02 |\n| Accepted | 2024-04-01 |", "accepted"),
    ],
)
def test_a_status_under_any_name(head, status):
    assert draft(head + BODY)["status"] == status


def test_a_status_that_cannot_be_read_is_reported():
    assert '"Tila: Korvattu"' in read("0007-q.md", "# Q\n\n## Tila\n\nKorvattu" + BODY).warnings[0]


@pytest.mark.parametrize(
    "head",
    [
        "---\ntimestamp: 2024-03-02T10:00:00Z\n---\n# Q",
        "# Q\n\n## Status\n\n| Date | Status |\n|-|-|\n| 2024-04-01 | Accepted |\n| 2024-03-02 | Proposed |",
        "# Q\n\n## Status\n\n| Stage | When | Who |\n|-|-|-|\n| Accepted | 2024-03-02 | Kim |",
        "# Q\n\nFecha: 2 de marzo de 2024",
        "# Q\n\n_2 mars 2024_",
    ],
)
def test_a_date_under_any_name(head):
    assert draft(head + BODY)["created"] == "2024-03-02"


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("AgDR-0007 — Poll", "Poll"),
        ("Design-007: Poll", "Poll"),
        ("ISO-8601 dates", "ISO-8601 dates"),
        ("SHA-256: for checksums", "SHA-256: for checksums"),
    ],
)
def test_a_title_drops_its_files_number_and_no_name(heading, title):
    assert draft(f"# {heading}{BODY}")["title"] == title


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("0001-q.rst", ".. include:: ../../adr/0001-q.rst\n"),
        ("0001-q.md", "# Queue\n\n```{include} ../adr/0001-q.md\n```\n"),
        ("0001-q.md", '--8<-- "adr/0001-q.md"\n'),
        ("0001-q.md", '{% include-markdown "../adr/0001-q.md" %}\n'),
        ("0001-q.adoc", "include::../adr/0001-q.adoc[]\n"),
    ],
)
def test_a_stub_is_no_record(name, text):
    with pytest.raises(NotARecord, match="only includes"):
        read(name, text)


@pytest.mark.parametrize(
    ("options", "decision", "said"),
    [
        ("Opciones consideradas", "Decisión", "**Opción 2.**"),
        ("Betrachtete Optionen", "Entscheidung", "Wir wählen Variante 2, weil sie klein ist."),
        ("Options envisagées", "Décision", "Nous retenons l'option 2."),
        ("Opzioni considerate", "Decisione", "Opzione scelta: 2"),
        ("Рассмотренные варианты", "Решение", "Выбран вариант 2."),
        ("選択肢", "決定事項", "RQを採用する。"),
        ("Possible solutions", "Decision", "Solution number 2 - RQ"),
    ],
)
def test_a_choice_in_any_language(options, decision, said):
    found = draft(f"# Q\n\n## {options}\n\n1. Celery\n2. RQ\n\n## {decision}\n\n{said}\n")

    assert (found["chose"], found["rejected"]) == (["RQ"], ["Celery"])


@pytest.mark.parametrize(
    "more",
    [
        "## Considered Options\n\n### CHOSEN OPTION: RQ\n\nSmall.\n\n### Celery\n\nBig.",
        "## Options\n\n### Option 1: Celery\n\n### CHOSEN OPTION: Option 2: RQ\n",
        "## CHOSEN OPTION: RQ\n\nSmall.\n\n## Other option: Celery\n\nBig.",
        "## Options\n\n- Celery\n- RQ\n\n## CHOSEN OPTION: RQ\n\nSmall.",
        "## Options\n\n- **Celery**: big\n- **Use RQ** (chosen)",
        "## Options\n\n### Axis 1 — Queue\n\n- Celery\n- RQ (chosen)\n\n### Axis 2 — Sessions\n\nCookies or a table.",
    ],
)
def test_a_choice_marked_among_the_options(more):
    assert fates("Jobs are queued.", more) == (["RQ"], ["Celery"])


@pytest.mark.parametrize(
    ("decision", "items", "rejected"),
    [
        ("Jobs run from a table.", "- **Celery** — known. Rejected: a broker.\n- Huey: too small", ["Celery", "Huey"]),
        ("Jobs run from a table.", "- Celery\n- Huey", ["Celery", "Huey"]),
        ("Jobs run on Huey.", "- Celery\n- Huey", ["Celery"]),
        ("We take the second option of these.", "- Celery\n- Huey", []),
        ("Jobs run from a table.", "- We looked at a few queues", []),
    ],
)
def test_alternatives_are_rejected_unless_they_may_be_the_choice(decision, items, rejected):
    assert fates(decision, f"## Alternatives considered\n\n{items}") == ([], rejected)


def test_a_list_of_alternatives_before_the_decision_may_hold_it_in_other_words():
    items = "- Start it by hand\n- Move the set-up into the image\n- Kubernetes\n- A sidecar: too slow"

    found = draft(f"# Q\n\n## Alternatives\n\n{items}\n\n## Decision\n\nThe entrypoint boots it.")

    assert found["rejected"] == ["Kubernetes", "A sidecar"]


def test_a_name_is_not_cut_down_to_the_choice():
    more = "## Considered Options\n\n* Postgres - on our own servers\n* Postgres on a managed service\n* MySQL - known"

    assert fates('Chosen option: "Postgres on a managed service"', more)[1] == [
        "Postgres - on our own servers",
        "MySQL",
    ]


@pytest.mark.parametrize(
    "decision",
    [
        "We are planning on Huey, which is small.\n\nIf it fails we will use Celery. Later we will compare Celery.",
        "Use Hueys for mail and Celery for reports.",
    ],
)
def test_an_option_that_may_be_in_use_is_never_rejected(decision):
    assert fates(decision, "## Considered Options\n\n* Celery\n* Huey")[1] == []


@pytest.mark.parametrize(
    "decision",
    [
        "In the context of jobs, facing loss, we decided for RabbitMQ and neglected Redis and SQS, to achieve safety.",
        "- In the context of jobs,\n- we decided for **RabbitMQ**\n- and against Redis, SQS\n- to achieve safety.",
        "In the context of jobs, we decided to use RabbitMQ instead of Redis or SQS for mail, to achieve safety.",
    ],
)
def test_a_y_statement(decision):
    assert fates(decision, "") == (["RabbitMQ"], ["Redis", "SQS"])
    assert draft(f"# Q\n\n## Decision\n\n{decision}")["rationale"] == "to achieve safety"


@pytest.mark.parametrize(
    ("more", "rationale"),
    [
        ("\n## Consequences\n\n### Negative\n\n- A server\n\n### Positive\n\n- No loss", "No loss"),
        ("\n### Consequences\n\n* Bad, because it costs\n* Good, because nothing is lost", "nothing is lost"),
        ("\n## Options\n\n### Celery\n\n#### Rationale\n\nIt is the best known.", "Context: Load grew."),
        ("\n## Consequences\n\nWe must run a server.", "Context: Load grew."),
    ],
)
def test_the_reason_is_the_best_that_the_record_gives(more, rationale):
    assert draft("# Q" + BODY + more)["rationale"] == rationale


@pytest.mark.parametrize(
    ("decision", "statement"),
    [
        ("![Queue](queue.png)\n\n### Broker\n\nJobs go through a broker.", "Jobs go through a broker."),
        (
            "Queues\n\nWe will queue jobs.\n\n1. Each must call `ack`\n\n### Risks\n\nLoss.",
            "We will queue jobs. Each must call ack",
        ),
        ("Queues are these:\n\n| Name | Size |\n|-|-|\n| mail | 5 |", "Queues are these: mail - 5"),
        ("We queue jobs.\n\n**Why:** Nothing is lost.", "We queue jobs. Why: Nothing is lost."),
        ("We allow:\n\n- Java\n- Ruby\n- Python", "We allow: Java; Ruby; Python"),
        ("### Never\n\n- Use Redis", "Never: Use Redis"),
    ],
)
def test_the_statement_says_what_was_decided(decision, statement):
    assert draft(f"# Q\n\n## Decision\n\n{decision}")["statement"] == statement


def test_an_amendment_that_an_earlier_reader_noted_still_holds():
    noted = '{"exact": {"rationale": ["0badc0de", "Mine"], "chose": ["0badc0de", ["rq"]]}}'

    found = draft(f"# Q{BODY}\n<!-- precedent: {noted} -->\n")

    assert (found["rationale"], found["chose"]) == ("Mine", ["rq"])


def test_an_edit_by_hand_ends_an_amendment():
    text = f"# Q{BODY}"
    noted = note.attach(text, {"exact": note.corrections(draft(text), draft(text) | {"statement": "Mine"})}, ".md")

    assert [draft(each)["statement"] for each in (noted, noted.replace("queue", "run"))] == [
        "Mine",
        "We will run jobs.",
    ]


@pytest.mark.parametrize("heading", ["Options", "Alternatives considered", "Rejected alternatives"])
@pytest.mark.parametrize("row", ["Store: SQL Server (CHOSEN) | slow", "**Store: SQL Server** | ✅ Chosen: it is there"])
def test_a_row_that_is_marked_as_chosen_is(heading, row):
    table = f"## {heading}\n\n| Option | Why not |\n|-|-|\n| Store: Redis | one more server |\n| {row} |"

    assert fates("It is kept in tables.", table) == (["Store: SQL Server"], ["Store: Redis"])


def test_a_reason_against_is_no_praise_and_is_not_cut_at_an_abbreviation():
    long = "It needs servers, e.g. " + "a broker and " * 30
    items = f"- Celery: mature and loved.\n- Huey: neat, but too small.\n- Dramatiq. Rejected: {long}"

    reasons = {each["name"]: each["reason"] for each in draft(f"# Q{BODY}\n## Alternatives\n\n{items}")["alternatives"]}

    assert reasons.pop("Dramatiq").startswith("It needs servers, e.g. a broker")
    assert reasons == {"Huey": "too small."}


def test_a_file_that_an_earlier_release_wrote_keeps_each_noted_value_that_it_still_shows():
    text = "# Q\n\n## Considered Options\n\n* RQ - small\n\n## Decision Outcome\n\nOne. Two.\n\n"
    text += 'Chosen option: "RQ - small".\n'
    exact = {"statement": ["0badc0de", "One.\n\nTwo."], "chose": ["0badc0de", ["RQ - small"]]}
    noted = note.attach(text, {"uid": "abc", "exact": exact}, ".md")

    assert (draft(noted)["statement"], draft(noted)["chose"]) == ("One.\n\nTwo.", ["RQ - small"])
    assert draft(noted.replace("One. Two.", "Three."))["statement"] == "Three."


def test_a_file_that_precedent_wrote_keeps_names_that_look_like_labels():
    text = (
        "# Design-007: Queue\n\n## Considered Options\n\n* Variante 2\n* RQ\n* gut\n\n## Decision Outcome\n\n"
        'Chosen options: "Variante 2" and "RQ".\n'
    )

    found = draft(note.attach(text, {"uid": "abc"}, ".md"))

    assert (found["title"], found["chose"], found["rejected"]) == ("Design-007: Queue", ["Variante 2", "RQ"], ["gut"])


@pytest.mark.parametrize(
    "decision",
    [
        "Chosen tool: Beta, because it is small.",
        "We're selecting **Option 2 - Beta** here.",
        "The board has selected Beta for the jobs.",
    ],
)
def test_a_listed_option_is_chosen_in_many_words(decision):
    assert fates(decision, "## Considered options\n\n- [Alpha]\n- [Beta]") == (["Beta"], ["Alpha"])


def test_a_name_ends_with_its_short_line():
    options = "## Options\n\n**Option 1:** Alpha\nIt runs on one box.\n\n**Option 2:** Beta\n<details>It is big."

    assert fates("We chose option 1.", options) == (["Alpha"], ["Beta"])


def test_an_unfilled_number_and_an_augmented_status_are_understood():
    found = draft("# n. Job queue\n\nStatus: augmented by ADR-0009" + BODY)

    assert (found["title"], found["status"]) == ("Job queue", "accepted")


@pytest.mark.parametrize("declared", ["Nightly runs via Simple Job Runner", "*Simple Job Runner*\nIt is small."])
def test_a_choice_in_other_words_is_not_its_own_loser(declared):
    found = fates(f"Chosen option: {declared}", "## Considered options\n\n- Simple Job Runner\n- Alpha")

    assert found == (["Simple Job Runner"], ["Alpha"])


def test_an_alternative_that_the_title_speaks_for_is_not_rejected():
    _, rejected = fates("Chosen option: the new one", "## Alternatives\n\n- Beta\n- Alpha", title="Jobs on Beta")

    assert rejected == ["Alpha"]
