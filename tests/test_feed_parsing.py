"""Reading RSS, Atom and JSON Feed. All sample texts are fiction."""

import contextlib
import gzip
import json
import re
from datetime import UTC, datetime
from html import escape as html_escape
from xml.sax.saxutils import escape

import feedparser
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.feeds.fingerprints import fingerprinted
from digest.feeds.parse import parse_feed
from digest.model.entry import Entry
from digest.model.errors import Unreadable

URL = "https://news.example/feeds/main.xml"
NAMESPACES = (
    'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" '
    'xmlns:media="http://search.yahoo.com/mrss/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" '
    'xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0"'
)
seeded = settings(derandomize=True, database=None, deadline=None)


def rss(*items):
    body = "".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0" {NAMESPACES}><channel><title>Harbour News</title>{body}</channel></rss>'


def atom(entry, attributes=""):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom" {NAMESPACES} {attributes}><entry>{entry}</entry></feed>'
    )


def json_feed(*items):
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items})


def entries(feed):
    return parse_feed(feed.encode(), URL).entries


def only(feed):
    (entry,) = entries(feed)
    return entry


FERRY = Entry(
    title="Ferry returns",
    url="https://news.example/ferry",
    guid="7",
    published=datetime(2024, 3, 5, 9, tzinfo=UTC),
    author="Ida Marsh",
    categories=("Travel",),
    image="https://news.example/ferry.jpg",
    teaser="It is back.",
    content="<p>It sailed at nine.</p>",
)
FERRY_RSS = rss(
    '<title>Ferry returns</title><link>/ferry?utm_source=rss</link><guid isPermaLink="false">7</guid>'
    "<pubDate>Tue, 05 Mar 2024 10:00:00 +0100</pubDate><dc:creator>Ida Marsh</dc:creator>"
    '<category><![CDATA[Travel]]></category><enclosure url="/ferry.jpg" type="image/jpeg"/>'
    "<description>It is back.</description><media:description>A caption</media:description>"
    "<content:encoded><![CDATA[<p>It sailed at nine.</p>]]></content:encoded>"
)
FERRY_ATOM = atom(
    '<title>Ferry returns</title><link rel="edit" href="/edit"/><link href="/ferry"/><id>7</id>'
    "<updated>2024-04-01T00:00:00Z</updated><published>2024-03-05T09:00:00Z</published>"
    '<author><name>Ida Marsh</name></author><category term="Travel"/><media:thumbnail url="/ferry.jpg"/>'
    '<summary>It is back.</summary><content type="html">&lt;p&gt;It sailed at nine.&lt;/p&gt;</content>'
    "<source><id>8</id><title>Elsewhere</title><updated>2020-01-01T00:00:00Z</updated></source>"
)
FERRY_JSON = json_feed(
    {
        "id": 7,
        "title": "Ferry returns",
        "url": "/ferry",
        "date_published": "2024-03-05T09:00:00Z",
        "authors": [{"name": "Ida Marsh"}],
        "tags": ["Travel"],
        "image": "/ferry.jpg",
        "summary": "It is back.",
        "content_html": "<p>It sailed at nine.</p>",
    }
)


@pytest.mark.parametrize("feed", [FERRY_RSS, FERRY_ATOM, FERRY_JSON], ids=["rss", "atom", "json"])
def test_every_format_gives_the_same_entry(feed):
    assert only(feed) == FERRY


def test_rss_1_is_read():
    entry = only(
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" '
        f'{NAMESPACES}><channel><title>T</title></channel><item rdf:about="urn:1"><title>Ferry</title>'
        "<link>/a</link><dc:date>2024-03-05T09:00:00Z</dc:date></item></rdf:RDF>"
    )
    assert entry == Entry("Ferry", "https://news.example/a", "urn:1", FERRY.published)


def test_rss_written_as_json_is_read():
    feed = {"rss": {"channel": {"item": [{"link": "/a", "title": "Ferry", "description": "Back"}]}}}
    assert only(json.dumps(feed)) == Entry("Ferry", "https://news.example/a", teaser="Back")


def test_a_feed_without_items_is_fine():
    feed = parse_feed(rss().encode(), URL)
    assert (feed.title, feed.entries) == ("Harbour News", ())


def test_items_that_look_alike_are_all_kept():
    assert len(entries(rss(*["<title>Weather</title><guid>1</guid>"] * 3, ""))) == 4


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("D&D night\x08 out\x00", "D&D night out"),
        ("Storm&#xD800;&#99999999;", "Storm\ufffd\ufffd"),
        ("Caf&eacute; &amp;amp; bar&#146;s &madeup;", "Café & bar’s &madeup;"),
        ("<![CDATA[R&D at <em>sea</em>]]>", "R&D at sea"),
        ("The &lt;dialog&gt; element", "The <dialog> element"),
        ("The <dialog> element", "The <dialog> element"),
        ("KÃ¤lte â€“ again", "Kälte – again"),
        ("SÃO PAULO, IRMÃ MAÇÃ", "SÃO PAULO, IRMÃ MAÇÃ"),
        ("Ãœber die GroÃŸeltern", "Über die Großeltern"),
        ("Ann&#146;s boat", "Ann’s boat"),
        ("When a < b and c > d", "When a < b and c > d"),
        ("Two\r\n lines&lt;br&gt;here", "Two lines here"),
        ("&lt;script&gt;go()&lt;/script&gt;", "<script>go()</script>"),
    ],
)
def test_a_title_is_one_plain_line_with_all_its_words(written, title):
    found = entries(rss(f"<title>{written}</title>", "<title>Next</title>"))
    assert [entry.title for entry in found] == [title, "Next"]


@pytest.mark.parametrize(
    ("item", "title"),
    [
        ("<description>&lt;p&gt;Fog &lt;b&gt;again&lt;/b&gt;.&lt;/p&gt;</description>", "Fog again."),
        ("<title> </title><link>/fog</link>", "https://news.example/fog"),
        ("", "Untitled"),
    ],
)
def test_a_title_is_never_empty(item, title):
    assert only(rss(item)).title == title


def test_an_endless_title_is_cut():
    title = only(rss(f"<title>{'long ' * 500}</title>")).title
    assert len(title) <= 300
    assert title.endswith(" long…")


@pytest.mark.parametrize(
    ("item", "url"),
    [
        ("<link>https://a.example/?b=1&copy=2&amp;a=%2f</link>", "https://a.example/?b=1&copy=2&a=%2f"),
        ("<link><![CDATA[https://a.example/?a=1&reg=2]]></link>", "https://a.example/?a=1&reg=2"),
        ("<link>javascript:go()</link>", None),
        ("<guid>https://a.example/1</guid>", "https://a.example/1"),
        ('<guid isPermaLink="false">https://a.example/1</guid>', None),
        ("<guid>12345</guid>", None),
        ('<enclosure url="https://a.example/1.mp3" type="audio/mpeg"/>', "https://a.example/1.mp3"),
        ("<feedburner:origLink>https://a.example/1</feedburner:origLink>", "https://a.example/1"),
    ],
)
def test_the_link_of_an_item(item, url):
    assert only(rss(item)).url == url


def test_xml_base_applies_to_links_but_not_to_ids():
    entry = only(atom('<id>post-1</id><link href="one"/>', 'xml:base="https://b.example/blog/"'))
    assert (entry.url, entry.guid) == ("https://b.example/blog/one", "post-1")


@pytest.mark.parametrize(
    ("linked", "url"),
    [
        ("https://a.example/story?a=1&amp;b=2", "https://a.example/story?a=1&b=2"),
        ("https://pictures.example/cat.jpg", "https://news.example/thread"),
        ("https://news.example/other", "https://news.example/thread"),
    ],
)
def test_a_link_post_stands_for_the_article_that_it_links(linked, url):
    html = escape(f'<a href="{linked}">[link]</a> <a href="/thread">[comments]</a>')
    reddit = only(atom(f'<link href="/thread"/><content type="html">{html}</content>'))
    blog = only(json_feed({"url": "/thread", "external_url": linked.replace("&amp;", "&")}))
    assert reddit.url == blog.url == "https://news.example/thread"
    assert [entry.linked or entry.url for entry in (reddit, blog)] == [url, url]


@pytest.mark.parametrize(
    ("feed", "teaser", "content"),
    [
        (atom('<summary type="text">Use &lt;b&gt; here</summary>'), "Use &lt;b&gt; here", ""),
        (atom("<summary>&lt;p&gt;Unlabelled&lt;/p&gt;</summary>"), "<p>Unlabelled</p>", ""),
        (
            atom('<content type="xhtml"><p>a &lt; b<iframe/></p></content>'),
            "",
            "<p>a &lt; b<iframe></iframe></p>",
        ),
        (atom("<media:group><media:description>1 &lt; 2</media:description></media:group>"), "1 &lt; 2", ""),
        (rss("<itunes:subtitle>1 &lt; 2</itunes:subtitle>"), "1 &lt; 2", ""),
        (rss("<body><b>a</b> <i>b</i></body>"), "", "<b>a</b> <i>b</i>"),
        (rss("<itunes:summary>Episode one</itunes:summary>"), "Episode one", ""),
        (rss("<description><p>Not<br>escaped</p></description>"), "<p>Not<br>escaped</p>", ""),
        (
            rss("<description><![CDATA[&lt; & </description><item>]]></description>"),
            "&lt; & </description><item>",
            "",
        ),
        (json_feed({"content_text": "a < b\n\nc\0\ud800"}), "", "a &lt; b<br><br>c"),
    ],
)
def test_teaser_and_content_are_html(feed, teaser, content):
    entry = only(re.sub("<item>|<entry>", r"\g<0><title>Fog</title>", feed, count=1))
    assert (entry.teaser, entry.content) == (teaser, content)


@pytest.mark.parametrize(
    ("declared", "encoding", "content_type"),
    [
        ("windows-1251", "cp1251", "application/rss+xml"),
        ("utf-16", "utf-16", None),
        ("utf-8", "koi8-r", "text/xml; charset=koi8-r"),
        ("utf-16", "utf-8", None),
        ("koi8-r", "utf-8-sig", "text/xml; charset=utf-8"),
        ("windows-1251", "cp1251", "text/xml; charset=utf-8"),
    ],
)
def test_declared_encodings_are_honoured(declared, encoding, content_type):
    feed = f'<?xml version="1.0" encoding="{declared}"?>' + rss("<title>Паром вернулся</title>")
    assert parse_feed(feed.encode(encoding), URL, content_type).entries[0].title == "Паром вернулся"


def test_the_rules_of_html_do_not_decide_how_a_feed_is_decoded():
    quoting = rss('<title>Zürich</title><description><![CDATA[<meta charset="koi8-r">]]></description>')
    assert only(quoting[: quoting.index(" xmlns")] + quoting[quoting.index("><channel") :]).title == "Zürich"
    body = json.dumps(json.loads(json_feed({"title": "Zürich"})), ensure_ascii=False).encode()
    assert parse_feed(body, URL, "application/json; charset=iso-8859-1").entries[0].title == "Zürich"


@pytest.mark.parametrize(
    ("feed", "author"),
    [
        (
            rss("<dc:creator>Ida</dc:creator><dc:creator>Ben</dc:creator><author>x@a.example</author>"),
            "Ida, Ben",
        ),
        (rss("<author>ida@paper.example (Ida Marsh)</author>"), "Ida Marsh"),
        (rss("<author>Ida Marsh &lt;ida@paper.example&gt;</author>"), "Ida Marsh"),
        (atom("<author><name>Ida</name></author><author><name>Ben</name></author>"), "Ida, Ben"),
        (atom("").replace("<entry>", "<author><name>Ida</name></author><entry>"), "Ida"),
        (atom("<source><author><name>Ben</name></author></source>"), "Ben"),
    ],
)
def test_an_entry_has_all_its_authors_by_name(feed, author):
    assert only(feed).author == author


def test_a_namespace_is_known_under_any_prefix():
    item = '<title>Fog</title><d:creator xmlns:d="http://purl.org/dc/elements/1.1/">Ida</d:creator>'
    assert only(rss(item)).author == only(rss(item + "&")).author == "Ida"


def test_base64_content_is_decoded():
    assert (
        only(atom('<content type="text/html" mode="base64">PHA+Rm9nPC9wPg==</content>')).content
        == "<p>Fog</p>"
    )


@pytest.mark.parametrize("link", ["#42", "", "?", "//news.example#42"])
def test_a_relative_link_never_inherits_the_query_of_the_feeds_address(link):
    feed = atom(f'<link href="{link}"/><media:thumbnail url="#1"/>', 'xml:base=""')
    assert "hush" not in repr(parse_feed(feed.encode(), f"{URL}?x=hush"))


@pytest.mark.parametrize(
    "fault",
    [
        "<br>",
        "</p>",
        "<b><i></b>",
        "<img src=x>",
        "<odd:tag/>",
        "<links>2</links><authors>3</authors>",
        "1 < 2 & 3",
        "&nbsp;",
        "<![CDATA[]]]>",
        "</item><item",
    ],
)
def test_a_fault_between_elements_costs_nothing(fault):
    damaged = FERRY_RSS.replace("</item>", f"{fault}</item>")
    assert entries(damaged) == (FERRY,)


def test_an_entry_that_is_left_open_ends_where_the_next_begins():
    feed = rss("<title>One</title>", "<title>Two</title>").replace("</item>", "")
    assert [entry.title for entry in entries(feed)] == ["One", "Two"]


def test_a_feed_cut_anywhere_gives_its_whole_entries_and_no_more():
    feed = rss(
        *(
            f"<title>{n}</title><link>/{n}</link><description><![CDATA[<p>Fog</p>]]></description>"
            for n in "abc"
        )
    )
    whole = entries(feed)
    for end in range(feed.index("</item>") + 7, feed.index("</channel>")):
        parsed = parse_feed(feed[:end].encode(), URL)
        assert (parsed.entries, parsed.whole) == (whole[: feed[:end].count("</item>")], False)


@seeded
@given(st.lists(st.text("ab <>&'\"é]", max_size=12), min_size=3, max_size=3))
def test_the_tolerant_reader_agrees_with_the_strict_one(texts):
    title, text, value = (html_escape(each) for each in texts)
    feed = atom(
        f'<title>{title}</title><content type="xhtml"><p title="{value}">{text}<br/>{text}</p></content>'
    )
    assert entries(feed + "&") == entries(feed)


@pytest.mark.parametrize(
    "body",
    [
        gzip.compress(FERRY_RSS.encode()),
        f"\n<br /><b>Warning</b>: headers already sent<?xml version='1.0'?>{FERRY_RSS}".encode(),
        f"<html><body>{FERRY_RSS}</body></html>".encode(),
        FERRY_RSS.removesuffix("</channel></rss>").encode(),
        ('<!DOCTYPE rss [<!ENTITY f "Ferry">]>' + FERRY_RSS.replace("Ferry", "&f;")).encode(),
    ],
    ids=["gzip", "warning", "wrapped", "cut off", "entity"],
)
def test_a_feed_is_found_in_an_untidy_answer(body):
    assert parse_feed(body, URL).entries == (FERRY,)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_entity_bomb_is_refused(encoding):
    bomb = f'<!DOCTYPE rss [<!ENTITY a "{"x" * 50_000}">]>' + rss(f"<title>{'&a;' * 4000}</title>")
    with pytest.raises(Unreadable, match="over 25 MB"):
        parse_feed(bomb.encode(encoding), URL)


def test_a_gzip_bomb_is_refused():
    with pytest.raises(Unreadable, match="over 25 MB"):
        parse_feed(gzip.compress(bytes(26_000_000), 1), URL)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b" \n", "the answer is empty"),
        (b"<!doctype html><title>Feeds</title><textarea><rss></rss></textarea>", "a web page, not a feed"),
        (b'<?xml version="1.0"?><urlset/>', "XML, but not a feed"),
        (b"<opml><head/></opml>", "list of feeds"),
        (b'{"error": "no"}', "not a JSON Feed"),
        (b"[" * 100_000, "broken JSON"),
        (b"<rss><channel><title>News", "breaks off"),
        (b"\x1f\x8bnonsense", "damaged gzip"),
        (b"/etc/hostname", "not a feed"),
    ],
    ids=range(9),
)
def test_what_is_no_feed_is_refused_with_the_cause(body, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_feed(body, URL)


@seeded
@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1))
def test_escaped_html_arrives_unchanged(html):
    assert only(rss(f"<title>Fog</title><description>{escape(html)}</description>")).teaser == html


@seeded
@given(
    st.sampled_from([FERRY_RSS, FERRY_ATOM, FERRY_JSON]), st.integers(0, 800), st.integers(0, 40), st.binary()
)
def test_a_damaged_feed_is_read_or_refused(feed, start, length, noise):
    body = feed.encode()
    with contextlib.suppress(Unreadable):
        for entry in parse_feed(body[:start] + noise + body[start + length :], URL).entries:
            assert entry.title
            assert b"\0" not in (entry.title + entry.teaser + entry.content).encode()


@pytest.mark.parametrize("feed", [FERRY_RSS, FERRY_ATOM, FERRY_RSS + "&"], ids=["rss", "atom", "ill-formed"])
def test_entries_are_what_feedparser_has_read(feed, monkeypatch):
    def retitling(*args, parse=feedparser.parse, **kwargs):
        parsed = parse(*args, **kwargs)
        parsed.entries[0].update(title="Changed", id="8")
        return parsed

    monkeypatch.setattr(feedparser, "parse", retitling)
    assert (only(feed).title, only(feed).guid) == ("Changed", "8")


def test_a_feed_that_declares_nothing_and_is_no_utf8_is_windows_1252():
    assert parse_feed(rss("<title>L’été</title>").encode("cp1252"), URL).entries[0].title == "L’été"


def test_one_stray_byte_garbles_no_other_entry():
    body = rss("<title>X</title>", "<title>A</title><description>Die „Fähre“ fährt.”</description>").encode()
    assert parse_feed(body.replace(b"X<", b"\xe9<"), URL).entries[1].teaser == "Die „Fähre“ fährt.”"


@pytest.mark.parametrize("order", [1, -1])
def test_a_pictures_caption_is_neither_title_nor_text(order):
    caption = "<media:title>Boat</media:title><media:description>A boat</media:description>"
    entry = only(rss("".join([caption, "<title>Fog</title><description>Thick</description>"][::order])))
    assert (entry.title, entry.teaser, entry.content) == ("Fog", "Thick", "")


@pytest.mark.parametrize(("language", "taken"), [("en-GB", ["en", "plain"]), ("de", ["de", "plain"])])
def test_transcripts_are_those_in_the_feeds_language(language, taken):
    item = "".join(f'<podcast:transcript url="/{code}" language="{code}"/>' for code in ("de", "en", "fr"))
    feed = rss(item + '<podcast:transcript url="/plain"></podcast:transcript>')
    found = only(feed.replace("<channel>", f"<channel><language>{language}</language>")).transcripts
    assert [each.url.rpartition("/")[2] for each in found] == taken


@pytest.mark.parametrize(
    ("guid", "said", "html"),
    [
        ("at://did:plc:x/1", "Write </b> last.", "Write &lt;/b&gt; last."),
        ("1", "It ends once i<limit fails.", "It ends once i&lt;limit fails."),
        ("at://did:plc:x/1", "So true.\n\n[contains quote post or other embedded content]", "So true."),
        ("1", "<p>Fog</p>", "<p>Fog</p>"),
    ],
)
def test_a_post_has_all_of_its_authors_words_and_no_others(guid, said, html):
    entry = only(rss(f"<guid>{guid}</guid><description>{escape(said)}</description>"))
    assert (entry.kind, entry.content) == ("post", html)


def test_the_lines_below_all_show_notes_are_no_part_of_them():
    sign_off = "<hr><p>Kept by Podhouse. See our terms.</p>"
    notes = ["<p>Fog</p>", "<p>Rain</p><p>And wind</p>", ""]
    items = (
        f'<title>{n}</title><enclosure url="/{n}.mp3"/><description>{escape(text + sign_off)}</description>'
        for n, text in enumerate(notes)
    )
    together = fingerprinted(listed := entries(rss(*items)))
    assert [entry.teaser for entry, _ in together] == [*notes[:2], sign_off]
    assert together[0].fingerprints == fingerprinted(listed[:1])[0].fingerprints


def test_an_unclosed_tag_changes_no_id_or_link():
    item = "<title>Fog</title><guid>https://a.example/?p=1&amp;q=2</guid>"
    assert only(rss(item + "<br>")) == only(rss(item))
