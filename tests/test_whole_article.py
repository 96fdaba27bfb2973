"""An article is read whole, and one page is one article. The texts are fiction."""

import json
from dataclasses import replace

import pytest

from digest.pages.extract import PageVisit, read_html
from tests.sites import page
from tests.test_page_reading import OTHER, STORY, TITLE, p
from tests.world import links

URL = "https://post.example/news/ferry"
LONG = [f"{n}. {line}" for n in range(3) for line in STORY]


def visit(body, url=URL, number=1):
    return read_html(f"<title>{TITLE}</title>{body}", PageVisit(url, TITLE, number=number))


@pytest.mark.parametrize(
    "part", ['<div class="row"><div class="text">{}</div></div>', "<section>{}</section>"]
)
def test_a_body_that_adverts_split_is_read_to_its_end(part):
    body = "<div><span>Advertisement</span></div>".join(
        part.format(p(*lines)) for lines in (LONG[:10], LONG[10:11], LONG[11:])
    )
    assert visit(f"<article><h1>{TITLE}</h1>{body}</article>").document.text == "\n".join(LONG)


def test_the_first_heading_of_a_list_is_kept():
    body = "".join(f"<h2>Tip {n}</h2>{p(line)}" for n, line in enumerate(STORY))
    assert visit(f"<div>{p('By Ann')}{body}</div>").document.text.startswith("Tip 0\n")


@pytest.mark.parametrize(
    ("before", "data"),
    [
        ("", {"@graph": [{"articleBody": "\n".join(STORY)}]}),
        (
            "",
            {
                "more": [{"title": "Bus fares", "body": p(OTHER) * 9}],
                "post": {"title": TITLE, "body": p(*STORY)},
            },
        ),
        ("window.__STATE__ = ", {"title": {"rendered": TITLE}, "content": {"rendered": p(*STORY)}}),
        ("", {"headline": TITLE, "body": [{"type": "text", "text": line} for line in STORY]}),
        (
            "",
            {
                "title": TITLE,
                "body": [
                    {"children": [{"_type": "span", "text": half} for half in (line[:9], line[9:])]}
                    for line in STORY
                ],
            },
        ),
    ],
)
def test_a_body_in_a_scripts_state_is_read(before, data):
    script = before + json.dumps(data).replace("<", r"\u003c")
    assert visit(f"<p>Please wait.</p><script>{script}</script>").document.text == "\n".join(STORY)


@pytest.mark.parametrize(
    ("url", "number", "link", "followed"),
    [
        (URL, 1, "/news/ferry/2/", True),
        (URL + "/", 1, "page/2", True),
        (URL + "?id=7", 1, "?id=7&page=2", True),
        (URL + ".html", 1, "ferry-2.html", True),
        (URL + "?page=2", 2, "?page=3", True),
        (URL + "/2", 2, "3", True),
        (URL + '"s_(boat)', 1, "?page=2", True),
        (URL + "-fähre", 1, URL + "-fähre/2", True),
        (URL, 1, "/news/ferry-2", False),
        (URL, 1, "/news/page/2", False),
        (URL, 1, "/news/ferry/comment-page-2", False),
        (URL, 1, "https://other.example/news/ferry/2", False),
        ("https://post.example/comic/1/", 1, "/comic/2/", False),
        ("https://post.example/?p=1", 1, "/?p=2", False),
    ],
)
def test_only_the_same_address_with_the_next_number_is_the_next_page(url, number, link, followed):
    assert bool(visit(f'{p(*STORY)}<a href="{link}">Next</a>', url, number).next_page) == followed


def test_an_articles_pages_are_joined_as_far_as_they_can_be_had(world):
    site = world.site()
    (item,) = world.news(site, 1)
    path, lines = site.path(item), item.text.split("\n")
    site.serve("/robots.txt", f"User-agent: *\nDisallow: {path}/3", "text/plain")
    site.serve(path, page(item.title, "\n".join(lines[:3])) + f'<a href="{path}/2">2</a>')
    site.serve(f"{path}/2", page(item.title, "\n".join([lines[0], *lines[3:]])) + '<a href="3">3</a>')
    world.configure(site.feed([item]))
    world.poll()
    assert (world.article(item).text, site.hits(f"{path}/3")) == (item.text, [])


@pytest.mark.parametrize(
    "wrapper",
    [
        """<noscript><meta http-equiv="Refresh" content="0;URL='{}'"></noscript>""",
        '<link rel="amphtml" href="{}">',
    ],
    ids=["meta refresh", "AMP"],
)
def test_an_empty_page_is_followed_to_its_article_but_not_in_circles_or_to_a_private_address(world, wrapper):
    site, private = world.site(), world.site()
    items = world.news(site, 3)
    targets = (
        site.serve("/real", page(items[0].title, items[0].text)),
        items[1].link,
        private.serve("/x", "Secret"),
    )
    for item, target in zip(items, targets, strict=True):
        site.serve(site.path(item), wrapper.format(target) + "<p>One moment.</p>")
    world.configure(site.feed(items))
    world.poll()
    assert [world.article(item).text for item in items] == [items[0].text, items[1].teaser, items[2].teaser]
    assert not private.requests


def test_a_short_article_stands_when_its_amp_page_is_missing(world):
    site = world.site()
    (item,) = world.news(site, 1)
    short = item.text[: item.text.index(".") + 1]
    site.serve(site.path(item), f'<link rel="amphtml" href="/gone">{page(item.title, short)}')
    world.configure(site.feed([item]))
    world.poll()
    assert world.article(item).text == short


@pytest.mark.parametrize("polls", [1, 2])
@pytest.mark.parametrize("way", ["redirect", "canonical"])
def test_two_links_to_one_page_are_one_article_in_each_edition(each_world, way, polls):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    copy = f'<link rel="canonical" href="{item.link}">{page(item.title, item.text)}'
    other = (
        site.serve("/go", status=301, Location=item.link) if way == "redirect" else site.serve("/go", copy)
    )
    feeds = [site.feed([item]), site.feed([], "/more")]
    editions = [{"name": "all", "folder": "out"}, {"name": "more", "folder": "more", "feeds": feeds[1:]}]
    world.configure(*feeds, editions=editions)
    if polls == 2:
        world.run()
    site.feed([replace(item, link=other, guid="other")], "/more")
    world.run()
    world.run()
    (article,) = world.stored()
    assert world.published() == world.published("more") == [article.url]


@pytest.mark.parametrize("canonical", ["/", "/news"])
def test_pages_that_all_name_one_address_stay_apart(world, canonical):
    site = world.site()
    items = world.news(site, 3)
    for item in items:
        site.serve(site.path(item), f'<link rel="canonical" href="{canonical}">{page(item.title, item.text)}')
    world.configure(site.feed(items))
    world.run()
    assert world.published() == links(items)


def test_entries_that_are_all_sent_to_one_unrelated_page_stay_apart(world):
    site = world.site()
    items = world.news(site, 2, teaser="")
    for item in items:
        site.serve(
            site.path(item), status=302, Location=site.serve("/join", page("Join", "\n".join(LONG * 4)))
        )
    world.configure(site.feed(items))
    world.run()
    assert world.published() == links(items)


def test_two_sites_copies_of_a_third_ones_page_are_two_reports(world):
    first, second = world.site(), world.site()
    (item,) = world.news(first, 1)
    copy = f'<link rel="canonical" href="https://agency.example/1">{page(item.title, item.text)}'
    feeds = [site.feed([replace(item, link=site.serve("/copy", copy))]) for site in (first, second)]
    world.configure(*feeds)
    world.run()
    assert [len(story["articles"]) for story in world.digests()[0]["stories"]] == [2]
