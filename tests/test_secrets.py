"""Tokens stay in the config, and ordinary addresses stay as they are."""

import random
import string
from dataclasses import replace
from uuid import UUID
from zipfile import ZipFile

import pytest

from digest.text.addresses import redacted, without_tokens
from tests.sites import page
from tests.visitor import FERRY, visiting

TOKEN = "9f86d081884c7d659a2f"
ORDINARY = """
https://example.org/feeds/posts/default?alt=rss&max-results=25
https://example.org/?feed=rss2&cat=12
https://example.org/rss/search?q=covid19+vaccine&hl=en-US&ceid=US:en
https://example.org/2027/01/05/the-10-best-4k-tvs-of-2026/feed/
https://example.org/TheWebDevelopersPodcast/rss20.xml
https://example.org/services/xml/rss/nyt/HomePage.xml
https://example.org/wissenschaft/geschichtsschreibung/index.rss
https://example.org/r/MachineLearning/top/.rss?t=week
https://example.org/w3c/html5/releases.atom
https://example.org/id/100003114/device/rss/rss.html
https://example.org/tag/%E6%9D%B1%E4%BA%AC/feed
https://example.org/full?url=https%3A%2F%2Fexample.com%2Ffeed
http://127.0.0.1:8123/feed12
https://www.youtube.com/feeds/videos.xml?channel_id=UCq3Zx9Lk2Wv7Jb5Tn8Rm1Yw
"""


@pytest.mark.parametrize("address", ORDINARY.split())
def test_an_ordinary_address_stays_as_it_is(address):
    assert redacted(address) == address


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://a.example/rss?u=ann&p=hunter22", "https://a.example/rss?u=ann&p=…"),
        ("https://a.example/rss?api_key=hush#top", "https://a.example/rss?api_key=…#top"),
        ("https://a.example/private/opensesame/rss", "https://a.example/private/…/rss"),
        ("https://a.example/feeds/9f86d081884c7d65.xml", "https://a.example/feeds/….xml"),
        ("https://a.example/rss?9f86d081884c7d65", "https://a.example/rss?…"),
        (
            "https://a.example/full?url=https%3A%2F%2Fb.example%2F%3Fkey%3Dhush",
            "https://a.example/full?url=…",
        ),
    ],
)
def test_only_the_secret_part_is_hidden(address, shown):
    assert redacted(f"{address}: failed") == f"{shown}: failed"


@pytest.mark.parametrize(
    "alphabet",
    [
        string.ascii_letters + string.digits,
        string.ascii_letters + string.digits + "-_",
        string.ascii_lowercase + string.digits,
        string.ascii_uppercase + "234567",
        string.ascii_letters,
        string.hexdigits[:16],
        string.digits,
    ],
)
@pytest.mark.parametrize("place", ["/{}/feed", "/feed/{}.xml", "/feed?user=ann&feed={}"])
def test_generated_tokens_are_hidden_under_any_name_and_in_the_path(alphabet, place):
    chance = random.Random(1)
    tokens = ["".join(chance.choices(alphabet, k=chance.randint(20, 48))) for _ in range(300)]
    tokens.append(str(UUID(int=chance.getrandbits(128))))
    assert [token for token in tokens if token in redacted("https://a.example" + place.format(token))] == []


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("https://b.example/1?k=opensesame", "https://b.example/1"),
        ("https://b.example/1?k=opensesame&p=2", "https://b.example/1?p=2"),
        (f"https://a.example/{TOKEN}/1?p=2&k=opensesame#x", "https://a.example/…/1?p=2#x"),
        (f"https://media.example/{TOKEN}/1.mp3", f"https://media.example/{TOKEN}/1.mp3"),
        ("https://media.example/u/opensesame/1.mp3", "https://media.example/u/…/1.mp3"),
    ],
)
def test_a_link_loses_the_tokens_of_its_feed(link, shown):
    assert without_tokens(link, f"https://a.example/{TOKEN}/rss?key=opensesame") == shown


def test_pages_are_asked_for_with_a_token_that_nothing_passes_on(world):
    site = world.site()
    (item,) = world.news(site, 1)
    site.serve(f"/{TOKEN}/1", page(item.title, item.text))
    world.configure(site.feed([replace(item, link="1")], f"/{TOKEN}/rss"))
    log = world.command("run").stderr
    world.command("backup", "copy.db", umask=0o022)
    assert [article.text_source for article in world.stored()] == ["page"]
    files = [path.read_text() for path in (world.folder / "out").iterdir()]
    said = [world.command(*words).stdout for words in (["export"], ["status"], ["feeds", "export"])]
    assert TOKEN not in str([log, files, said, world.mail.to()[0].get_body().get_content()])
    assert [(world.folder / name).stat().st_mode & 0o077 for name in ("digest.db", "copy.db")] == [0, 0]


def test_an_export_has_the_tokens_only_on_request_and_is_then_private(world):
    world.configure(f"https://a.example/{TOKEN}/rss")
    assert "--with-secrets" in world.command("feeds", "export").stderr
    world.command("feeds", "export", "--with-secrets", "--output", "all.opml", umask=0o022)
    assert TOKEN in (path := world.folder / "all.opml").read_text()
    assert path.stat().st_mode & 0o077 == 0


def test_no_face_shows_the_token_of_a_private_podcast(world):
    site = world.site()
    private = f"{site.base}/{TOKEN}"
    site.serve(
        f"/{TOKEN}/rss",
        f"<rss><channel><title>Quay</title><link>{private}/</link><item><title>Ferry talk</title>"
        f"<link>{private}/1</link><guid>{private}/1</guid><comments>{private}/1/talk</comments>"
        f"<description>{FERRY} Your own feed is {private}/rss for now.</description>"
        f'<enclosure url="{private}/1.mp3" type="audio/mpeg"/></item></channel></rss>',
    )
    formats = ["html", "md", "txt", "json", "atom", "epub"]
    world.configure(f"{private}/rss", f"{private}/gone", edition={"formats": formats})
    world.run()
    world.command("save", "1")
    shown = {path.name: path.read_bytes() for path in (world.folder / "out").iterdir()}
    with ZipFile(world.folder / "out/latest.epub") as book:
        shown |= {name: book.read(name) for name in book.namelist()}
    pages = "/ /digests/daily.atom /search?q=ferry /articles/1 /articles/1/explain /status /feeds /saved.csv"
    api = "/api/search?q=ferry /api/articles/1 /api/digests/latest /api/status /metrics"
    with visiting(world) as visitor:
        for path in f"{pages} {api}".split():
            answer = visitor.get(path)
            assert answer.ok, path
            shown[path] = answer.content
    assert [name for name, content in shown.items() if TOKEN.encode() in content] == []


@pytest.mark.parametrize("feed", ["/rss?auth={}", "/private/{}/rss"])
@pytest.mark.parametrize("sound", ["/u/{}/1.mp3", "/1.mp3?auth={}"])
def test_a_private_episode_links_to_its_page_and_never_to_its_file(world, feed, sound):
    site, files = world.site(), world.site()
    enclosure = f'<enclosure url="{files.base}{sound.format(TOKEN)}" type="audio/mpeg"/>'
    path, mark, query = feed.format(TOKEN).partition("?")
    address = site.serve(
        path,
        f"<rss><channel><item><title>Ferry talk</title><link>{site.base}/1</link>{enclosure}</item>"
        f"<item><title>No page</title>{enclosure.replace('1.mp3', '2.mp3')}</item></channel></rss>",
    )
    world.configure(address + mark + query)
    world.run()
    mail = world.mail.to()[0].get_body().get_content()
    assert f'href="{site.base}/1"' in mail
    assert "No page" in mail
    assert files.base not in mail + world.command("export").stdout
