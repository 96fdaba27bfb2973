"""Reading, searching and summarizing in a real browser."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.visitor import FERRY, MARKUP, stocked, visiting

expect.set_options(timeout=30_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="Chromium is not installed")


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with stocked(tmp_path_factory.mktemp("web")) as world, visiting(world) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def browser(visitor):
    """Starts after the server, because the pipeline cannot run inside Playwright's event loop."""
    assert CHROMIUM, "Chromium is not installed"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, visitor):
    """A phone's browser, which must load nothing from elsewhere and never break the security policy."""
    with browser.new_context(base_url=visitor.address, viewport={"width": 320, "height": 640}) as context:
        page, asked, logged = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: logged.append(message.text))
        yield page
    assert all(url.startswith(visitor.address) for url in asked)
    assert not [line for line in logged if "Content Security Policy" in line]


def link(page, name):
    return page.get_by_role("link", name=name).first


def test_reading_leads_from_the_latest_digest_to_an_article_and_to_back_issues(page, visitor):
    page.goto("/")
    expect(page.locator("h1")).to_have_text("Early bird Digest")
    page.locator(".story", has_text="Ferry to Elm Island").get_by_role("link", name="Archive").click()
    expect(page.locator(".passage")).to_have_text(FERRY.split("\n"))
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


def test_a_topic_leads_to_its_chart_and_its_articles(page):
    page.goto("/topics?limit=100&feed=Outlet&since=1d")
    page.get_by_role("link", name="Elm Island", exact=True).first.click()
    expect(page.locator(".chart rect")).to_have_count(1)
    link(page, "Read these articles").click()
    expect(page.locator("article h3")).to_have_text(["Ferry to Elm Island sails again"])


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
    expect(page.locator(".passage")).to_have_text(MARKUP)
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
