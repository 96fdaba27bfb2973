"""An article keeps its links, pictures, headings, lists, tables and code. The texts are fiction."""

from xml.etree import ElementTree

import pytest
import trafilatura
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.markup.fragment import read_fragment
from digest.markup.writing import as_html
from digest.pages.extract import PageVisit, read_html
from digest.store import readings
from tests.form_sample import CODE, PROSE, TITLE, form
from tests.sites import Item, page, paragraphs, rss

OPENING, CLOSING = paragraphs("\n".join(PROSE[:3])), paragraphs("\n".join(PROSE[3:]))
TOKEN = "k3Jd9sLq2Zx8Vb7Nm4Rt"


@pytest.fixture(params=["feed", "page"])
def rewritten(request):
    """What becomes of some HTML in the middle of an article, written as HTML again."""

    def through(html):
        html = OPENING + html + CLOSING
        read = (
            read_fragment(html) if request.param == "feed" else read_html(f"<div>{html}</div>", PageVisit())
        )
        return as_html(read.document).replace("</p>\n", "</p>").removeprefix(OPENING).removesuffix(CLOSING)

    return through


@pytest.mark.parametrize(
    "html",
    [
        '<p>A <a href="/a?b=1&amp;c=2">a</a> and <i>one <b>more</b></i> for <code>x &lt; y</code>.</p>',
        "<ol><li>Buy<ul><li>at the <b>kiosk</b></li><li>on board</li></ul></li><li>Sail</li></ol>",
        "<blockquote><p>About time.</p><p>We have waited.</p></blockquote>",
        '<div class="table"><table><tr><th>Form</th><th>Fee</th><th>Note</th></tr>'
        "<tr><td>PDF</td><td></td><td>By <b>post</b></td></tr></table></div>",
        f'<pre dir="ltr">{CODE.replace(">", "&gt;")}</pre>',
    ],
)
def test_plain_markup_comes_back_as_it_was(rewritten, html):
    assert rewritten(html) == html


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        (
            '<div>Loose words <a href="/x" onclick="go()">by a link</a> are one sentence.<br>And more.</div>',
            '<p>Loose words <a href="/x">by a link</a> are one sentence.</p><p>And more.</p>',
        ),
        (
            '<p>The story was first told <a href="/tide"><i>here</i></a></p>',
            '<p>The story was first told <i><a href="/tide">here</a></i></p>',
        ),
        (
            "<ol><li>Pay<pre>pay --now</pre><li><p>Board</p></ol>",
            '<ol><li>Pay</li></ol><pre dir="ltr">pay --now</pre><ol start="2"><li>Board</li></ol>',
        ),
        ('<h2><a href="/blue">The blue boat</a></h2>', '<h2><a href="/blue">The blue boat</a></h2>\n'),
        (
            '<pre><span class="linenos">1</span><span class="token comment"># ahoy</span>\ngo()</pre>',
            '<pre dir="ltr"># ahoy\ngo()</pre>',
        ),
        (
            '<table><tr><td class="date">May<td>Blue<tr><td><time>June</time><td>Red</table>',
            '<div class="table"><table><tr><td>May</td><td>Blue</td></tr>'
            "<tr><td>June</td><td>Red</td></tr></table></div>",
        ),
        ('<p>Before <img src=""> and after a picture.</p>', "<p>Before and after a picture.</p>"),
        ("<p><b>Fares<br></b>They stay the same.</p>", "<p><b>Fares</b></p><p>They stay the same.</p>"),
        (
            "<pre><div><span>if</span> x:</div><div>\t<span>go</span>()</div></pre>",
            '<pre dir="ltr">if x:\n    go()</pre>',
        ),
        (
            '<figure><a href="big.jpg"><img src="a.jpg" alt="A boat"></a>'
            '<figcaption>At the quay</figcaption></figure><img src="count.gif" width="1"><p>She is blue.</p>',
            '<figure><img src="a.jpg" alt="A boat" loading="lazy"/>'
            "<figcaption>At the quay</figcaption></figure><p>She is blue.</p>",
        ),
        (
            "<table><tr><td><h2>Left</h2><td><p>A column.<p>Of a layout.<tr><td>Its foot.</table>",
            "<h2>Left</h2>\n<p>A column.</p><p>Of a layout.</p><p>Its foot.</p>",
        ),
    ],
)
def test_other_markup_comes_back_plain(rewritten, html, kept):
    assert rewritten(html) == kept


def test_a_pages_text_is_what_trafilatura_returns(monkeypatch):
    def shouting(*arguments, extract=trafilatura.bare_extraction, **options):
        found = extract(*arguments, **options)
        for paragraph in found.body.iter("p"):
            paragraph.text = paragraph.text.upper()
        return found

    monkeypatch.setattr(trafilatura, "bare_extraction", shouting)
    html = page(TITLE, text := "\n".join(PROSE))
    for visit in (PageVisit(), PageVisit(selector="article p")):
        assert read_html(html, visit).document.text == text.upper()


def stored_spans(world, kind):
    with world.archive() as archive, archive.database.reading() as tx:
        (reading,) = readings.by_ids(tx, [article.id for article in world.stored()])
    return [span for role in reading.structure for span in role.spans if span.kind == kind]


@pytest.mark.parametrize("inline", [False, True], ids=["page", "feed"])
def test_stored_addresses_are_absolute_and_hold_no_token(world, inline):
    site = world.site()
    links = (
        "../tides?utm_source=rss",
        f"/next?day=2&key={TOKEN}",
        f"//cdn.example/{TOKEN}/a",
        "javascript:go()",
    )
    linked = " and ".join(f'<a href="{link}">this</a>' for link in links)
    body = f'{OPENING}<img src="/{TOKEN}.jpg"><img src="b.jpg"><p>{PROSE[0]} {linked}.</p>{CLOSING}'
    item = Item(TITLE, site.serve("/news/ferry", f"<h1>{TITLE}</h1><div>{body}</div>"))
    content = f"<content:encoded><![CDATA[{body}]]></content:encoded></item>" if inline else "</item>"
    world.configure(site.serve("/feed", rss([item]).replace("</item>", content)) + f"?key={TOKEN}")
    world.poll()
    assert world.article(item).text_source == ("feed" if inline else "page")
    assert [each.address for each in stored_spans(world, "link")] == [
        f"{site.base}/tides",
        f"{site.base}/next?day=2",
    ]
    assert [each.address for each in stored_spans(world, "picture")] == [f"{site.base}/news/b.jpg"]


def test_the_text_stays_plain_and_its_form_is_stored(world):
    site = world.site()
    item = Item(TITLE, site.serve("/ferry", form("")))
    world.configure(site.feed([item]))
    world.poll()
    assert {"Day Leaves Fare", " ".join(CODE.split())} < set(world.article(item).text.split("\n"))
    assert [each.text for each in stored_spans(world, "source")] == [CODE]


TAGS = [
    "p",
    "h2",
    "ol",
    "ul",
    "li",
    "b",
    "i",
    "pre",
    "table",
    "tr",
    "td",
    "th",
    "a href=/x",
    "blockquote",
    "div",
]
SOUP = st.lists(
    st.sampled_from(
        [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "<br>", "<img src=a.png>"]
    )
    | st.sampled_from([" ", "\n", "\x0c", "&#1;", "&lt;", "<figure>", "Read more", *PROSE[:2]])
    | st.text(max_size=5),
    max_size=40,
).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SOUP)
def test_any_markup_is_written_well_formed_and_with_its_words(markup):
    for document in (read_fragment(markup).document, read_html(markup, PageVisit()).document):
        html = as_html(document, lambda span: span.kind == "link" and span.address)
        written = "".join(ElementTree.fromstring(f"<div>{html}</div>").itertext())
        assert list(filter(str.isalnum, written)) == list(filter(str.isalnum, document.text))
