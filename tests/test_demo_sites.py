from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlsplit

import feedparser
import pytest
from selectolax.lexbor import LexborHTMLParser

from digest.demo.samples import serve

NOW = datetime(2031, 3, 4, 7, tzinfo=UTC)


def get(url):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=10)
    try:
        connection.request("GET", address.path)
        answer = connection.getresponse()
        return answer.status, answer.read()
    finally:
        connection.close()


@pytest.fixture(scope="module")
def entries():
    with serve(NOW) as feeds:
        parsed = [feedparser.parse(BytesIO(get(url)[1])) for url, _ in feeds]
        assert not any(feed.bozo for feed in parsed)
        yield [entry for feed in parsed for entry in feed.entries]


def test_recent_articles_come_from_many_sites(entries):
    assert len(entries) == 28
    assert len({urlsplit(entry.link).port for entry in entries}) == 11
    for entry in entries:
        assert NOW - timedelta(days=2) < datetime(*entry.published_parsed[:6], tzinfo=UTC) < NOW


def test_every_page_is_marked_as_fiction_and_one_is_walled(entries):
    pages = [LexborHTMLParser(get(entry.link)[1]) for entry in entries]
    assert all("fiction" in page.css_first("footer").text() for page in pages)
    bodies = [page.css_first(".article-body") for page in pages]
    assert sum(body is None for body in bodies) == 1


def test_sites_are_silent_and_stop_afterwards(capfd):
    with serve(NOW) as feeds:
        url, section = feeds[0]
        assert section
        assert get(url + "/missing")[0] == 404
    assert capfd.readouterr() == ("", "")
    with pytest.raises(ConnectionError):
        get(url)
