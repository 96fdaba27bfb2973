"""Promise 1: nothing is sent twice, and nothing is dropped."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.sites import RSS, Item, rss
from tests.world import links

HOUR = timedelta(hours=1)
SAME_ARTICLE = {
    "new guids": lambda item: replace(item, guid=f"new-{item.guid}"),
    "new links": lambda item: replace(item, link=f"{item.link}-moved"),
    "new guids and links": lambda item: replace(item, guid=f"new-{item.guid}", link=f"{item.link}-moved"),
    "https and tracking": lambda item: replace(
        item, guid=None, date=None, link=f"https{item.link[4:]}/?utm_id=1"
    ),
    "edited": lambda item: replace(
        item, title=f"Corrected {item.guid}", teaser="Now fixed.", date=item.date + HOUR
    ),
    "rewritten but for the guid": lambda item: replace(
        item, title=f"Anew {item.guid}", link=f"{item.link}-2", teaser="Now fixed.", date=item.date + HOUR
    ),
    "edited with a new slug": lambda item: replace(
        item, title=f"Update: {item.title}", link=f"{item.link}-2", teaser="Now fixed.", date=item.date + HOUR
    ),
}


@pytest.mark.parametrize("change", SAME_ARTICLE)
def test_a_changed_entry_is_not_sent_again(world, change):
    site = world.site()
    items = world.news(site, 3)
    world.configure(site.feed(items))
    world.run()
    site.feed(map(SAME_ARTICLE[change], items))
    assert world.run().new == 0
    assert world.published() == links(items)
    assert len(site.pages_asked()) == 3


def test_undated_entries_with_new_guids_and_links_are_known_by_their_text(each_world):
    site = each_world.site()
    items = each_world.news(site, 3, hours_old=None)
    each_world.configure(site.feed(items))
    each_world.run()
    site.feed(map(SAME_ARTICLE["new guids and links"], items))
    each_world.run()
    assert each_world.published() == links(items)


@pytest.mark.parametrize("window", [1, 3], ids=["one at a time", "side by side"])
@pytest.mark.parametrize("shared", ["guid", "link", "title"])
def test_distinct_items_that_share_a_field_are_all_kept_once(world, shared, window):
    site, items = world.site(), []
    world.configure({"url": site.feed([]), "full_text": False})
    for _ in range(3):
        value = f"{site.base}/today" if shared == "link" else "The same every day"
        items = world.news(site, window, inline=True, **{shared: value}) + items
        site.feed(items[: 2 * window - 1])
        world.run()
        world.later(days=1)
    assert len(set(world.published(field="id"))) == len(world.published()) == len(items)


def test_the_page_of_a_shared_link_is_not_taken_for_each_article(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 2, link=site.serve("/", "<p>Home</p>"))))
    world.poll()
    assert site.hits("/") == []
    assert [article.text_source for article in world.stored()] == ["teaser", "teaser"]


def test_an_entry_listed_twice_is_one_article(world):
    site = world.site()
    (item,) = world.news(site, 1)
    world.configure(site.feed([item, replace(item, guid="again", link=f"{item.link}?utm_source=x")]))
    world.run()
    assert world.published() == [item.link]


def test_items_without_title_link_id_or_date_are_kept_once(world):
    site = world.site()
    bare = world.news(site, 3, title="", link=None, guid=None, hours_old=None)
    world.configure(site.feed(bare[:2]))
    world.run()
    site.feed(reversed(bare))
    world.run()
    assert world.published(field="title") == sorted(item.teaser for item in bare)


def test_an_article_in_two_feeds_belongs_to_the_editions_of_both(each_world):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    feeds = [{"url": site.feed([item], "/a"), "section": "A"}, {"url": site.feed([], "/b"), "section": "B"}]
    editions = [
        {"name": "a", "sections": ["a"], "folder": "a"},
        {"name": "b", "sections": ["B"], "folder": "b"},
    ]
    world.configure(*feeds, editions=[*editions, {"name": "all", "folder": "all"}])
    world.run()
    site.feed([replace(item, guid="other", link=f"{item.link}?utm_source=b")], "/b")
    world.run()
    assert [world.published(folder) for folder in ("a", "b", "all")] == [[item.link]] * 3
    assert (len(world.stored()), len(site.pages_asked())) == (1, 1)


def test_backlog_that_another_feed_lists_as_news_is_read_and_sent(world):
    site = world.site()
    (old,), (new,) = world.news(site, 1, hours_old=200), world.news(site, 1)
    world.configure(site.feed([new, old], "/a"), site.feed([new], "/b"))
    world.run()
    site.feed([old, new], "/b")
    world.run()
    assert world.published() == links([old, new])
    assert world.article(old).text_source == "page"


def test_a_link_post_is_the_article_that_it_links(world):
    blog, paper = world.site(address="localhost"), world.site()
    (item,) = world.news(paper, 1)
    post = f'{{"id": "1", "title": "{item.title}", "url": "{blog.base}/1", "external_url": "{item.link}"}}'
    feed = blog.serve("/feed", f'{{"version": "https://jsonfeed.org/version/1.1", "items": [{post}]}}', RSS)
    world.configure(feed, paper.feed([]))
    world.poll()
    assert world.article(item).text == item.text


def test_old_articles_never_return_as_new_after_their_text_has_gone(each_world):
    world, site = each_world, each_world.site()
    items = world.news(site, 2)
    world.configure(site.feed(items), keep="30d")
    world.run()
    world.later(days=31)
    site.feed((newer := world.news(site, 1)) + items)
    world.run()
    assert world.published() == links(items + newer)
    assert [bool(article.text) for article in world.stored()] == [False, False, True]
    with world.archive() as archive:
        assert [hit.url for hit in archive.search(items[0].title) if not hit.partial] == [items[0].link]
        assert archive.search(items[0].text.split()[-1]) == []


def test_an_article_is_still_known_by_its_first_link_after_that_has_changed(each_world):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    world.configure(site.feed([item], "/a"), site.feed([], "/b"))
    world.run()
    site.feed([moved := replace(item, link=f"{item.link}-moved")], "/a")
    world.run()
    site.feed([item, replace(moved, guid="again")], "/b")
    assert not world.run().failures
    assert world.published() == [item.link]


@pytest.mark.parametrize("hours_old", [None, 1], ids=["undated", "with one date"])
def test_a_recurring_item_is_not_taken_for_the_one_that_has_scrolled_off(world, hours_old):
    site = world.site()
    items = world.news(site, 5, hours_old, title="Daily briefing", teaser="All that you need to know today.")
    world.configure(site.feed([]))
    for start in range(4):
        site.feed(items[start : start + 2])
        world.run()
    assert world.published() == links(items)


def test_a_feed_that_is_out_of_the_config_for_some_days_loses_nothing_but_later_starts_afresh(world):
    site, other = world.site(), world.site().feed([])
    world.configure(feed := site.feed(wanted := world.news(site, 1)), other)
    world.run()
    for days, kept in ((5, True), (30, False)):
        world.configure(other)
        site.feed(missed := world.news(site, 1))
        world.run()
        world.later(days=days)
        world.configure(feed, other)
        world.run()
        wanted += missed * kept
    assert world.published() == links(wanted)


RAIN = "Heavy rain will spread from the west, and low roads by the river may flood."
SUN = "A dry day follows, with long sunny spells and hardly any breeze."


def bulletins_kept(world, bulletins, *, beside=0, link="/today", hours=24, new_guids=False):
    """Serve titles and texts in turn under one link, and return the texts that became articles."""
    site = world.site()
    others = world.news(site, beside)
    world.configure({"url": site.feed([]), "full_text": False})
    for number, (title, text) in enumerate(bulletins):
        date = world.now if hours else None
        site.feed(
            [Item(title, site.base + link, teaser=text, guid=f"{number * new_guids}", date=date), *others]
        )
        world.poll()
        world.later(hours=hours)
    return [article.text for article in world.stored() if article.url == site.base + link]


@pytest.mark.parametrize(
    ("bulletins", "options"),
    [
        ([("Monday", RAIN), ("Tuesday", SUN)], {}),
        ([("Monday", RAIN), ("Tuesday", SUN)], {"hours": 0}),
        ([("Monday", RAIN), ("Tuesday", SUN)], {"beside": 2}),
        ([("Forecast", RAIN), ("Forecast", SUN), ("Forecast", RAIN)], {"hours": 1}),
        ([("Forecast", RAIN), ("Forecast", SUN)], {"hours": 1, "beside": 2, "new_guids": True}),
        ([("Forecast", f"{RAIN} Up to 9."), ("Forecast", f"{RAIN} Up to 7.")], {}),
    ],
    ids=["alone", "undated", "among others", "one title", "new guids", "from a template"],
)
def test_ever_new_items_under_one_link_are_all_kept(world, bulletins, options):
    assert bulletins_kept(world, bulletins, **options) == [text for _, text in bulletins]


@pytest.mark.parametrize(
    ("bulletins", "options"),
    [
        ([("Forecast", RAIN), ("Forecast", RAIN.replace("west", "east"))], {"hours": 1}),
        ([("Forecast", RAIN), ("Forecast", RAIN.replace("west", "east"))], {"link": "/2031/rain"}),
        ([("Forecast", RAIN), ("Forecast", RAIN)], {}),
        (
            [("Floods feared", RAIN), ("Town is spared", SUN)],
            {"beside": 2, "link": "/2031/storm-nears-the-town"},
        ),
    ],
    ids=["corrected", "corrected a day later", "dated now", "a running story"],
)
def test_an_edit_under_one_link_is_no_new_item(world, bulletins, options):
    assert bulletins_kept(world, bulletins, **options) == [RAIN]


@pytest.mark.parametrize("hours_old", [200, None], ids=["dated", "undated"])
def test_a_first_poll_that_broke_off_goes_on_without_loss_or_flood(each_world, hours_old):
    world, site = each_world, each_world.site()
    new, old = world.news(site, 5, hours_old and 1), world.news(site, 4, hours_old)
    whole = rss(new + old)
    world.configure(site.serve("/feed", whole[: whole.index(new[3].link) + 9], RSS, ETag='"1"'))
    assert world.run().new == 3
    site.serve("/feed", whole, RSS, ETag='"1"')
    world.run()
    site.feed([*new, *old, *(late := world.news(site, 1, hours_old))])
    world.run()
    assert (world.published(), len(world.stored())) == (links(new + late), 10)


@pytest.mark.parametrize(
    ("item", "before", "after"),
    [
        (
            "<title>Fog {n}</title><description>{}</description>",
            "<p>Fog lay on {n} boats.</p>",
            "Fog lay on {n} boats.",
        ),
        ("<title>{}</title><link>/news</link><pubDate>2031-01-0{n}</pubDate>", "F\ufffdhre {n}", "Fähre {n}"),
    ],
    ids=["markup", "encoding"],
)
def test_entries_that_an_earlier_release_read_otherwise_are_not_new(world, item, before, after):
    site = world.site()

    def show(spelling):
        items = (f"<item>{item.replace('{}', spelling).format(n=n)}</item>" for n in (1, 2))
        return site.serve("/feed", f"<rss><channel>{''.join(items)}</channel></rss>", RSS)

    world.configure({"url": show(before), "full_text": False})
    world.poll()
    show(after)
    world.poll()
    assert len(world.stored()) == 2
