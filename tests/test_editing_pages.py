"""Feeds and rules are changed without an editor: by command, and on the pages."""

import pytest
from playwright.sync_api import expect

from digest.manage import subscribing
from digest.settings.loading import load
from tests import browsing
from tests.browsing import chromium
from tests.visitor import visiting
from tests.world import links


@pytest.fixture
def stocked(world):
    """Two outlets, and the articles of each."""
    items = {name: (site := world.site(), world.news(site, 2)) for name in ("Tide Times", "Harbour Post")}
    world.configure(*({"url": site.feed(own), "name": name} for name, (site, own) in items.items()))
    world.poll()
    return {name: own for name, (_, own) in items.items()}


def test_mute_shows_what_it_catches_and_can_be_undone(world, stocked):
    before = world.config.read_text()
    assert "catches 2 of the newest 4" in world.command("mute", "outlet:tide times", "--dry-run").stdout
    assert world.config.read_text() == before
    world.command("mute", "outlet:Tide", "Times")
    world.publish()
    assert world.published() == links(stocked["Harbour Post"])
    world.command("mute", "--undo", "outlet:Tide Times")
    assert world.config.read_text() == before


def test_an_outlet_is_muted_from_a_story_and_feeds_are_changed_in_a_browser(world, stocked):
    with visiting(world) as visitor, chromium() as browser, browsing.phone(browser, visitor) as phone:
        phone.goto(f"{visitor.address}/articles/{world.article(stocked['Tide Times'][0]).id}")
        phone.get_by_text("Mute or boost").click()
        phone.locator("details.muting").get_by_role("link", name="Tide Times").click()
        assert "catches 2 of" in phone.get_by_role("status").inner_text()
        phone.get_by_role("button", name="Mute").click()
        phone.get_by_role("link", name="outlet:Tide Times").wait_for()
        phone.goto(f"{visitor.address}/feeds")
        for outlet, button in (("Tide", "Pause"), ("Tide", "Set section"), ("Harbour", "Remove")):
            row = phone.locator(".row", has_text=outlet)
            row.get_by_text("Change").click()
            row.get_by_label("Section").fill('Sea "&" <sky>')
            with phone.expect_navigation():
                row.get_by_role("button", name=button).click()
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    settings = load(world.config)
    assert [(feed.name, feed.paused, feed.section) for feed in settings.feeds] == [
        ("Tide Times", True, 'Sea "&" <sky>')
    ]
    assert [rule.written for rule in settings.mute] == ["outlet:Tide Times"]


def test_the_pages_add_no_private_address_mailbox_or_foreign_form(world, stocked):
    site, before = world.sites[0], world.config.read_text()
    private = site.feed([], "/other")
    with visiting(world) as visitor:
        for address in (private, "maildir:Mail", "imaps://localhost/INBOX"):
            assert visitor.post("/feeds", data={"action": "add", "address": address}).status_code == 400
        imported = visitor.post("/feeds", data={"action": "import"}, files={"file": ("list.txt", private)})
        assert (imported.status_code, "private" in imported.text) == (400, True)
        foreign = visitor.post(
            "/rules", data={"rule": "x", "into": "mute"}, headers={"Origin": "https://a.example"}
        )
        assert foreign.status_code == 403
    assert (world.config.read_text(), site.hits("/other")) == (before, [])


def test_a_list_is_imported_on_the_page(world):
    world.configure()
    with visiting(world) as visitor:
        answer = visitor.post(
            "/feeds",
            data={"action": "import"},
            files={"file": ("list.txt", "https://a.example/rss")},
            allow_redirects=False,
        )
    assert answer.headers["location"] == "./feeds?added=1"
    assert [(feed.url, feed.public_only) for feed in load(world.config).feeds] == [
        ("https://a.example/rss", True)
    ]


def test_a_feed_from_the_pages_stays_guarded_if_its_name_comes_to_be_private(world):
    site = world.site()
    world.configure({"url": site.feed(world.news(site, 1)), "public_only": True})
    assert "private address" in str(world.poll().failures)
    assert site.hits("/feed") == []


def test_an_address_from_the_pages_is_added_as_public_only(world, monkeypatch):
    monkeypatch.setattr("digest.fetch.guard.is_public", lambda _: True)
    world.configure()
    subscribing.add(load(world.config), world.site().feed([]), public_only=True)
    assert load(world.config).feeds[0].public_only


def test_feeds_that_are_dead_or_never_mailed_are_pointed_out(world):
    site = world.site()
    feeds = [site.feed(world.news(site, 1), "/silent"), site.base + "/missing"]
    world.configure(*feeds)
    world.run()
    world.later(days=100)
    feeds += [
        {"url": site.feed(world.news(site, 10, inline=True), "/muted"), "mute": "/./"},
        site.feed(world.news(site, 1)),
    ]
    world.configure(*feeds)
    world.run()
    with world.archive() as archive:
        assert [each.neglect for each in archive.status().feeds] == ["silent", "failing", "unmailed", None]


def test_the_rule_in_the_box_is_muted_and_a_removal_is_named_and_undone(world, stocked):
    with visiting(world) as visitor, chromium() as browser, browsing.phone(browser, visitor) as phone:
        for typed in ("golf", "horoscope"):
            phone.goto(f"{visitor.address}/rules?rule=tried")
            phone.get_by_role("textbox").fill(typed)
            phone.get_by_role("button", name="Mute").click()
            phone.get_by_role("link", name=typed).wait_for()
        before = world.config.read_text()
        for path, name in (("rules", "golf"), ("feeds", "Harbour Post")):
            phone.goto(f"{visitor.address}/{path}")
            phone.locator(".row", has_text=name).get_by_text("Change").click()
            phone.get_by_role("button", name="Remove").dblclick()
            expect(phone.get_by_role("status")).to_have_text(f"Removed “{name}”.")
            assert phone.get_by_role("button", name="Remove").count() == 0
            assert name not in world.config.read_text()
            with phone.expect_navigation():
                phone.get_by_role("button", name="Undo").click()
            assert world.config.read_text() == before
    assert [rule.written for rule in load(world.config).mute] == ["golf", "horoscope"]


def test_a_removal_sent_twice_counts_once_and_is_not_undone_over_a_later_edit(world):
    world.configure(mute=["golf", "chess"])
    with visiting(world) as visitor:
        first, second = (
            visitor.post("/rules", data={"rule": "golf", "out_of": "mute"}, allow_redirects=False)
            for _ in range(2)
        )
        assert first.headers["location"] == second.headers["location"]
        world.command("mute", "darts")
        undone = visitor.post(
            "/undo", data={"removed": first.headers["location"].partition("=")[2], "back": "rules"}
        )
    assert "cannot be undone" in undone.text
    assert [rule.written for rule in load(world.config).mute] == ["chess", "darts"]


def test_an_import_on_the_page_names_what_it_skipped(world):
    world.configure()
    with visiting(world) as visitor:
        listed = "Name,Feed\nQuay,https://a.example/rss\n<Lost>,"
        answer = visitor.post("/feeds", data={"action": "import"}, files={"file": ("list.csv", listed)})
    assert "<bdi>&lt;Lost&gt;</bdi>" in answer.text
    assert "<bdi>Quay</bdi>" in answer.text


def test_a_feed_that_an_edition_names_stays_and_the_page_says_what_to_do(world):
    named, other = ({"url": f"https://{name}.example/feed", "name": name} for name in ("tides", "wire"))
    world.configure(named, other, edition={"feeds": ["tides"]})
    with visiting(world) as visitor, chromium() as browser, browsing.phone(browser, visitor) as page:
        page.goto("/feeds")
        page.get_by_text("Change", exact=True).first.click()
        page.get_by_role("button", name="Remove").first.click()
        expect(page.get_by_role("alert")).to_contain_text('wrong: edition "daily" names')
        expect(page.get_by_role("alert")).to_contain_text("Take it out")
        expect(page.locator(".row h3")).to_have_text(["tides", "wire"])
