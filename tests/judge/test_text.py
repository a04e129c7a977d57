"""Records count by what their text says."""

import pytest

LUNR = "# Use Lunr for search\n\n## Context\n\nThe team also runs Grafana. Billing is done by hand.\n\n"
LUNR += "## Decision\n\nWe will use Lunr instead of Algolia.\n"


def write_adr(app, name, text):
    (app / "docs/adr").mkdir(parents=True, exist_ok=True)
    (app / "docs/adr" / name).write_text(text)


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    write_adr(app, "0001-search.md", LUNR)
    world.json(app, "import", ".")
    return app


def test_an_imported_record_counts_and_quotes_its_sentence(world, app):
    answer = world.json(world.project("kin", "web"), "check", "--topic", "search engine", "--chose", "algolia")
    shown = world.json(app, "show", "ADR-0001")

    assert (answer["verdict"], answer["findings"][0]["inferred"]) == ("conflict", True)
    assert 'read from its text: "We will use Lunr instead of Algolia."' in world.text(
        app, "check", "--chose", "algolia"
    )
    assert (shown["chose"], shown["inferred"]["chose"], shown["inferred"]["rejected"]) == ([], ["Lunr"], ["Algolia"])
    assert b"inferred" not in world.journal()
    assert world.verdict(app, "search", "meilisearch") == "divergence"
    assert [world.verdict(app, topic, "algolia") for topic in ("the help pages", "cache")] == ["conflict", "related"]


def test_amend_overrules_the_reading(world, app):
    world.json(app, "amend", "--id", "ADR-0001", "--topic", "docs site")
    assert world.verdict(app, "docs site", "algolia") == "conflict"

    amended = world.json(app, "amend", "--id", "ADR-0001", "--chose", "algolia")
    assert amended["inferred"] == {"topics": [], "chose": [], "rejected": []}
    assert world.verdict(app, "docs site", "algolia") == "consistent"


def test_an_option_counts_anywhere_in_near_text_and_a_topic_only_where_it_is_decided(world, app):
    answer = world.json(app, "check", "--topic", "dashboards", "--chose", "grafana")

    assert (answer["verdict"], "The team also runs Grafana." in answer["findings"][0]["sentence"]) == ("related", True)
    assert world.verdict(app, "billing", "acme-pay") == "clear"
    assert world.verdict(world.project("far", "game"), "dashboards", "grafana") == "clear"


def test_a_principle_is_no_all_clear(world):
    world.json(world.home, "principle", "--id", "stores", "--statement", "Never add MongoDB to a new service")

    app = world.project("app")

    said = world.text(app, "check", "--topic", "event log", "--chose", "mongo")

    assert said.startswith("RELATED") and "Never add MongoDB" in said
    assert world.verdict(app, "database", "mysql") == "related"


def test_shared_files_count_with_no_import(world):
    app = world.project("app")
    write_adr(app, "0001-search.md", LUNR)
    world.json(app, "init", "--shared")

    assert [world.verdict(app, None, option) for option in ("algolia", "grafana")] == ["conflict", "related"]


def test_long_options_meet_short_names_and_a_part_of_the_choice_is_not_rejected(world):
    app = world.project("app")
    options = (
        "* Use PostgreSQL on our own servers\n* Use PostgreSQL on our own servers with a replica\n* Use MySQL on RDS\n"
    )
    outcome = 'Chosen option: "Use PostgreSQL on our own servers with a replica", because it is cheap.\n'
    write_adr(app, "0001-db.md", f"# Database\n\n## Considered Options\n\n{options}\n## Decision Outcome\n\n{outcome}")
    world.json(app, "import", ".")

    assert [world.verdict(app, "db", option) for option in ("postgres", "mysql")] == ["consistent", "conflict"]
    assert world.verdict(app, None, "Use PostgreSQL on our own servers") == "related"


def test_a_common_word_is_found_in_a_large_store(world):
    app = world.project("app", "web")
    for number in range(700):
        write_adr(
            app,
            f"{number + 1:04}-note.md",
            f"# Note {number}\n\n## Status\n\nAccepted\n\n## Context\n\nIt has a flange.\n\n## Decision\n\nYes.\n",
        )
    world.json(app, "import", ".")

    assert world.verdict(world.project("kin", "web"), "fittings", "flange") == "related"


def test_a_choice_that_only_restates_its_topic_rules_out_no_option(world):
    app = world.project("app")
    options = "## Considered options\n\n- Branches\n- A hosted feature flag service\n\n"
    outcome = '## Decision outcome\n\nChosen option: "A hosted feature flag service", because it is quick.\n'
    write_adr(app, "0001-flags.md", "# Feature flags\n\n" + options + outcome)
    world.json(app, "import", ".")

    assert world.verdict(app, "feature toggles", "unleash") == "related"


def test_the_record_that_chose_an_option_comes_before_those_that_use_it(world):
    app = world.project("app")
    for number, title in enumerate(["Use Pulumi", "Split the Pulumi stacks"], 1):
        text = f"# {title}\n\nDate: 202{number}-01-05\n\n## Context\n\nIt grew.\n\n## Decision\n\nWe will use Pulumi.\n"
        write_adr(app, f"000{number}-infra.md", text)
    world.json(app, "import", ".")

    findings = world.json(app, "check", "--topic", "iac", "--chose", "pulumi")["findings"]

    assert [finding["id"] for finding in findings] == ["ADR-0001", "ADR-0002"]


@pytest.mark.parametrize(("written", "asked"), [("C++", "c++"), ("F#", "f#"), ("Zéphyrine", "zephyrine")])
def test_a_name_with_signs_or_accents_is_found_in_text(world, app, written, asked):
    write_adr(app, "0002-kiosk.md", LUNR.replace("Grafana", written).replace("Lunr", "Orama"))

    answer = world.json(app, "check", "--chose", asked)

    assert answer["verdict"] == "related"
    assert answer["findings"][0]["sentence"].endswith(f"The team also runs {written}.")


def test_a_long_sentence_is_quoted_around_the_name(world, app):
    padding = "one more small thing and " * 40
    write_adr(app, "0002-kiosk.md", LUNR.replace("Grafana", f"{padding}Zorblat and {padding}so on"))

    sentence = world.json(app, "check", "--chose", "zorblat")["findings"][0]["sentence"]

    assert (sentence[0], sentence[-1], "Zorblat" in sentence, len(sentence) < 500) == ("…", "…", True, True)


def test_a_name_that_many_far_records_hold_is_still_found_in_a_near_one(world, app):
    far = world.project("far", "game")
    for number in range(1, 1501):
        write_adr(far, f"{number:04}-level.md", f"# Level {number}\n\n## Decision\n\nIts score shows in Grafana.\n")
    world.json(far, "import", ".")

    answer = world.json(world.project("kin", "web"), "check", "--chose", "grafana")

    assert [found["sentence"] for found in answer["findings"]] == ["Context: The team also runs Grafana."]
