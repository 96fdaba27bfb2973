"""Reading, searching and summarizing in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from digest.summarizers import registry
from tests.browsing import aside, chromium, link, phone
from tests.sites import Item
from tests.visitor import FERRY, MARKUP, stocked, visiting


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with stocked(tmp_path_factory.mktemp("web")) as world, visiting(world) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def browser(visitor):
    """Starts after the server, because the pipeline cannot run inside Playwright's event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, visitor):
    with phone(browser, visitor) as page:
        yield page


def test_reading_leads_from_the_latest_digest_to_an_article_and_to_back_issues(page, visitor):
    page.goto("/")
    expect(page.locator("h1")).to_have_text("Early bird Digest")
    page.locator(".story", has_text="Ferry to Elm Island").get_by_role("link", name="Archive").click()
    expect(page.locator(".text p")).to_have_text(FERRY.split("\n"))
    (hit,) = visitor.get("/api/search?q=ferry").json()["hits"]
    expect(page.locator("mark.chosen")).to_have_text(hit["summary"])

    link(page, "What the digests did").click()
    link(page, "Read no. 2").click()
    link(page, "No. 1").click()
    expect(page.locator(".colophon")).to_contain_text("no. 1")
    link(page, "Back issues").click()
    expect(page.locator(".issue .facts")).to_contain_text(["no. 2", "no. 1"])


def test_searching_works_by_keyboard_and_marks_other_forms_of_a_word(page):
    page.goto("/search")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("ferries\n")
    expect(page.locator("article h3")).to_have_text(["Ferry to Elm Island sails again"])
    expect(page.locator("article h3 mark")).to_have_text("Ferry")
    link(page, "Ferry to Elm Island").press("Enter")
    expect(page.locator("h1 mark")).to_have_text("Ferry")


def test_filters_survive_paging_and_a_wrong_one_is_explained(page):
    page.goto("/search")
    page.get_by_text("Filters").click()
    page.get_by_label("Language").fill("en")
    page.get_by_label("Until").fill("some day")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Dates look like")
    page.get_by_label("Until").fill("yesterday")
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_have_count(20)
    link(page, "Next").click()
    expect(page.locator("article")).to_have_count(5)
    expect(page.get_by_label("Language")).to_have_value("en")


def test_summarizing_a_pasted_text_and_then_a_file(page):
    page.goto("/summarize")
    page.get_by_label("Paste a text").fill(FERRY)
    page.get_by_label("Method").select_option("lead")
    page.get_by_label("Length").fill("1")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".passage")).to_have_text([FERRY.split("\n")[0]])
    expect(page.get_by_role("list", name="Topics")).to_contain_text("Elm Island")

    notes = {"name": "notes.md", "mimeType": "text/markdown", "buffer": f"# Notes\n\n{FERRY}".encode()}
    page.get_by_label("choose a file").set_input_files(notes)
    page.get_by_label("Length").fill("40")
    page.get_by_label("Unit").select_option("percent")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator("article h3")).to_have_text("Notes")
    expect(page.locator(".passage")).to_have_count(2)

    page.get_by_label("Method").select_option("frequency")
    page.get_by_label("Length").fill("20")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".passage")).to_have_count(1)
    expect(page.locator("article h3")).to_have_text("Notes")

    page.get_by_label("Paste a text").fill("The lighthouse keeper retired on Friday after forty years.")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".passage")).to_contain_text("lighthouse keeper")


def test_too_large_a_file_leaves_the_form_as_it_was_filled_in(page, tmp_path):
    (large := tmp_path / "large.txt").write_bytes(b"word " * 11_000_000)
    page.goto("/summarize")
    page.get_by_label("Method").select_option("lead")
    page.get_by_label("Paste a text").fill("Some notes.")
    page.get_by_label("choose a file").set_input_files(large)
    page.get_by_role("button", name="Summarize").click()
    expect(page.get_by_role("alert")).to_contain_text("50 MB")
    expect(page.get_by_label("Method")).to_have_value("lead")
    expect(page.get_by_label("Paste a text")).to_have_value("Some notes.")


def test_an_unreadable_file_leaves_the_pasted_text_in_its_box(page):
    page.goto("/summarize")
    page.get_by_label("Paste a text").fill(FERRY)
    torn = {"name": "torn.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 torn"}
    page.get_by_label("choose a file").set_input_files(torn)
    page.get_by_role("button", name="Summarize").click()
    expect(page.get_by_role("alert")).to_contain_text("torn.pdf")
    expect(page.get_by_label("Paste a text")).to_have_value(FERRY)
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".passage").first).to_contain_text("ferry")


def test_a_search_in_ones_own_words_says_where_the_lesser_hits_begin(page):
    page.goto("/search")
    page.get_by_label("Words to search for").fill("what did I read about the ferry")
    page.keyboard.press("Enter")
    expect(page.locator("main h2")).to_have_text(["1 article"])
    assert {each.lower() for each in page.locator("mark").all_inner_texts()} == {"ferry"}
    page.goto("/search?q=that ferry with the zeppelin")
    expect(page.locator("main h2")).to_have_text(["Some of your words"])
    expect(page.locator("article h3")).to_have_text(["Ferry to Elm Island sails again"])
    page.goto("/search?q=kind:blog")
    expect(page.get_by_role("alert")).to_contain_text("The kinds are")


def test_a_method_that_is_not_installed_is_not_offered(page, monkeypatch):
    monkeypatch.setitem(registry._EXTRAS, "kmeans", ("not_installed",))
    page.goto("/summarize")
    offered = page.get_by_label("Method").locator("option").all_inner_texts()
    assert "lead" in offered and "kmeans" not in offered


def test_an_article_highlights_what_the_digest_said_also_once_its_text_is_gone(world, browser):
    site = world.site()
    feed = site.feed([Item("Ferry sails again", f"{site.base}/ferry", FERRY, inline=True)])
    world.configure(feed, summary={"method": "lead", "sentences": 2}, keep="30d")
    aside(world.run)
    said = world.digests()[0]["stories"][0]["summary"]
    with world.archive() as archive:
        aside(lambda: archive.resummarize(method="frequency", sentences=1))
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto("/")
        link(page, "Archive").click()
        expect(page.locator("mark.chosen")).to_have_text(said)
        world.later(days=40)
        aside(world.poll)
        page.reload()
        expect(page.locator(".legend")).to_contain_text("no longer keeps")
        expect(page.locator("mark.chosen")).to_have_text(said)
        page.goto("/articles/1")
        expect(page.locator("mark.chosen")).to_have_text(list(world.stored()[0].summary))


def test_an_edition_without_a_digest_has_a_page_behind_its_tab(world, browser):
    world.configure(editions=[{"name": "daily"}, {"name": "science"}])
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto("/")
        link(page, "Science").click()
        expect(page.locator("h1")).to_have_text("Science Digest")
        assert visitor.get("/digests/other").status_code == 404


def test_a_closing_slash_leads_to_the_same_page(page, visitor):
    page.goto("/search/?q=ferry")
    expect(page).to_have_url("/search?q=ferry")
    page.goto("/digests/early%20bird/1//")
    expect(page).to_have_url("/digests/early%20bird/1")


def test_on_a_phone_links_fit_a_fingertip_and_a_pager_stands_at_the_top_too(page):
    for path, name in (("/digests/early%20bird/1", "No. 2"), ("/search", "Next")):
        page.goto(path)
        pagers = page.get_by_role("link", name=name)
        expect(pagers).to_have_count(2)
        assert pagers.first.bounding_box()["y"] < 640 and pagers.first.bounding_box()["height"] >= 44
    page.goto("/")
    boxes = [each.bounding_box() for each in page.get_by_role("link", name="Archive").all()]
    assert boxes and all(min(box["width"], box["height"]) >= 44 for box in boxes)


def test_a_topic_leads_to_its_chart_and_its_articles(page):
    page.goto("/topics?limit=100&feed=Outlet&since=1d")
    page.get_by_role("link", name="Elm Island", exact=True).first.click()
    expect(page.locator(".chart rect")).to_have_count(1)
    link(page, "Read these articles").click()
    expect(page.locator("article h3")).to_have_text(["Ferry to Elm Island sails again"])


@pytest.mark.parametrize("period", ["", "until=yesterday", "since=1d"])
def test_a_tile_its_chart_and_its_list_agree_also_a_step_further(page, period):
    page.goto(f"/topics?{period}")
    for _ in range(2):
        tile = page.locator(".tiles > div").first
        count = tile.locator("b").inner_text()
        tile.get_by_role("link").click()
        bars = page.locator(".chart .bars").get_attribute("aria-label").rpartition(": ")[2]
        assert sum(map(int, bars.split(", "))) == int(count.split()[0])
        link(page, "Read these articles").click()
        expect(page.locator(".heading .label")).to_have_text(count)
        page.go_back()


def test_a_period_ends_on_the_last_day_that_it_includes(page):
    page.goto("/topics?since=2020-12-01&until=december 2020")
    expect(page.locator(".tally")).to_contain_text("1 Dec 2020 to 31 Dec 2020")


def test_a_slip_leads_to_what_was_meant(page):
    page.goto("/search?q=lighthuose")
    link(page, "Did you mean “lighthouse”?").click()
    expect(page.locator("article h3")).to_have_text(["Ferry to Elm Island sails again"])


def test_back_issues_keep_their_dates_when_the_time_zone_changes(world, browser):
    site = world.site()
    feed = site.feed(world.news(site, 1))
    world.configure(feed, timezone="Pacific/Kiritimati")
    aside(world.run)
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto("/digests")
        before = page.locator(".issue").inner_text()
        assert page.locator(".issue time").get_attribute("datetime").endswith("+14:00")
        world.configure(feed, timezone="Pacific/Pago_Pago")
        page.reload()
        assert page.locator(".issue").inner_text() == before


def test_a_failing_feed_comes_first_with_its_name_as_text_and_without_its_token(page):
    page.goto("/status")
    expect(page.locator(".row").first).to_contain_text(MARKUP)
    expect(page.locator(".row").first).to_contain_text("404")
    assert "hush" not in page.content()
    link(page, "1 ok").click()
    expect(page.locator(".row h3")).to_have_text(["Outlet 1"])


def test_markup_in_an_article_stays_text_and_arabic_runs_from_the_right(page):
    page.goto("/search?q=claims")
    link(page, "Odd claims").click()
    expect(page.locator(".text p")).to_have_text(MARKUP)
    expect(page.locator("main img, main b, a[href^=javascript]")).to_have_count(0)
    page.goto("/search?language=ar")
    expect(page.locator("article")).to_have_css("direction", "rtl")


def test_every_page_fits_a_phone_and_follows_dark_mode(page):
    page.emulate_media(color_scheme="dark")
    for path in (
        "",
        "digests",
        "search",
        "articles/1",
        "topics",
        "status",
        "summarize",
        "api",
        "no/such/page",
    ):
        page.goto(f"/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
        expect(page.locator("main")).to_have_css("background-color", re.compile(r"rgb\(\d\d, \d\d, \d\d\)"))
