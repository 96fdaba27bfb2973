"""Importing and exporting lists of feeds."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.feeds.address_list import Subscription
from digest.feeds.subscriptions import read_subscriptions, write_opml
from digest.model.errors import UsageError
from digest.text.clean import one_line

A, B = "https://a.example/rss", "http://b.example/feed?x=1&copy=2"


def read(text):
    return read_subscriptions(text.encode())[0]


def test_the_innermost_folder_is_the_section():
    assert read(
        f"""<opml><body><outline text="News"><outline title="Local">
        <outline text="A" xmlUrl="{A}"></outline></outline><outline text="Empty"/>
        <outline text="B" xmlUrl="{B}"/></outline><!-- <outline xmlUrl="https://old.example/"/> -->
        <outline text="Again" xmlUrl="{A}"/><outline xmlUrl="feed://c.example/"/></body></opml>"""
    ) == [
        Subscription(A, "A", "Local"),
        Subscription(B, "B", "News"),
        Subscription("http://c.example/"),
    ]


def test_ill_formed_opml_loses_no_feed():
    assert read(
        f"""<OPML><OUTLINE TEXT="The "Daily" Q&A" description="<b>1 > 0</b>" XMLURL='{A}'>
        <outline text="Caf&eacute;" xmlurl="{B}" />"""
    ) == [Subscription(A, 'The "Daily" Q&A'), Subscription(B, "Café")]


def test_a_feed_keeps_its_login_and_parameters():
    address = "https://me:secret@a.example/rss?utm_source=x&key=1"
    assert read(address) == [Subscription(address)]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n",
        f"My feeds\r\n\r\n# {A}/old\r\n  {A}  # daily\r\n{B}\r\n{A}",
        f"- <{A}>\n- feed:{B}",
        f"1. a.example/rss\n2. {B}",
        f"{A}, {B}",
        f'"{A}",\n"{B}",',
        f"url\n{A}\n{B}",
        f"{A}\n{B}\nhttp://www.A.example/RSS/",
        f"Name,URL,RSS\nA,https://a.example/,{A}\nB,https://b.example/,{B}",
        f"{A},A,https://a.example/\n{B},B,https://b.example/",
        f"- [A](https://a.example/) ([RSS]({A}))\n- [B]({B}).",
        f"Site,Feed\nhttps://a.example/,{A}\n,\nhttps://b.example/,{B}",
    ],
)
def test_lists_as_people_keep_them(text):
    assert [feed.url for feed in read(text)] == [A, B]


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_table_gives_names_and_sections(separator):
    text = f"My feeds,,\nName,Feed URL,Folder\nHarbour,{A},Local\n".replace(",", separator)
    assert read(text) == [Subscription(A, "Harbour", "Local")]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\nftp://me:secret@lost.example/rss",
        f"name,url\nA,{A}\nlost,",
        f"{A}\nhttps://a.example/lost.png",
        f"{A}\n![lost](https://a.example/logo)",
        f'{A}\n"exec:curl https://lost.example/rss"',
        f'<opml><outline xmlUrl="{A}"/><outline text="lost" htmlUrl="https://b.example/"/></opml>',
    ],
)
def test_what_is_skipped_is_named(text):
    feeds, (skipped,) = read_subscriptions(text.encode())
    assert ([feed.url for feed in feeds], "lost" in skipped, "secret" in skipped) == ([A], True, False)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Just words",
        "<opml><body/></opml>",
        f'<html><a href="{A}">',
        f"GIF89a\0\0 {A} \0;",
        f'<svg xmlns="{A}"/>',
    ],
)
def test_a_file_without_feeds_is_refused(text):
    with pytest.raises(UsageError):
        read(text)


labels = st.text().map(one_line)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(labels, labels), min_size=1))
def test_an_export_imports_unchanged(named):
    feeds = {Subscription(f"{B}&n={n}", name, section) for n, (name, section) in enumerate(named)}
    assert set(read(write_opml(feeds))) == feeds


def test_a_folder_that_only_wraps_one_feed_of_its_name_is_no_section():
    assert read(
        f"""<opml><outline text="Sea"><outline text="A"><outline text="A" xmlUrl="{A}"/></outline></outline>
        <outline text="Land"><outline text="B" xmlUrl="{B}"/></outline></opml>"""
    ) == [Subscription(A, "A", "Sea"), Subscription(B, "B", "Land")]


def test_without_a_folder_the_category_is_the_section_and_a_raw_title_is_tidied():
    outline = f'<outline text="Quay Times - Top Stories" xmlUrl="{A}" category="/Sport/Sailing,/Local"/>'
    assert read(f"<opml>{outline}</opml>") == [Subscription(A, "Quay Times", "Sailing")]


@pytest.mark.parametrize(
    "text",
    [
        f"Quay,{A},Local\nTides,{B},Local",
        f"Nom;Adresse;Rubrique\nQuay;{A};Local\nTides;{B};Local",
        f"{A}\tQuay\tLocal\n{B}\tTides\tLocal",
        f"| Title | Folder | Feed |\n| --- | --- | --- |\n| Quay | Local | {A} |\n| Tides | Local | {B} |",
    ],
)
def test_columns_are_known_by_their_contents(text):
    assert read(text) == [Subscription(A, "Quay", "Local"), Subscription(B, "Tides", "Local")]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"- [Quay Post]({A}) - weekly", "Quay Post"),
        (f'{A} news "Local Life" "~Quay Post"', "Quay Post"),
        (f"{A} news local", ""),
        (f"Quay Post: {A}", "Quay Post"),
        (f"{A} - Quay Post", "Quay Post"),
    ],
)
def test_remarks_and_tags_are_no_name(line, name):
    assert read(line) == [Subscription(A, name)]


@pytest.mark.parametrize(
    "address", ["https://a.example/rss?ids=1,2;x=3", "https://a.example/0,7340,L-2,00.xml"]
)
def test_a_comma_may_be_part_of_an_address(address):
    assert read(address) == [Subscription(address)]


@pytest.mark.parametrize("header", ["Channel Id,Channel Url,Channel Title", "Kanal-ID,Kanal-URL,Kanaltitel"])
def test_a_table_of_youtube_channels_gives_their_feeds(header):
    assert read(f'{header}\nUC1,http://www.youtube.com/channel/UC1,"Rope, Sail"') == [
        Subscription("https://www.youtube.com/feeds/videos.xml?channel_id=UC1", "Rope, Sail")
    ]


def test_an_import_adds_each_feed_once_however_it_is_spelled_and_keeps_scraped_pages(world):
    world.configure(A)
    spellings = ["https://WWW.a.example/RSS/", "https://b.example/feed"]
    outlines = "".join(f'<outline xmlUrl="{each}"/>' for each in spellings)
    others = '<outline type="HTML+XPath" xmlUrl="https://c.example/"/><outline text="Lost" htmlUrl="x"/>'
    (world.folder / "list.opml").write_text(f"<opml>{outlines}{others}</opml>")
    assert 'Skipped "Lost"' in world.command("feeds", "import", "list.opml").stderr
    assert "already" in world.command("feeds", "add", spellings[0]).stdout
    feeds = tomllib.loads(world.config.read_text())["feeds"]
    assert feeds == [{"url": A}, {"url": spellings[1]}, {"url": "https://c.example/", "scrape": True}]


def test_a_picture_is_told_by_its_path_and_not_by_its_query():
    search = "https://a.example/rss?q=logo.png"
    assert read(f"{search}\nhttps://a.example/Badge.SVG?style=flat") == [Subscription(search)]
