"""Entries that are no plain articles: their kind, media, publisher and discussion. All of it is fiction."""

from base64 import urlsafe_b64encode
from html import escape

import pytest

from digest.feeds.field_text import parse_duration
from digest.feeds.outlets import outlet_name
from digest.model.entry import Discussion, Enclosure
from digest.store import discussions
from digest.store.tables import unread
from tests.sites import RSS
from tests.test_feed_parsing import json_feed, only, rss

LINK = "https://post.example/7"
SOUND = '<enclosure url="/7.mp3" type="audio/mpeg"/>'
PROSE = "<p>The ferry crosses the harbour again from Monday, with room for thirty bicycles.</p>"


def item(title="Tides", link=LINK, html="", more=""):
    return f"<title>{title}</title><link>{escape(link)}</link><description>{escape(html)}</description>{more}"


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"html": PROSE}, "article"),
        ({"more": SOUND}, "episode"),
        ({"more": '<enclosure url="/7.m4a"/>'}, "episode"),
        ({"more": SOUND, "html": PROSE * 60}, "article"),
        ({"more": f"{SOUND}<itunes:duration>90</itunes:duration>", "html": PROSE * 60}, "episode"),
        ({"more": '<enclosure url="/7.pdf" type="application/pdf"/>'}, "article"),
        ({"more": '<media:group><media:content url="/7" medium="video"/></media:group>'}, "video"),
        ({"link": "https://www.youtube.com/watch?v=abc"}, "video"),
        ({"title": "", "html": PROSE}, "post"),
        ({"title": "", "html": PROSE * 20}, "article"),
        ({"title": "", "html": "The ferry crosses the…"}, "article"),
        ({"html": '<img src="/7.png" title="The moon > the sea.">'}, "comic"),
        ({"html": '<img src="/comics/7.png"><p>New today!</p>'}, "comic"),
        ({"html": '<img src="/7.png" alt="The ferry at the quay">'}, "article"),
        (
            {"html": '<img src="/7.png" title="The ferry">', "link": f"{LINK}/the-ferry-sails-again"},
            "article",
        ),
        ({"link": "https://forge.example/ida/tide/releases/tag/spring"}, "release"),
        ({"title": "v2.4"}, "release"),
        ({"title": "5.3.2031"}, "article"),
        ({"title": "Why 2.4.0 took a year"}, "article"),
    ],
)
def test_the_kind_of_an_entry(fields, kind):
    assert only(rss(item(**fields))).kind == kind


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("1:02:03", 3723),
        ("62:03", 3723),
        ("754.2", 754),
        ("0", None),
        ("soon", None),
    ],
)
def test_durations(written, seconds):
    assert parse_duration(written) == seconds


def test_an_episode_has_its_sound_length_and_transcripts():
    more = f'{SOUND}<itunes:duration>2:00</itunes:duration><podcast:transcript url="/7.vtt" type="text/vtt"/>'
    entry = only(rss(item(more=more)))
    assert entry.transcripts == (Enclosure("https://news.example/7.vtt", "text/vtt"),)
    attachment = {"url": "/7.mp3", "mime_type": "audio/mpeg", "duration_in_seconds": 120}
    for each in (entry, only(json_feed({"title": "Tides", "attachments": [attachment]}))):
        assert (each.kind, each.media, each.duration) == ("episode", "https://news.example/7.mp3", 120)


def test_the_first_real_picture_of_the_html_is_the_image():
    furniture = '<img src="/c.gif" width="1"><img src="/emoji/1.png"><img src="/share_icon.png">'
    assert (
        only(rss(item(html=f"{furniture}<img src='wall.jpg'>{PROSE}"))).image
        == "https://post.example/wall.jpg"
    )


PACKED = urlsafe_b64encode(b'\x08\x13"\x16' + LINK.encode() + b"\xd2\x01\x00").decode().rstrip("=")


@pytest.mark.parametrize(
    ("link", "linked"),
    [
        (f"https://search.example/url?rct=j&url={LINK}&ct=ga", LINK),
        ("https://search.example/news/apiclick.aspx?url=https%3a%2f%2fpost.example%2f7%3futm_id=1", LINK),
        (f"https://news.google.com/rss/articles/{PACKED}?oc=5", LINK),
        (f"https://search.example/translate?url={LINK}", None),
        ("https://search.example/url?q=javascript:go()&x=http", None),
    ],
)
def test_a_wrapper_stands_for_the_address_in_it(link, linked):
    assert only(rss(item(link=link))).linked == linked


@pytest.mark.parametrize(
    ("html", "more", "discussion"),
    [
        (
            "<p>Points: 1,204</p><p># Comments: 7</p>",
            "<comments>/t/1</comments>",
            ("https://news.example/t/1", 1204, 7),
        ),
        ('37 points, <a href="https://vote.example/1">2 comments</a>', "", ("https://vote.example/1", 37, 2)),
        (
            "They won by 12 points.",
            f"<comments>{LINK}/#comments</comments><slash:comments>3</slash:comments>",
            (None, None, 3),
        ),
        ("They won by 12 points.", f"<comments>{LINK}/comments</comments>", (None, None, None)),
    ],
)
def test_the_discussion_of_an_entry(html, more, discussion):
    assert only(rss(item(html=html, more=more))).discussion == Discussion(*discussion)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Example.com - RSS Channel - App International Edition", "Example.com"),
        ("Sailing | The Harbour Post", "The Harbour Post"),
        ("Top Stories - Quay Times", "Quay Times"),
        ("Quay Times RSS Feed", "Quay Times"),
        ("Quay Times – all that happens between the lock and the light", "Quay Times"),
        ("Knots: A Diary", "Knots: A Diary"),
        ("Tinker News", "Tinker News"),
        ("Quay Times |", "Quay Times"),
        ("» Quay Times -", "Quay Times"),
        ("Latest posts", "harbourpost.example"),
    ],
)
def test_an_outlet_is_named_as_a_person_would(title, name):
    assert outlet_name(title, "https://www.harbourpost.example/") == name


def test_a_news_search_gives_the_publisher_and_no_list_of_headlines(each_world):
    site = each_world.site()
    cited = '<a href="/1">Rovers 2 - 1 City</a>&nbsp;<font>Quay Times</font>'
    source = '<source url="https://quay.example">Quay Times</source>'
    feed = rss(item("Rovers 2 - 1 City - Quay Times", f"{site.base}/1", cited, source))
    each_world.configure(site.serve("/feed", feed, RSS))
    each_world.poll()
    (article,) = each_world.stored()
    assert (article.title, article.outlet, article.summary) == ("Rovers 2 - 1 City", "Quay Times", ())


def test_kinds_are_stored_and_only_an_articles_page_is_requested(world):
    site = world.site()
    feed = rss(
        f"<title>Tides</title>{SOUND}",
        item("", f"{site.base}/post", PROSE),
        item(
            "v2.4.0",
            f"{site.base}/ida/tide/releases/tag/v2.4.0",
            more="<content:encoded>Faster.</content:encoded>",
        ),
    )
    world.configure(site.serve("/feed", feed, RSS))
    world.poll()
    episode, post, release = world.stored()
    assert (episode.media, post.text_source, release.title) == (f"{site.base}/7.mp3", "feed", "tide v2.4.0")
    assert [seen.path for seen in site.requests] == ["/feed"]


def test_each_aggregator_keeps_its_own_figures_up_to_date(each_world):
    world, site = each_world, each_world.site()
    (news,) = world.news(site, 1)

    def list_at(name, points):
        entry = item(news.title, news.link, f"Points: {points}", f"<comments>/{name}/1</comments>")
        return site.serve(f"/{name}", rss(entry), RSS)

    world.configure(list_at("a", 5), list_at("b", 9))
    world.poll()
    list_at("a", 80)
    world.poll()
    (article,) = world.stored()
    assert sorted(article.discussions) == [f"{site.base}/a/1", f"{site.base}/b/1"]
    with world.context() as context, context.database.reading() as tx:
        said = discussions.by_article(tx, [article.id])[article.id]
    assert sorted(each.points for each in said.values()) == [9, 80]


def test_a_link_blogs_comment_is_not_taken_for_the_article(world):
    site = world.site()
    (news,) = world.news(site, 1)
    comment = escape(f'{PROSE * 8}<a href="https://blog.example/7">★</a>')
    more = f"<guid>https://blog.example/7</guid><content:encoded>{comment}</content:encoded>"
    world.configure(site.serve("/feed", rss(item(news.title, news.link, more=more)), RSS))
    world.poll()
    assert world.article(news).text == news.text


def test_an_entry_that_was_queued_with_its_texts_alone_is_still_read(world):
    site = world.site()
    (news,) = world.news(site, 1)
    page = site.routes[site.path(news)]
    site.serve(site.path(news), status=503)
    world.configure(site.feed([news]))
    world.poll()
    with world.context() as context, context.database.writing() as tx:
        assert tx.execute(unread.update().values(entry=None)).rowcount == 1
    site.routes[site.path(news)] = page
    world.poll()
    assert world.article(news).text == news.text


@pytest.mark.parametrize(
    "html",
    [
        f'<p>Read this:</p><p><a href="{LINK}"><span class="invisible">https://</span>{LINK[8:]}</a></p>',
        f"Read this:\n\n{LINK}",
        f'<p><a href="https://c.example/@ann">@ann</a> wrote <a href="{LINK}">the best piece</a> on it.</p>',
    ],
)
def test_a_post_is_mailed_with_the_link_that_it_recommends(world, html):
    site = world.site()
    post = f"<link>{site.base}/1</link><description>{escape(html)}</description>"
    world.configure(site.serve("/feed", rss(post)))
    world.run()
    assert f'href="{LINK}"' in world.mail.to()[0].get_body(["html"]).get_content()
