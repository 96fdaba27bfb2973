"""The web pages in the reader's language."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from digest.summarizers import method_names
from tests.browsing import chromium, phone
from tests.sites import Item
from tests.visitor import MARKUP, visiting
from tests.world import World

PUBLIC = "http://localhost/news"
# Fiction, without a Latin letter.
NEWS = {
    "Паром снова вышел в море": "Паром на остров Вязов вышел в понедельник после зимы в сухом доке.",
    "Библиотека открыла новый зал": "Городская библиотека открыла читальный зал на сорок мест.",
}
# Names, addresses and what one types.
UNTRANSLATED = (
    r"http\S+|Digest|JSON( API| Lines)?|CSV|OPML|PDF|HTML|Markdown"
    r"|2w|december|yesterday|en, de, ja|football.*"
    rf"|\b(me|{'|'.join(method_names())})\b"
)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with World(tmp_path_factory.mktemp("languages")) as world:
        items = [Item(title, None, text, guid=title, inline=True) for title, text in NEWS.items()]
        editions = [
            {"name": "утро", "to": ["reader@example.org"], "language": "ru"},
            {"name": "مساء", "to": ["layla@example.org"], "language": "ar", "reader": "ليلى"},
        ]
        feed = {"url": world.site().feed(items), "name": "Вестник"}
        world.configure(feed, editions=editions, web={"public_url": PUBLIC})
        world.run()
        with visiting(world) as visitor:
            yield world, visitor


def tap_link(world, address):
    mail = LexborHTMLParser(world.mail.to(address)[0].get_body(["html"]).get_content())
    return mail.css_first("a[href*='/tap/']").attributes["href"].removeprefix(PUBLIC)


def english_in(html):
    page = LexborHTMLParser(html)
    for node in page.css("code, [lang=en]:not(html)"):
        node.remove()
    hints = [
        node.attributes[name] for name in ("aria-label", "placeholder") for node in page.css(f"[{name}]")
    ]
    return re.findall(
        "[A-Za-z]+", re.sub(UNTRANSLATED, "", "\n".join([page.root.text(separator="\n"), *hints]))
    )


def test_the_pages_in_russian_show_no_english_label(served):
    world, visitor = served
    for reaction in ("like", "save", "follow"):
        assert visitor.post(f"/articles/1/{reaction}", data={"back": "./"}).ok
    paths = [
        *("/", "/digests", "/search", "/search?q=паром", "/search?q=кит", "/topics", "/status", "/feeds"),
        *("/articles/1", "/articles/1/explain", "/articles/1/timeline", "/rules?rule=паром", "/summarize"),
        *("/saved", "/liked", "/disliked", "/following", "/taste", "/nowhere"),
        tap_link(world, "reader@example.org"),
    ]
    pages = {path: visitor.get(path) for path in paths}
    assert [path for path, page in pages.items() if not page.ok] == ["/nowhere"]
    assert {path: words for path, page in pages.items() if (words := english_in(page.text))} == {}


def test_a_page_follows_its_edition_or_its_reader_or_else_the_first_edition(served):
    world, visitor = served
    hers = ["/digests/مساء", "/digests?edition=مساء", "/articles/1?edition=مساء&number=1"]
    for path in (*hers, tap_link(world, "layla@example.org")):
        html = visitor.get(path).text
        assert '<html lang="ar" dir="rtl">' in html
        assert "Нравится" not in html
    assert '<html lang="ru">' in visitor.get("/").text


def test_an_editions_language_lasts_from_its_mail_through_further_clicks(served):
    world, visitor = served
    mail = LexborHTMLParser(world.mail.to("layla@example.org")[0].get_body(["html"]).get_content())
    with chromium() as browser, phone(browser, visitor) as page:
        page.goto(mail.css_first("a[href*='/articles/']").attributes["href"].removeprefix(PUBLIC))
        for link in (".colophon a", "h1 a", "nav a[href*=topics]", "footer a", "nav a[href*=search]"):
            page.locator(link).click()
            assert page.locator("html").get_attribute("lang") == ("en" if link == "footer a" else "ar")


def test_a_value_in_a_translated_phrase_stays_text(served):
    file = {"file": ("<img src=x>.txt", MARKUP.encode())}
    html = served[1].post("/summarize", files=file).text
    assert "Файл &lt;img src=x&gt;.txt будет" in html
    assert "<img" not in html


def test_a_chart_runs_the_way_of_its_dates_in_a_right_to_left_page(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)), edition={"language": "ar"})
    world.run()
    with visiting(world) as visitor, chromium() as browser, phone(browser, visitor) as page:
        page.goto("/status")
        bar, first, today = (
            page.locator(f".chart {part}").first.bounding_box()["x"]
            for part in ("rect", ".axis span", ".axis span + span")
        )
    assert abs(bar - today) < abs(bar - first)
