"""The map, as a person uses it in a real browser."""

import shutil

import pytest

from tests.map import sample
from tests.world import World

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
expect = playwright.expect


def drawn(world):
    world.json(world.home, "map", "--out", world.root / "map.html")
    return world.root / "map.html"


@pytest.fixture(scope="module")
def sample_map(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("sample"))
    sample.seed(world)
    return drawn(world)


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a map. The test fails if the page logs anything, throws, or asks for any other file."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, offline=True)
    page, complaints = context.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: "/map.html" in request.url or complaints.append(request.url))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert complaints == []


@pytest.fixture
def page(visit, sample_map):
    return visit(sample_map)


def row(page, topic):
    """Each project's option on a topic, with its mark."""
    projects = page.locator("#matrix thead .name").all_inner_texts()
    cells = page.locator(f"#matrix tr:has(th[title='{topic}']) td").all()
    return {
        project: (cell.locator(".clip").inner_text(), cell.get_by_role("img").get_attribute("aria-label"))
        for project, cell in zip(projects, cells, strict=True)
        if cell.inner_text()
    }


def panel(page):
    return " ".join(page.locator("#detail-body").inner_text().split())


def test_norms_exceptions_and_regrets_are_marked(page):
    assert row(page, "persistence") == {
        **dict.fromkeys(("invoice-bot", "plant-bot", "standup-bot", "orders-api", "parcel-api"), ("postgres", "Norm")),
        "door-bot": ("sqlite", "Exception"),
        "catalog-api": ("mongodb", "Regretted"),
    }
    assert row(page, "packaging")["plant-bot"] == ("poetry", "Unexplained")
    assert row(page, "licence") == {"jot": ("mit", "One-off")}
    expect(page.locator("#standing")).to_contain_text("We rebuilt joins and transactions by hand.")
    expect(page.locator("#standing")).to_contain_text("Store every timestamp in UTC.")


def test_a_decision_shows_its_reason_rejections_and_history(page):
    persistence = page.locator("#matrix tbody tr").first.locator("td")

    persistence.nth(3).get_by_role("button").click()
    assert "WHY Handlers write concurrently REJECTED sqlite It locks up" in panel(page)

    persistence.nth(6).get_by_role("button").click()
    assert "HISTORY mongodb for persistence superseded 2024-01-09 postgres for persistence accepted" in panel(page)

    page.locator("#panel").get_by_text("mongodb for persistence").click()
    assert "Order shapes vary by country" in panel(page)
    page.go_back()
    expect(page.locator("#detail-body")).to_contain_text("Refunds span three tables")


def test_a_project_shows_its_kin_nearest_first(page):
    page.locator("#matrix thead").get_by_text("door-bot").click()

    assert "standup-bot shares python, bot jot shares python DECIDED HERE" in panel(page)
    assert "orders-api" not in panel(page)


def test_a_topic_shows_who_chose_and_rejected_what(page):
    page.locator("#matrix tbody").get_by_text("ingest").click()

    assert "WEBHOOK · 3 PROJECTS" in panel(page)
    assert panel(page).endswith("REJECTED polling 1 time")


def test_search_and_filters_narrow_everything_together(page):
    summary = page.locator("#summary")

    page.get_by_role("searchbox").fill("NURNBERG server")
    expect(summary).to_have_text("1 of 34 decisions in 1 project")
    assert row(page, "hosting") == {"invoice-bot": ("hetzner", "Norm")}

    page.get_by_role("searchbox").fill("nothing like this")
    expect(page.get_by_text("No decision matches")).to_be_visible()

    page.get_by_text("Clear filters").click()
    page.get_by_label("Tag", exact=True).select_option(label="service")
    page.locator("#marks").get_by_text("Past").click()
    expect(summary).to_have_text("1 of 34 decisions in 1 project")
    assert row(page, "persistence") == {"orders-api": ("mongodb", "Past")}


def test_columns_can_be_tags(page):
    page.get_by_text("By tag").click()

    assert row(page, "hosting")["service"] == ("aws", "Norm")
    page.locator("#matrix thead").get_by_text("cli").click()
    page.get_by_text("Map only these projects").click()
    assert page.locator("#matrix thead .name").all_inner_texts() == ["jot"]


def test_it_works_by_keyboard_alone(page):
    page.keyboard.press("/")
    page.keyboard.type("ingest")
    while not page.locator("#matrix :focus").count():
        page.keyboard.press("Tab")
    for key in ("ArrowUp", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert "The workshop has no public address" in panel(page)

    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    expect(page.locator("#matrix :focus")).to_have_text("polling")


def test_it_follows_the_system_theme_until_switched(page):
    def brightness():
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)")

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.get_by_label("Switch between light and dark").click()
    assert brightness() > 200


def test_a_phone_pages_through_the_columns_and_never_scrolls_sideways(page):
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator("#column-pager")).to_contain_text("1–2 of 8 projects")

    page.get_by_label("Next projects").click()

    assert page.locator("#matrix thead .name").all_inner_texts() == ["plant-bot", "standup-bot"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_module_shows_what_it_inherits(world, visit):
    root = world.project("mono")
    (root / "web").mkdir()
    world.json(root, "tag", "--project", root / "web", "--add", "site")
    world.record(root, "ci", "buildkite")
    world.record(root / "web", "tests", "vitest")
    page = visit(drawn(world))

    page.locator("#matrix thead").get_by_text("mono/web").click()

    assert "INHERITED buildkite for ci" in panel(page)


def test_stored_words_stay_words(world, visit):
    words = "</script><b id=bold>{{ 7*7 }}</b> & <!--"
    app = world.project("app", words)
    world.record(app, words, words, why=words)
    world.json(app, "regret", "--topic", words, "--chose", words, "--because", words)
    world.json(app, "principle", "--id=rule", "--statement", words)
    page = visit(drawn(world))
    assert page.locator("#standing").inner_text().count(words) == 4

    page.locator(".choice").click()

    assert f"WHY {words}" in panel(page)
    assert page.locator("#bold").count() == 0


def test_an_empty_store_says_how_to_start(world, visit):
    page = visit(drawn(world))

    expect(page.get_by_text("Nothing is recorded yet")).to_be_visible()
    expect(page.locator("#overview")).to_be_hidden()


def test_imported_records_stand_under_inferred_topics_and_can_be_read_and_searched(world, visit):
    app = world.project("app")
    record = "# {}\n\n## Status\n\nAccepted\n\n## Decision\n\n{}\n\n## Notes\n\n{}\n"
    (app / "adr").mkdir()
    (app / "adr/0001-cents.md").write_text(record.format("1. Count in whole units", "Integers.", "None."))
    (app / "adr/0002-db.md").write_text(record.format("2. Storage", "We will use PostgreSQL.", "Row locks <b>won</b>."))
    world.json(app, "import", "adr")
    page = visit(drawn(world))

    assert row(page, "database") == {"app": ("PostgreSQL", "One-off")}
    expect(page.locator("#unplaced")).to_contain_text("1 decision in 1 project")
    page.get_by_role("searchbox").fill("row locks")
    expect(page.locator("#summary")).to_have_text("1 of 2 decisions in 1 project")
    page.locator(".choice").click()
    assert "Row locks <b>won</b>." in panel(page) and "read from its text" in panel(page)


def test_an_address_survives_a_reload_and_a_new_map(world, bot, visit):
    wrong = world.record(bot, "hosting", "fly", why="Close to the users")["id"]
    page = visit(drawn(world))
    page.locator("#matrix thead").get_by_text("bot-beta").click()
    page.get_by_role("searchbox").fill("sqlite")
    page.locator("#panel").get_by_text("postgres for persistence").click()
    seen = panel(page)

    world.record(world.project("a-newer-bot", "bot"), "queue", "rq")
    drawn(world)
    page.reload()

    assert panel(page) == seen and "in bot-beta" in seen
    expect(page.get_by_role("searchbox")).to_have_value("sqlite")
    page.go_back()
    expect(page.locator("#panel .title")).to_have_text("bot-beta")
    page.goto(f"{page.url.partition('#')[0]}#decision={wrong}")
    expect(page.locator("#panel")).to_contain_text("Close to the users")
    world.json(bot, "retract", wrong, "--because", "a slip")
    drawn(world)
    page.reload()
    expect(page.locator("#panel")).to_contain_text("This link leads nowhere")


def test_search_knows_spellings_and_regrets_and_keeps_a_rows_shares(page):
    page.get_by_role("searchbox").fill("PostgreSQL")

    assert len(row(page, "persistence")) >= 5
    expect(page.locator("#matrix tbody th")).to_contain_text("5 of 7")
    expect(page.get_by_text("We rebuilt joins")).to_be_visible()
    expect(page.get_by_text("Store every timestamp")).to_be_hidden()


def test_the_panel_follows_the_filters_and_escape_keeps_the_search(page):
    page.get_by_role("searchbox").fill("standup")
    page.locator("#matrix tbody").get_by_text("ingest").click()
    assert "invoice-bot" not in panel(page) and "The filters hide 3 decisions here." in panel(page)
    assert page.locator("#panel .note").first.evaluate("note => note.scrollWidth <= note.clientWidth")

    page.get_by_role("searchbox").press("Escape")

    expect(page.locator("#panel")).to_be_hidden()
    expect(page.get_by_role("searchbox")).to_have_value("standup")


def test_what_goes_against_precedent_is_explained_and_shown_by_tag(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#column-pager")).to_have_text("8 projects")
    page.locator(".choice.unexplained").click()
    assert "GOES AGAINST invoice-bot: uv Installs take a second" in panel(page)

    page.get_by_text("By tag").click()

    signs = page.locator("#matrix tr:has(th[title='persistence']) .count .sign")
    assert {sign.get_attribute("aria-label") for sign in signs.all()} == {"Exception", "Regretted"}


def test_on_a_phone_regrets_come_first_and_the_sheet_keeps_the_focus(page):
    page.set_viewport_size({"width": 390, "height": 600})
    assert page.locator("#standing").bounding_box()["y"] < page.locator("#overview").bounding_box()["y"]
    page.locator("#matrix tbody").get_by_text("persistence").click()

    for _ in range(25):
        page.keyboard.press("Tab")
        assert page.locator("main :focus, .masthead :focus").count() == 0
    page.locator("#panel").evaluate("panel => panel.scrollTop = panel.scrollHeight")

    expect(page.get_by_label("Close details")).to_be_in_viewport()
