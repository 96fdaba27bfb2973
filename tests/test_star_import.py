"""Importing what was starred in another reader. The texts are fiction."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest import DigestError, Reader
from digest.feeds.star_files import read_stars
from digest.fetch import guard
from tests.taste_samples import ids, pieces, subjects

URL, TITLE, BODY = "https://gazette.example/regatta?day=1&boat=2", "Fog & regatta", "<p>It was put off.</p>"
MINIFLUX = {
    "total": 2,
    "entries": [
        {"url": URL, "title": TITLE, "content": BODY, "author": "Ada Vane", "tags": ["Sailing"]}
        | {"published_at": "2026-05-06T09:00:00+02:00", "feed": {"title": "Gazette"}, "starred": True},
        {"url": "https://gazette.example/unstarred", "title": "Not this", "starred": False},
    ],
}
FRESHRSS = {
    "id": "user/me/state/org.freshrss/starred",
    "items": [
        {"title": "Fog &amp; regatta", "canonical": [{"href": URL}], "content": {"content": BODY}}
        | {"published": 1778050800, "author": "Ada Vane", "origin": {"title": "Gazette"}}
        | {"categories": ["user/-/state/com.google/starred", "user/-/label/Sport", "Sailing"]}
    ],
}
FEEDLY = [
    {"title": TITLE, "originId": "tag:1", "alternate": [{"href": URL}], "summary": {"content": BODY}}
    | {"published": 1778050800000, "author": "Ada Vane", "origin": {"title": "Gazette"}}
    | {"keywords": ["Sailing"], "categories": [{"id": "user/1/category/x", "label": "Sport"}]}
]


@pytest.mark.parametrize("export", [MINIFLUX, FRESHRSS, FEEDLY])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_readers_export_gives_the_same_article(export, encoding):
    (entry,) = read_stars(json.dumps(export, indent=1).replace("\n", "\r\n").encode(encoding))
    assert (entry.url, entry.title, entry.content) == (URL, TITLE, BODY)
    assert (entry.author, entry.categories, entry.outlet) == ("Ada Vane", ("Sailing",), "Gazette")
    assert entry.published == datetime(2026, 5, 6, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"# Mine\n\n{URL}\n{URL}&utm_source=x\nfile:///notes\n", ""),
        (URL.removeprefix("https://"), ""),
        (json.dumps([URL]), ""),
        (f'// mine\n```json\n[{{"url": "{URL}"}}]\n```\n', ""),
        (f"- [{TITLE}]({URL})", TITLE),
        (f"Title;URL\r\n{TITLE};{URL}\r\n;\r\n", TITLE),
        (f'<DL><DT><A HREF="{URL.replace("&", "&amp;")}" ADD_DATE="1">Fog &amp; regatta</A></DL>', TITLE),
        (f'{{"url": "{URL}", "title": "{TITLE}"}}\n{{"url": null}}\n', TITLE),
    ],
)
def test_lists_and_bookmarks_give_their_addresses(text, title):
    assert [(entry.url, entry.title) for entry in read_stars(text.encode())] == [(URL, title)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "No starred articles"),
        (b'{"error_message": "access unauthorized"}', "No starred articles"),
        (json.dumps(MINIFLUX).encode()[:-9], "not valid JSON"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b"PK\3\4", "Unpack it"),
        (b'<?xml version="1.0"?><opml version="2.0"/>', "digest feeds"),
    ],
    ids=range(6),
)
def test_other_files_are_refused_with_the_cause(body, cause):
    with pytest.raises(DigestError, match=cause):
        read_stars(body)


KEYS = st.sampled_from(["title", "content", "published", "tags", "origin", "alternate", "href", "author"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_no_odd_field_costs_an_article(fields):
    assert [entry.url for entry in read_stars(json.dumps([fields | {"url": URL}]).encode())] == [URL]


def test_stars_are_saved_once_and_are_a_first_taste_but_never_news(each_world):
    world, site = each_world, each_world.site()
    known = pieces(world, site, "chess", 1, hours_old=100)
    news = pieces(world, site, "baking", 5) + pieces(world, site, "chess", 3)
    world.configure(site.feed(news + known))
    world.poll()
    stars = known + pieces(world, site, "chess", 4)
    entries = [{"url": each.link, "title": each.title, "content": each.text} for each in stars]
    (world.folder / "stars.json").write_text(json.dumps({"entries": entries}))
    for _ in range(2):
        assert world.command("taste", "--import", "stars.json").stdout.count("Saved: #") == 5
    assert len(world.stored()) == 13
    assert [(each["id"], each["text"]) for each in world.records("export", "--saved")] == sorted(
        zip(ids(world, stars), (each.text for each in stars), strict=True)
    )
    world.run()
    assert subjects(world.digests()[0]["stories"]) == ["chess"] * 3 + ["baking"] * 5
    assert not any(site.hits(site.path(each)) for each in stars)


def test_a_list_of_addresses_never_leads_to_a_private_one_not_even_a_feeds_own(world, caplog):
    site = world.site()
    world.configure(site.feed([]))
    (item,) = world.news(site, 1)
    with world.archive() as archive:
        (article,) = Reader(archive).import_stars(item.link.encode())
    assert (article.url, article.text_source) == (item.link, "none")
    assert "private address" in caplog.text
    assert site.requests == []
    world.poll()
    assert site.pages_asked() == []


def test_listed_pages_are_read_and_one_that_fails_for_now_comes_with_the_next_import(world, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda address: address == "127.0.0.1")
    site = world.site()
    world.configure()
    good, busy = world.news(site, 2)
    page = site.routes[site.path(busy)]
    site.serve(site.path(busy), status=503)
    listed = f"{good.link}\n{busy.link}\n".encode()
    with world.archive() as archive:
        assert [each.title for each in Reader(archive).import_stars(listed)] == [good.title]
        site.routes[site.path(busy)] = page
        assert [each.title for each in Reader(archive).import_stars(listed)] == [good.title, busy.title]
    assert (world.article(good).text, site.hits(site.path(good))) == (good.text, [200])


def test_one_page_of_many_stars_says_how_to_get_the_next(caplog):
    def page(number):
        return json.dumps({"total": 2, "entries": [{"url": f"https://a.example/{number}"}]}).encode()

    assert (len(read_stars(page(1) + page(2))), caplog.text) == (2, "")
    read_stars(page(1))
    assert "1 of your 2 stars. Export the next with `offset=1`" in caplog.text
