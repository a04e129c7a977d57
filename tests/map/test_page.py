"""The map, as a person uses it in a real browser."""

import shutil

import pytest

from tests.map import sample
from tests.world import World

browser = pytest.importorskip("tests.map.browser", reason="selenium is not installed", exc_type=ImportError)
ActionChains, Keys = browser.webdriver.ActionChains, browser.webdriver.Keys
MARKUP = "</script><b id=bold>{{ 7*7 }}</b> & <!--"
RECORD = "# {}\n\n## Status\n\nAccepted\n\n## Decision\n\n{}\n\n## Notes\n\n{}\n"


def drawn(world):
    world.json(world.home, "map", "--out", world.root / "map.html")
    return (world.root / "map.html").as_uri()


@pytest.fixture(scope="session")
def sample_map(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("sample"))
    sample.seed(world)
    return drawn(world)


@pytest.fixture(scope="session")
def odd_map(tmp_path_factory):
    """What the sample lacks: several topics, ties, twins, a module, a stranger, imported records and markup."""
    world = World(tmp_path_factory.mktemp("odd"))
    acme = world.project("acme/api", "web", remote="https://example.invalid/acme/api.git")
    globex = world.project("globex/api", "web", remote="https://example.invalid/globex/api.git")
    world.record(acme, "database,cache", "mysql,memcached", why="We trust the platform")
    world.record(acme, "tone,mascot", "plain,otter")
    world.record(globex, "database", "postgres", why="An ORM hides it")
    world.record(globex, "language", "rust")
    world.record(acme, "hosting", "hetzner", "--rejected=heroku")
    world.record(globex, "hosting,ci", "heroku,buildkite")
    world.json(world.home, "regret", "--topic=database", "--chose=mysql", "--because=Silent truncation")
    (acme / "ui").mkdir()
    world.json(acme, "tag", "--project", acme / "ui", "--add", "site")
    world.record(acme / "ui", "language", "elm", why="Rust was too much for it")
    (globex / "adr").mkdir()
    (globex / "adr/0001-cents.md").write_text(RECORD.format("1. Whole units", "Integers.", "Row locks <b>won</b>."))
    world.json(globex, "import", "adr")
    clone = world.project("clone", "web", remote="https://example.invalid/stranger/clone.git")
    world.record(clone, "database", "postgres")
    world.json(world.home, "owner", "example.invalid/stranger", "other")
    marked_up = world.project("app", MARKUP)
    world.record(marked_up, MARKUP, MARKUP, why=MARKUP)
    world.json(marked_up, "regret", "--topic", MARKUP, "--chose", MARKUP, "--because", MARKUP)
    world.json(marked_up, "principle", "--id=rule", "--statement", MARKUP)
    return drawn(world)


@pytest.fixture(scope="session", params=browser.PROGRAMS)
def window(request, tmp_path_factory):
    if missing := [name for name in browser.PROGRAMS[request.param] if not shutil.which(name)]:
        pytest.skip(f"not on the PATH: {', '.join(missing)}")
    with browser.launch(request.param, tmp_path_factory.mktemp("browser")) as driver:
        yield browser.Page(driver)


@pytest.fixture
def page(window):
    """The test fails if the page throws, or loads any other file."""
    window.errors.clear()
    yield window
    assert (window.errors, window.value("performance.getEntriesByType('resource').length")) == ([], 0)


def test_the_first_view_says_what_is_usual_and_why(page, sample_map):
    page.visit(sample_map)

    rows = page.texts(".usual")
    assert rows[0].startswith("persistence postgres 5 of 7 Refunds span three tables orders-api Chosen over sqlite.")
    assert "test framework pytest 3 of 3 No reason on record. In invoice-bot, plant-bot, standup-bot" in rows
    assert not [row for row in rows if row.startswith("licence")]
    assert page.texts("#decisions .entry")[0].startswith(f"{sample.RULE} Floats lost a cent")
    assert "We rebuilt joins" in page.text("#lessons") and "every timestamp in UTC" in page.text("#lessons")

    page.click("#lessons .entry", sample.RULE)
    assert f"Convention in invoice-bot · 2026-05-04 money RULE, AS A MODEL READ IT {sample.RULE}" in page.text("#panel")


def test_the_table_marks_each_choice(page, sample_map):
    page.visit(sample_map + "#columns=project")

    assert page.row("persistence") == {
        **dict.fromkeys(
            ("invoice-bot", "plant-bot", "standup-bot", "orders-api", "parcel-api"), ("postgres", "Repeated")
        ),
        "door-bot": ("sqlite", "Exception"),
        "catalog-api": ("mongodb", "Regretted"),
    }
    assert page.row("test framework")["plant-bot"] == ("pytest", "Habit")
    assert "licence" not in page.text("#matrix")
    page.click(".choice.against", "poetry")
    assert "Against precedent in plant-bot" in page.text("#panel")
    assert "GOES AGAINST standup-bot: uv" in page.text("#panel")


def test_each_option_stands_under_its_own_topic_with_its_own_mark(page, odd_map):
    page.visit(odd_map + "#columns=project&search=api")

    assert page.row("database") == {"acme/api": ("mysql", "Regretted"), "globex/api": ("postgres", "One-off")}
    assert page.row("cache") == {"acme/api": ("memcached", "One-off")}
    assert page.row("hosting")["globex/api"] == ("heroku", "Against precedent")
    assert page.row("ci") == {"globex/api": ("buildkite", "One-off")}
    assert list(page.row("tone + mascot")) == ["acme/api"]
    assert page.text("#matrix th[title=database]") == "database postgres 1 of 2"


def test_a_filter_changes_no_share(page, sample_map):
    page.visit(sample_map + "#columns=tag&marks=exception")
    assert page.texts("#matrix tr:has([title=persistence]) .choice") == ["sqlite 1 of 4"] * 2

    page.visit(sample_map + "#search=invoice+transactions")
    assert page.text(".usual .lead") == "postgres 5 of 7"


def test_panels_tell_of_decisions_projects_topics_and_tags(page, sample_map, odd_map):
    page.visit(sample_map + "#columns=project")
    page.click("#matrix thead button", "door-bot")
    assert "standup-bot shares python, bot jot shares python DECIDED HERE" in page.text("#panel")
    page.click("#matrix tbody th button", "ingest")
    assert "WEBHOOK · 3 PROJECTS" in page.text("#panel") and page.text("#panel").endswith("REJECTED polling 1 time")
    page.click("#decisions .entry", "Refunds span")
    assert "HISTORY mongodb for persistence superseded 2024-01-09 postgres for persistence" in page.text("#panel")

    page.visit(sample_map + "#tag=cli")
    page.click("#panel button", "Map only these projects")
    assert page.texts("#matrix thead .name") == ["jot"]

    page.visit(odd_map + "#project=api/ui")
    assert "INHERITED hetzner for hosting" in page.text("#panel")


def test_search_takes_whole_words_ranks_and_says_why(page, odd_map, sample_map):
    page.visit(odd_map)
    page.search("rust")
    assert page.texts("#decisions .name") == ["rust for language", "elm for language"]
    assert "Reason: Rust was too much for it" in page.text("#decisions")
    for words, shown in {"orm": ["ORM"], "platf": ["platf"], "row locking": ["Row"], "c++ (": []}.items():
        page.search(words)
        assert page.texts("#decisions mark") == shown

    page.visit(sample_map)
    page.search("database")
    assert page.text("#decisions").count("database stands for persistence") == 8
    assert "We rebuilt joins" in page.text("#lessons") and "UTC" not in page.text("#lessons")
    page.search("NURNBERG server")
    assert page.texts("#decisions mark") == ["Nürnberg"]


def test_back_undoes_each_filter_and_returns_to_the_place(page, sample_map):
    page.visit(sample_map)
    page.click("#decisions .more")
    page.click("#decisions .entry", "Order shapes")
    top = page.value("scrollY")
    page.search("kafka")
    page.click("#marks button", "Repeated")
    page.click(".switch button", "By project")

    page.back()
    page.back()
    assert page.driver.current_url.endswith("&search=kafka")
    page.back()
    page.back()

    assert page.value("scrollY") == pytest.approx(top, abs=1) and top > 100
    assert page.texts("#panel") == []
    assert "Order shapes" in page.text("#decisions :focus")


def test_a_link_is_copied_without_the_filters_and_leaves_them_on(page, sample_map):
    page.visit(sample_map + "#topic=database&search=postgres")

    page.click("#panel button", "Copy link")

    page.wait_until(lambda: "COPIED" in page.text("#panel").upper())
    assert page.value("document.getElementById('search').value") == "postgres"
    page.search("")
    paste = Keys.COMMAND if page.value("navigator.platform").startswith("Mac") else Keys.CONTROL
    ActionChains(page.driver).key_down(paste).send_keys("v").key_up(paste).perform()
    assert page.value("document.getElementById('search').value") == sample_map + "#topic=database"


def test_a_link_outlives_a_new_remote_and_says_when_it_leads_nowhere(page, world):
    app = world.project("draft", remote="")
    first = world.record(app, "hosting", "fly")["id"]
    page.visit(drawn(world) + f"#decision={first}")
    page.click("#panel button", "draft")
    link = page.driver.current_url
    world.git(app, "remote", "add", "origin", "https://example.invalid/me/launched.git")
    world.record(app, "queue", "rq")
    drawn(world)
    assert page.visit(link).text("#panel .title") == "launched"

    world.json(app, "retract", first, "--because", "a slip")
    assert "This link leads nowhere" in page.visit(drawn(world) + f"#decision={first}").text("#panel")


def test_it_works_by_keyboard_alone(page, sample_map):
    page.visit(sample_map + "#columns=project")
    page.press("/", "ingest")
    for _ in range(20):
        if not page.texts("#matrix :focus"):
            page.press(Keys.TAB)
    page.press(Keys.UP, Keys.DOWN, Keys.ENTER)
    assert "The workshop has no public address" in page.text("#panel")

    page.press(Keys.ESCAPE)
    assert (page.texts("#panel"), page.text("#matrix :focus")) == ([], "polling")
    assert page.driver.current_url.endswith("#search=ingest&columns=project")


def test_the_theme_outlives_a_reload(page, sample_map):
    paper = "getComputedStyle(document.body).backgroundColor"
    before = page.visit(sample_map).value(paper)
    page.click("#theme")
    switched = page.value(paper)

    page.driver.refresh()

    assert before != switched == page.value(paper)


def test_a_phone_never_scrolls_sideways_and_a_tap_outside_closes_the_sheet(page, sample_map):
    page.visit(sample_map + "#columns=project", width=390, height=700)
    page.click("[aria-label='Next projects']")
    assert "3–4 of 8 projects" in page.text("#column-pager")
    assert page.value("document.documentElement.scrollWidth <= innerWidth")

    for height in (5, 60, 140):
        page.click("#matrix tbody th button", "persistence")
        page.press(Keys.TAB * 25)
        assert not page.texts("main :focus, .masthead :focus") and page.texts("#panel")
        tap = ActionChains(page.driver)
        tap.w3c_actions.pointer_action.move_to_location(100, height).click()
        tap.perform()
        assert page.texts("#panel") == []


def test_stored_words_stay_words(page, odd_map):
    page.visit(odd_map)
    assert page.text("#lessons").count(MARKUP) == 4
    page.search("<b>won")
    page.click("#decisions .entry")
    assert "Row locks <b>won</b>." in page.text("#decisions") and "Row locks <b>won</b>." in page.text("#panel")
    page.search("id=bold")
    page.click("#decisions .entry")
    assert f"WHY {MARKUP}" in page.text("#panel")
    assert page.value("document.querySelectorAll('#bold').length") == 0


def test_an_empty_store_says_how_to_start(page, world):
    page.visit(drawn(world))

    assert "precedent scan FOLDER" in page.text("#nothing")
    assert page.texts("#overview") == []
