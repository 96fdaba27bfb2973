"""Cleaning and comparing links, and finding a site's feed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.feeds.discover import feed_links
from digest.feeds.links import canonical, clean_link

BASE = "https://news.example/world/"
PIECES = ["http://", "HTTPS://", "//", "a.example", "é", "\ud800", "utm_id=1", "%2f", "80", *"/?#&=@:[]. \n"]


@pytest.mark.parametrize(
    ("href", "link"),
    [
        ("ferry", "https://news.example/world/ferry"),
        ("//a.example/x y", "https://a.example/x%20y"),
        ("\n https://a.example/?z=%7e&utm_source=x&a=1&fbclid=2#top ", "https://a.example/?z=%7e&a=1#top"),
        ("https://a.example/x?ref=rss#xtor=RSS-1", "https://a.example/x"),
        ("https://a.example/x?ref=main&source=wire", "https://a.example/x?ref=main&source=wire"),
        ("HTTP://me:secret@a.example/@ida", "http://a.example/@ida"),
        ("java\nscript:go()", None),
        ("mailto:ida@a.example", None),
        ("http://", None),
        ("http://[broken/", None),
        ("http://a.example:port/", None),
        ("", None),
    ],
)
def test_a_link_is_cleaned_and_otherwise_left_alone(href, link):
    assert clean_link(href, BASE) == link


@pytest.mark.parametrize(
    "other",
    [
        "http://www.A.example:80/caf%c3%a9/?b=x+y&a=1",
        "https://a.example:443/café?a=%31&utm_medium=rss&b=x%20y#comments",
    ],
)
def test_spellings_of_one_link_are_equal(other):
    assert canonical(other) == canonical("https://a.example/caf%C3%A9?a=1&b=x%20y")


def test_different_articles_stay_different():
    ends = ["/a", "/A", "/a?p=1", "/a?p=2", "/a#!1", "/a#!2", "/a#/1", ":8080/a", "/a/b", "/a%2Fb"]
    assert len({canonical("https://a.example" + end) for end in ends}) == len(ends)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_web_link_or_none(href):
    assert isinstance(canonical(href), str)
    if link := clean_link(href, BASE):
        assert link.startswith(("http://", "https://"))
        assert canonical(clean_link(link, BASE)) == canonical(link)


def test_advertised_feeds_come_first_then_anchors_then_usual_paths():
    page = b"""<link rel="alternate" type="application/rss+xml" title="Comments" href="/c.xml">
        <link rel="alternate" type="application/json" href="/api/pages/1">
        <link rel="alternate" type="text/xml+oembed" href="/embed">
        <link rel="Alternate" type="application/atom+xml" href="posts.atom">
        <a href="https://friend.example/rss">A friend</a> <a href="/subscribe">RSS</a>
        <a href="/how-to-feed-gulls">Why you should never feed the gulls</a>
        <a href="javascript:rss()">RSS</a>"""
    found = feed_links(page, BASE, "text/html")
    assert found[:5] == [
        "https://news.example/world/posts.atom",
        "https://news.example/c.xml",
        "https://news.example/subscribe",
        "https://friend.example/rss",
        "https://news.example/world/feed",
    ]
    assert "https://news.example/rss.xml" in found


def test_a_page_may_name_its_own_base():
    page = b'<base href="/blog/"><link rel="alternate" type="application/feed+json" href="all.json">'
    assert feed_links(page, BASE, None)[0] == "https://news.example/blog/all.json"
