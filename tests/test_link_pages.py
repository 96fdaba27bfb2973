"""Sites without a feed, and finding the source at an address. All of it is fiction."""

import tomllib
from dataclasses import replace

import pytest

from digest.feeds.link_list import parse_link_list
from digest.feeds.well_known import channel_feed, known_feed, without_handle
from tests.sites import Item
from tests.world import links

CARDS = {
    "headings": '<article><h2><a href="{link}">{title}</a></h2><a href="/tag/sea">Sea</a>'
    '<a href="{link}-talk">Comments</a></article>',
    "whole cards": '<a class="card" href="{link}"><span>News</span><h3>{title}</h3><p>A long day.</p></a>',
    "read more": '<div><h3>{title}</h3><p>It was a long day.</p><p><a href="{link}">Read more</a></p></div>',
    "plain cards": '<a href="{link}"><div><p>Research</p><p>{title}</p></div><span>December 5, 2031</span>'
    "<p>It was a long day on the quay, and the lamp came late.</p></a>",
    "dated list": '<li>5 March 2031 <a href="{link}">{title}</a></li>',
}
ITEMS = [Item(f"The harbour gets its lamp number {n}", f"https://post.example/lamp-{n}") for n in range(4)]


def front_page(items, card=CARDS["headings"]):
    def others(name):
        return "".join(
            f'<h3><a href="/{name}/all-about-the-{n}th">All about our own {name} {n}</a></h3>'
            for n in range(3)
        )

    listed = "".join(card.format(link=item.link, title=item.title) for item in items)
    body = f'<nav>{others("menu")}</nav><main>{listed}<a href="/page/2">Older</a></main>'
    return f"<!doctype html><title>Home | Harbour Post</title>{body}<footer>{others('foot')}</footer>"


def found(html, selector=None):
    page = parse_link_list(html.encode(), "https://post.example/", "text/html", selector)
    return [Item(entry.title, entry.url) for entry in page.entries]


@pytest.mark.parametrize("card", CARDS)
def test_the_articles_of_a_page_are_found_with_their_titles(card):
    assert found(front_page(ITEMS, CARDS[card])) == ITEMS


@pytest.mark.parametrize("selector", ["main h2 a", "main h2", "article"])
def test_a_selector_may_match_links_or_what_holds_them(selector):
    assert found(front_page(ITEMS), selector) == ITEMS


def test_new_links_are_sent_once_and_the_first_poll_is_no_flood(each_world):
    world, site = each_world, each_world.site()
    world.configure({"url": site.serve("/", front_page(items := world.news(site, 8))), "scrape": True})
    world.run()
    site.serve("/", front_page((newer := world.news(site, 2)) + items[:6]))
    world.run()
    site.serve("/", front_page(replace(item, link=f"{item.link}.html") for item in newer + items))
    world.run()
    assert world.published() == links(items[:5] + newer)
    assert (world.article(newer[0]).text, world.article(newer[0]).outlet) == (newer[0].text, "Harbour Post")


def test_a_redesign_fails_with_its_cause_until_it_has_settled(world):
    site = world.site()
    url = site.serve("/", front_page(world.news(site, 3)))
    world.configure({"url": url, "scrape": True})
    world.poll()
    site.serve("/", front_page([]))
    assert "no list of articles" in world.poll().failures[url]
    site.serve("/", front_page(world.news(site, 40)))
    assert "suddenly lists 40 links where it had 3" in world.poll().failures[url]
    world.later(days=3)
    totals = world.poll()
    assert (totals.failures, totals.new, totals.backlog) == ({}, 5, 35)


def test_a_new_selector_holds_at_once_and_brings_no_flood(world):
    site = world.site()
    url = site.serve("/", front_page(world.news(site, 9)), ETag='"1"')
    world.configure({"url": url, "scrape": "article:last-of-type"})
    world.poll()
    world.configure({"url": url, "scrape": "article"})
    totals = world.poll()
    assert (totals.new, totals.backlog) == (5, 3)


def test_robots_txt_holds_for_a_page_of_links(world):
    site = world.site()
    site.serve("/robots.txt", "User-agent: *\nDisallow: /", "text/plain")
    world.configure({"url": (url := site.serve("/", front_page(ITEMS))), "scrape": True})
    assert ("robots.txt" in world.poll().failures[url], site.hits("/")) == (True, [])


def test_adding_a_site_without_a_feed_shows_its_articles_and_writes_scrape(world):
    site = world.site()
    world.configure()
    page = "Notice: the cache is full. " + front_page(items := world.news(site, 4))
    assert items[0].title in world.command("feeds", "add", site.serve("/", page)).stdout
    world.command("feeds", "add", site.serve("/more", page), "--scrape", "h2")
    assert (
        "matches no link"
        in world.command("feeds", "add", site.serve("/x", page), "--scrape", "h6", status=1).stderr
    )
    assert [feed["scrape"] for feed in tomllib.loads(world.config.read_text())["feeds"]] == [True, "h2"]


def test_adding_an_account_finds_its_feed_without_asking_for_its_page(world):
    site = world.site()
    world.configure()
    feed = site.feed([], "/@wren.rss")
    assert feed in world.command("feeds", "add", f"{site.base}/@wren").stdout
    assert site.hits("/@wren") == []


@pytest.mark.parametrize(
    ("address", "feed"),
    [
        ("https://youtube.com/channel/UC1/videos", "https://www.youtube.com/feeds/videos.xml?channel_id=UC1"),
        (
            "https://m.youtube.com/playlist?list=PL1",
            "https://www.youtube.com/feeds/videos.xml?playlist_id=PL1",
        ),
        ("https://www.youtube.com/@wren", None),
        ("https://old.reddit.com/r/boats/", "https://www.reddit.com/r/boats/.rss"),
        ("https://reddit.com/r/boats/top/?t=week", "https://www.reddit.com/r/boats/top/.rss?t=week"),
        ("https://reddit.com/r/boats/.rss", None),
        ("https://github.com/ida/tide.js", "https://github.com/ida/tide.js/releases.atom"),
        ("https://github.com/ida/tide/releases/tag/v1", "https://github.com/ida/tide/releases.atom"),
        ("https://github.com/ida/tide/tags", "https://github.com/ida/tide/tags.atom"),
        ("https://github.com/ida/tide/tags.atom", None),
        ("@wren@toot.example", "https://toot.example/@wren.rss"),
        ("https://other.example/@wren@toot.example", "https://toot.example/@wren.rss"),
    ],
)
def test_where_platforms_keep_their_feeds(address, feed):
    assert known_feed(without_handle(address)) == feed


def test_a_channel_with_a_handle_is_known_from_its_page():
    channel = "UC" + "a" * 22
    assert channel_feed(f'{{"externalId":"{channel}"}}', "https://www.youtube.com/@wren").endswith(channel)


@pytest.mark.parametrize("date", ["", '<time datetime="2020-01-05T10:00:00Z"></time>'])
def test_a_list_that_grows_longer_does_not_send_its_archive(world, date):
    site = world.site()
    new, *items = world.news(site, 13)
    card = CARDS["headings"].replace("</h2>", f"</h2>{date}")
    world.configure({"url": site.serve("/", front_page(items[:4], card)), "scrape": True})
    world.run()
    before = world.published()
    site.serve("/", front_page([new, *items], card))
    world.run()
    assert set(world.published()) - set(before) == {new.link}


def test_a_page_that_adds_its_news_at_the_end_sends_them(world):
    site = world.site()
    items = world.news(site, 6)
    world.configure({"url": site.serve("/", front_page(items[:4])), "scrape": True})
    world.run()
    site.serve("/", front_page(items))
    world.run()
    assert world.published() == links(items)
