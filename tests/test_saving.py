"""Saving any page, the order of what is saved, and taking things off one's lists. The texts are fiction."""

import csv
import io
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from digest import Reader
from tests.browsing import aside, chromium, link, phone
from tests.visitor import visiting


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def stock(world, number=5, **more):
    site = world.site()
    world.configure(site.feed(items := world.news(site, number, inline=True)), **more)
    aside(world.run)
    return items


def test_an_address_is_read_once_and_kept_but_never_mailed(each_world):
    world, site = each_world, each_world.site()
    stock(world, 1)
    (item,) = world.news(site, 1)
    for address in (f"{item.link}?utm_source=chat", item.link):
        assert item.title in world.command("save", address).stdout
    (saved,) = world.records("export", "--saved")
    assert (saved["url"], saved["title"], saved["text"]) == (item.link, item.title, item.text)
    assert saved["summary"] and len(site.hits(item.link.removeprefix(site.base))) == 1
    aside(world.run)
    assert item.link not in world.published()
    world.command("save", "--undo", item.link)
    assert world.records("export", "--saved") == []


def test_unsaving_an_unknown_address_fetches_and_stores_nothing(world):
    world.configure()
    (item,) = world.news(site := world.site(), 1)
    assert "has no article at" in world.command("save", "--undo", item.link, status=2).stderr
    assert (world.stored(), site.hits(item.link.removeprefix(site.base))) == ([], [])


@pytest.mark.parametrize(("address", "cause"), [("/missing", "(404)"), ("ferry", "no web address")])
def test_a_page_that_cannot_be_had_is_not_saved(world, address, cause):
    world.configure()
    address = world.site().base + address if address.startswith("/") else address
    assert cause in world.command("save", address, status=1 if "404" in cause else 2).stderr
    assert world.stored() == []


def test_saved_articles_export_in_their_order_with_the_time(each_world):
    world = each_world
    stock(world)
    with world.archive() as archive:
        Reader(archive).save(5, 1)
        world.later(hours=1)
        Reader(archive).save(3)
    exported = world.records("export", "--saved")
    assert [each["id"] for each in exported] == [5, 1, 3]
    assert datetime.fromisoformat(exported[-1]["saved"]) == world.now
    rows = csv.DictReader(io.StringIO(world.command("export", "--saved", "--format", "csv").stdout))
    assert [row["saved"] for row in rows] == [each["saved"] for each in exported]
    assert f"saved {world.now:%Y-%m-%d %H:%M}" in world.command("export", "--saved", "--format", "md").stdout


def test_the_box_saves_an_address_but_asks_no_private_one(world, browser):
    (known,) = stock(world, 1)
    (private,) = world.news(site := world.site(), 1)
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto("/saved")
        page.get_by_label("Address of a page").fill(private.link)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("private address")
        expect(page.get_by_label("Address of a page")).to_have_value(private.link)
        assert not site.hits("/robots.txt") and not site.hits(private.link.removeprefix(site.base))
        page.get_by_label("Address of a page").fill(known.link)
        page.keyboard.press("Enter")
        expect(page.locator("article h3")).to_have_text([known.title])


@pytest.mark.parametrize(
    ("path", "reaction", "pressed"), [("saved", "save", "Saved"), ("following", "follow", "Following")]
)
def test_a_double_tap_removes_one_and_undo_puts_it_back_in_its_place(world, browser, path, reaction, pressed):
    stock(world)
    with world.archive() as archive:
        Reader(archive).react(reaction, [4, 2, 5, 1])
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto(f"/{path}")
        titles = page.locator("article h3").all_inner_texts()
        with page.expect_navigation():
            page.get_by_role("button", name=pressed).nth(1).click()
        expect(page.get_by_role("status")).to_have_text(f"Removed “{titles[1]}”.")
        # The second tap, as it would land at once on whatever has moved under the finger.
        hit = """button => {
            for (const each of document.getAnimations()) each.currentTime = 300;
            button.scrollIntoView({block: "center"});
            const box = button.getBoundingClientRect();
            return document.elementFromPoint(box.x + 9, box.y + 9) === button;
        }"""
        assert not page.get_by_role("button", name=pressed).first.evaluate(hit)
        expect(page.locator("article h3")).to_have_text(titles[:1] + titles[2:])
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("article h3")).to_have_text(titles)
        expect(page.get_by_role("status")).to_have_count(0)


def test_a_second_reader_stays_on_her_own_pages(world, browser):
    stock(world, editions=[{"name": "daily"}, {"name": "hers", "reader": "anna"}])
    with visiting(world) as visitor, phone(browser, visitor) as page:
        page.goto("/saved?reader=anna")
        for tab in ("Status", "Topics", "Search", "Latest"):
            link(page, tab).click()
        expect(page.locator("h1")).to_have_text(re.compile("Hers"))
        page.get_by_role("button", name="Save").first.click()
        link(page, "Yours").click()
        expect(page.locator("article h3")).to_have_count(1)
        assert visitor.get("/api/search?saved=true").json()["hits"] == []
