import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.policy import SMTP
from io import BytesIO, StringIO
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import feedparser
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2 import Template
from markdown_it import MarkdownIt
from rich.console import Console
from selectolax.lexbor import LexborHTMLParser

from digest.model.delivery import ChatRules
from digest.model.digest import BackIssue, Digest, FailingFeed, History, Report, Story
from digest.model.errors import UsageError
from digest.render import fitting, formats, terminal
from digest.render import subject as subjects
from digest.render.escaping import markdown_link, markdown_text
from digest.render.items import Allowance
from digest.render.mail_bodies import mail_bodies
from digest.render.render_options import RenderOptions
from digest.text.clean import one_line

NOW = datetime(2031, 3, 4, 7, tzinfo=ZoneInfo("Europe/Berlin"))
LOOK = RenderOptions()
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKDOWN.validateLink = lambda url: True


def report(number, title=None, **changes):
    url = f"https://example.org/{number}/"
    made = Report(number, url, title or f"Headline {number}", "https://f.example", "Post", "en", "page", 4)
    return replace(made, **changes)


def story(*reports, place="top", summary=("It happened.",), section=None, **changes):
    summary = () if place == "headline" else summary
    return replace(Story(place, section, reports, summary, (reports[0].id,) * len(summary)), **changes)


def digest(*stories, **changes):
    return replace(Digest("daily", 7, "uid-7", NOW, stories), **changes)


def failing(count, cause="It answered 503."):
    return tuple(
        FailingFeed(f"Gazette {n}", "https://f.example", NOW - timedelta(2), cause) for n in range(count)
    )


def headlines(count, title="A headline of the usual length about one thing or another", **changes):
    return [story(report(1000 + n, title, **changes), place="headline") for n in range(count)]


# Fiction.
DAY = digest(
    story(
        report(1, "Bridge closed"),
        report(2, "Cables found broken", outlet="Wire"),
        summary=("The bridge is shut.", "Ferries are free.", "Checks were ordered."),
        sources=(1, 1, 2),
        topics=("ferries", "cables"),
        update=True,
        section="City",
    ),
    story(report(3, "Insurer in talks", text_source="teaser"), place="section", section="Business"),
    story(report(4, "Comet due"), report(5, "Teacher finds comet"), place="headline", section="Science"),
    story(report(6, "No address", url=None), place="headline"),
    muted=3,
    failing=failing(1),
)


def on_terminal(value, **options):
    console = Console(file=StringIO(), width=80, **options)
    console.print(terminal.Printed(value))
    return console.file.getvalue()


def visible(html):
    return " ".join(LexborHTMLParser(html).body.text().split())


def encoded_size(html):
    message = EmailMessage()
    message.set_content(html, subtype="html", cte="quoted-printable")
    return len(message.as_bytes(policy=SMTP))


def atom(*digests):
    return formats.atom(History(digests[-1].uid, digests), LOOK)


def chat(value, limit):
    return formats.chat(value, LOOK, ChatRules(lambda title, body: len(body) <= limit, 250, "none"))[1]


MARKED_UP = {
    "page": lambda value: formats.html(value, LOOK),
    "fragment": lambda value: formats.fragment(value, LOOK),
    "mail": lambda value: mail_bodies(value, LOOK).html,
    "markdown": lambda value: MARKDOWN.render(formats.markdown(value, LOOK)),
    "atom": lambda value: ElementTree.fromstring(atom(value)).findtext(".//{*}content"),
}
PLAIN = {
    "text": lambda value: formats.text(value, LOOK),
    "plain mail": lambda value: mail_bodies(value, LOOK).plain,
    "chat": lambda value: chat(value, 4000),
}


def read(form, value):
    if form in MARKED_UP:
        return visible(MARKED_UP[form](value))
    return " ".join((PLAIN | {"terminal": on_terminal})[form](value).split())


EVERY_FORM = [*MARKED_UP, *PLAIN, "terminal"]


@pytest.mark.parametrize("form", EVERY_FORM)
def test_every_form_tells_the_day_in_order(form):
    shown = read(form, DAY).split("4 March 2031")[1]
    expected = [
        "Bridge closed",
        "The bridge is shut. Ferries are free.",
        "Checks were ordered. — Wire",
        "Cables found broken",
        "Insurer in talks",
        "Comet due",
        "Teacher finds comet",
        "No address",
        "Gazette 0, since 2 March: It answered 503.",
    ]
    places = [shown.index(text) for text in expected]
    assert places == sorted(places)
    assert (shown.lower().count("update"), shown.lower().count("teaser only")) == (1, 1)
    if form != "chat":
        assert "Post · 4 min read" in shown
        assert shown.count("min read") == 1
        assert "2 stories · 2 headlines · 1 minute" in shown
        assert "3 articles muted" in shown


@pytest.mark.parametrize("form", [*MARKED_UP, *PLAIN])
def test_every_link_appears(form):
    output = (MARKED_UP | PLAIN)[form](DAY)
    assert set(re.findall(r"https://example.org/(\d)/", output)) == set("12345")


@pytest.mark.parametrize("form", EVERY_FORM)
def test_the_notice_names_the_causes(form):
    shown = read(form, digest(failing=failing(2)))
    assert "every feed is failing" in shown.lower()
    assert "Gazette 1, since 2 March: It answered 503." in shown


@pytest.mark.parametrize(
    ("titles", "subject"),
    [
        ([], "Daily Digest: every feed is failing"),
        ([""], "Daily Digest"),
        (["One", "Two", "Three", "Four"], "One · Two · Three"),
        (["Verdict\r\nBcc: x\u2028y\x00"], "Verdict Bcc: x y"),
        (["=?utf-8?q?a=0Ab?="], "= ?utf-8?q?a=0Ab?="),
        (["One", "long " * 30], "One"),
        (["word " * 90], "word " * 21 + "word…"),
    ],
)
def test_the_subject_is_one_short_line(titles, subject):
    assert subjects.subject(digest(*(story(replace(report(1), title=title)) for title in titles))) == subject


def test_the_preview_goes_on_where_the_subject_ends():
    assert visible(mail_bodies(DAY, LOOK).html).startswith("No address")


@pytest.mark.parametrize("sentence", ["word " * 230, "橋" * 460])
def test_the_masthead_counts_reading_time_with_or_without_spaces(sentence):
    value = digest(*(story(report(n), summary=(sentence,)) for n in range(4)))
    assert "4 stories · 4 minutes" in read("mail", value)


@pytest.mark.parametrize("form", MARKED_UP)
def test_feed_text_stays_text(form):
    text = '# <i id="x">a</i> [b](javascript:c) ![d](//e) *f* &amp; `g` {{ 7 }} #'
    marked = report(1, text, outlet=text[:59], url="javascript:go()", image="data:x", language='"><i id="x">')
    value = digest(
        story(marked, replace(marked, id=2), summary=(text, text), sources=(1, 2), topics=(text,)),
        story(marked, place="headline", section=text),
        failing=failing(1, text),
    )
    html = MARKED_UP[form](value)
    assert not LexborHTMLParser(html).css("#x, a[href]:not([href^='#']), img, em")
    assert visible(html).count(text) >= 6
    assert json.loads(formats.json(value))["stories"][0]["articles"][0]["url"] is None


def test_feed_text_is_neither_markup_nor_escape_codes_in_the_terminal():
    text = "[bold]a[/nothing] :smile: \x1b[2J\x9b1m"
    marked = report(1, text, outlet=text, url="https://example.org/\x1b[2J\x07")
    value = digest(
        story(marked, marked, summary=(text,), section=text, place="section"), failing=failing(1, text)
    )
    output = on_terminal(value, force_terminal=True)
    assert "[bold]a[/nothing] :smile:" in output
    assert not re.search("\x1b\\[2J|\x9b|\x07", output)


PIECES = [*"\\`*_{}[]()<>#+-.!|~&;:=@\"' 1aé橋", "&amp;", "&#35;", "<b>", "http://a.b", "1. ", "---", "```"]
TRICKY = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given((TRICKY | st.text()).map(one_line).filter(bool))
@example("[a]: b")
@example("1) a")
@example("a ##")
@example("_a_ a__b__ <a@b.c>")
def test_escaped_markdown_renders_as_the_same_text(text):
    escaped = markdown_text(text)
    for source, tags in [
        (escaped, ["p"]),
        (f"### {escaped}", ["h3"]),
        (f"- {escaped}", ["ul", "li"]),
        (str(markdown_link(text, "https://example.org/")), ["p", "a"]),
    ]:
        body = LexborHTMLParser(MARKDOWN.render(source)).body
        assert [node.tag for node in body.traverse()][1:] == tags
        assert body.text().strip() == text


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(TRICKY)
def test_a_markdown_link_keeps_its_address(path):
    url = f"https://example.org/{path}/"
    body = LexborHTMLParser(MARKDOWN.render(str(markdown_link("x", url)))).body
    assert body.text().strip() == "x"
    assert body.css_first("a").attributes["href"] == MARKDOWN.normalizeLink(url)


def test_ordinary_prose_is_not_escaped():
    prose = "-5 °C! AT&T's snake_case (3.5%) is #1; a < b, C++ + “more” | 1,200."
    assert markdown_text(prose) == prose


def test_bare_addresses_are_not_left_for_renderers_to_link():
    assert markdown_text("https://a.example www.b.example") == r"https\://a.example www\.b.example"


def test_nothing_remote_is_loaded_but_thumbnails():
    assert not re.search(r"src=|url\(|<link|@import", mail_bodies(DAY, LOOK).html + formats.html(DAY, LOOK))
    pictured = digest(story(report(1, image="https://example.org/a.jpg")))
    assert 'src="https://example.org/a.jpg"' in mail_bodies(pictured, LOOK).html


def test_the_mail_has_plain_inline_styles_and_a_dark_palette():
    tree = LexborHTMLParser(mail_bodies(DAY, LOOK).html)
    styles = " ".join(node.attributes["style"] for node in tree.css("[style]"))
    assert "Georgia" in styles
    assert not re.search(r"var\(|flex|grid|\drem", styles)
    assert "color: var(--ink) !important" in "".join(node.text() for node in tree.css("style"))


def test_each_report_runs_in_its_own_direction():
    tree = LexborHTMLParser(
        formats.html(digest(story(report(1, "جسر", language="ar"), report(2), section="A")), LOOK)
    )
    assert [node.attributes["dir"] for node in tree.css("h2, .story, .others p")] == ["rtl", "rtl", "ltr"]


def test_an_arabic_headline_runs_from_the_right_whatever_it_opens_with():
    titles = ["OpenAI تطلق نموذجا جديدا", "What the word جسر means to us"]
    page = formats.html(digest(*(story(report(1, title, language="und")) for title in titles)), LOOK)
    assert [node.attributes["dir"] for node in LexborHTMLParser(page).css(".story")] == ["rtl", "ltr"]


def test_the_fragment_has_classes_only_and_links_to_the_archive():
    tree = LexborHTMLParser(formats.fragment(DAY, LOOK, article_link=lambda id: f"/articles/{id}"))
    assert not tree.css("[style], style, script")
    assert len({node.attributes["href"] for node in tree.css('a[href^="/articles/"]')}) == 6
    assert ".story" in formats.stylesheet(LOOK)


HEAVY = {
    "many headlines": digest(*DAY.stories, *headlines(1200)),
    "three-byte script": digest(*(story(report(n, "橋" * 90), summary=("橋" * 300,) * 3) for n in range(60))),
    "huge texts": digest(*(story(report(n, "😀" * 9000), summary=("😀" * 90_000,)) for n in range(9))),
    "huge links": digest(*headlines(50, url="https://example.org/?" + "=" * 90_000)),
    "one huge story": digest(story(*map(report, range(500))), *headlines(3)),
    "failing feeds": digest(*DAY.stories, failing=failing(500, "😀" * 5000)),
}


@pytest.mark.parametrize("day", HEAVY)
def test_the_mail_fits_on_any_day_and_counts_the_rest(day):
    value = HEAVY[day]
    bodies = mail_bodies(value, LOOK)
    plain, html = bodies.plain, bodies.html
    assert encoded_size(html) <= 80_000
    assert len(plain.encode()) <= 80_000
    shown = len(LexborHTMLParser(html).css(".story h3, .headlines > p, .others p[lang]"))
    rest = sum(len(story.articles) for story in value.stories) - shown
    assert shown
    for body in (visible(html), " ".join(plain.split())):
        assert (f"{rest:,} more articles in the whole digest, attached" in body) == bool(rest)
        assert ("490 more feeds" in body) == (day == "failing feeds")


def test_a_heavy_mail_is_full_and_points_to_the_page_that_lists_all():
    value = HEAVY["many headlines"]
    html = mail_bodies(value, RenderOptions(site="https://me.example")).html
    assert encoded_size(html) > 79_000
    assert (
        "more articles on the web"
        in LexborHTMLParser(html).css_first('a[href="https://me.example/digests/daily/7"]').text()
    )
    for whole in (formats.html, formats.markdown, formats.text):
        assert whole(value, LOOK).count("https://example.org/") == 1205


def test_a_wide_story_is_whole_where_there_is_room():
    assert mail_bodies(digest(story(*map(report, range(30)))), LOOK).html.count("https://example.org/") == 30


def test_finding_the_fit_never_lays_out_far_more_than_fits():
    tried = []

    def write(page):
        tried.append(5000 - page.left_out)
        return "x" * tried[-1]

    page, _ = fitting.fullest(
        digest(*headlines(5000)), LOOK, write, lambda text: len(text) <= 100, Allowance()
    )
    assert page.left_out == 4900
    assert max(tried) <= 210
    assert len(tried) <= 12


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.integers(1, 3000))
def test_chat_is_cut_between_stories(limit):
    message = chat(digest(*(story(report(n)) for n in range(40))), limit)
    assert 0 < len(message) <= limit
    shown = message.count("It happened.")
    assert message.count("https://example.org/") == shown
    if limit >= 200 and shown < 40:
        assert f"{40 - shown} more article" in message


def test_json_lists_every_article_with_its_source():
    fields = json.loads(formats.json(DAY))
    assert (fields["made"], fields["muted"]) == ("2031-03-04T07:00:00+01:00", 3)
    assert fields["failing"][0]["cause"] == "It answered 503."
    assert [a["id"] for story in fields["stories"] for a in story["articles"]] == [1, 2, 3, 4, 5, 6]
    first = fields["stories"][0]
    assert (first["title"], first["place"], first["sources"]) == ("Bridge closed", "top", [1, 1, 2])
    assert first["articles"][1].items() >= {"url": "https://example.org/2/", "outlet": "Wire"}.items()


def test_the_index_links_each_file_newest_first():
    issues = [
        BackIssue("daily", 9, "a", NOW - timedelta(1), "Old"),
        BackIssue("my week", 1, "b", NOW, "<b>New</b>"),
    ]
    tree = LexborHTMLParser(formats.index(issues, ["md", "html", "atom"], LOOK))
    assert [node.text() for node in tree.css("h3")] == ["<b>New</b>", "Old"]
    assert {node.attributes["href"] for node in tree.css("a")} == {
        f"{stem}.{kind}"
        for stem in ("my%20week-2031-03-04-0001", "daily-2031-03-03-0009")
        for kind in ("md", "html")
    }


def test_the_atom_feed_has_bounded_entries_with_lasting_ids():
    later = replace(HEAVY["many headlines"], uid="uid-8", number=8, made=NOW + timedelta(1))
    one, two, other = (
        feedparser.parse(BytesIO(atom(*digests).encode())) for digests in ([DAY], [later, DAY], [later])
    )
    assert all(feed.version == "atom10" and not feed.bozo for feed in (one, two))
    assert other.feed.id != one.feed.id
    assert one.feed.id == two.feed.id
    assert one.entries[0].id == two.entries[1].id != two.entries[0].id
    assert two.feed.updated == "2031-03-05T07:00:00+01:00"
    assert len(two.entries[0].content[0].value) <= formats.ENTRY_BYTES


def test_templates_are_overridden_one_by_one_and_without_a_restart(tmp_path):
    look = RenderOptions(tmp_path)
    assert formats.html(DAY, look) == formats.html(DAY, LOOK)
    (tmp_path / "theme.css").write_text(
        '{% include "default/theme.css" %} :root { --accent: #123456 }', "utf-8-sig"
    )
    for word in ("Moin", "Hej"):
        own = '{% extends "default/body.html" %}{% block masthead %}<h1>' + word + "</h1>{% endblock %}"
        (tmp_path / "body.html").write_text(own)
        html = mail_bodies(DAY, look).html
        assert LexborHTMLParser(html).css_first("h1").text() == word
        assert "color:#123456" in html
        assert "Bridge closed" in html


def test_a_users_markdown_template_escapes_too(tmp_path):
    (tmp_path / "digest.md").write_text("{{ page.subject }}")
    assert formats.markdown(digest(story(report(1, "*a*"))), RenderOptions(tmp_path)) == r"\*a\*"


@pytest.mark.parametrize(
    "mistake", ["{% if %}", "{{ page.nothing }}", "{{ 1 / 0 }}", "{% include 'gone' %}", "{{ 1|no }}"]
)
def test_a_broken_template_is_named_with_its_line(tmp_path, mistake):
    (tmp_path / "body.html").write_text(f"<p>\n{mistake}\n")
    with pytest.raises(UsageError, match=r"body\.html, line 2: "):
        mail_bodies(DAY, RenderOptions(tmp_path))


def test_a_missing_folder_and_an_oversize_template_are_refused(tmp_path):
    with pytest.raises(UsageError, match="gone cannot be read"):
        formats.html(DAY, RenderOptions(tmp_path / "gone"))
    (tmp_path / "body.html").write_text("x" * 90_000)
    with pytest.raises(UsageError, match="80,000 bytes"):
        mail_bodies(DAY, RenderOptions(tmp_path))


def test_what_fits_is_written_once(monkeypatch):
    names, render = [], Template.render
    monkeypatch.setattr(
        Template, "render", lambda self, values: names.append(self.name) or render(self, values)
    )
    atom(DAY), chat(DAY, 4000), mail_bodies(DAY, LOOK)
    assert names == ["body.html", "atom.xml", "chat.txt", "mail.html", "digest.txt"]


def test_heavy_libraries_load_only_when_needed():
    code = """import sys, digest.render.wording
assert "jinja2" not in sys.modules
import digest.render.formats
assert "css_inline" not in sys.modules
import digest.pipeline.compose, digest.pipeline.deliver
assert "aiohttp" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
