"""Reading the article out of a page. The texts are fiction."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.markup.tree import check_selector
from digest.model.errors import Unreadable, UsageError
from digest.pages.extract import PageVisit, read_html
from digest.pipeline import file_formats
from digest.text.clean import paragraphs

TITLE = "Harbour ferry returns after winter repairs"
STORY = [
    "Commuters in Marlby get their ferry back on Monday, four months after its engine failed in a storm.",
    "The council paid for a new engine and had the deck widened, so that it now takes thirty bicycles.",
    "Fares stay as they were last year, and the first crossing leaves the north quay at six in the morning.",
    "The skipper, who has worked the route for twenty years, said that she had missed the early shift.",
]
OTHER = (
    "A quite different matter is set out here at such length that it could well pass for a part of the story."
)


def p(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def page(body):
    return f"<!doctype html><title>{TITLE} | Marlby Post</title><nav><a href=/>Home</a></nav>{body}".encode()


def read_page(body, content_type, **options):
    return file_formats.read_page(body, content_type, PageVisit(**options)).document


def lines(body, **options):
    return read_page(page(body), "text/html", **options).text.split("\n")


def test_the_article_comes_without_its_headline_and_with_its_title():
    document = read_page(page(f"<article><h1>{TITLE}</h1>{p(*STORY)}</article>"), "text/html")
    assert (document.title, document.text) == (TITLE, "\n".join(STORY))


@pytest.mark.parametrize(
    "furniture",
    [
        f"<aside>{p(OTHER)}</aside>",
        f'<div class="relatedStories">{p(OTHER)}</div>',
        f'<div style="display: none">{p(OTHER)}</div>',
        f"<figure><img src=a.jpg><figcaption>{OTHER}</figcaption></figure>",
        f"<script>document.write('<p>{OTHER}</p>')</script>",
        f"<p>See also:</p><ul><li><a href=/other>{OTHER}</a></ul>",
        f"<article><h3><a href=/other>Other news</a></h3>{p(OTHER)}</article>",
    ],
)
def test_furniture_inside_the_article_is_left_out(furniture):
    assert lines(f"<div>{p(*STORY[:2])}{furniture}{p(*STORY[2:])}</div>") == STORY


def test_comments_lose_even_when_longer_than_the_article():
    comments = p(*(f"{n}. {OTHER}" for n in range(9)))
    assert lines(f'<div>{p(*STORY)}</div><div id="comments">{comments}</div>') == STORY


def test_of_several_articles_the_one_with_the_headline_is_read():
    own = [f"{line} {line}" for line in STORY]
    following = p(*(f"{n}. {OTHER}" for n in range(12)))
    assert lines(f"<article><h1>{TITLE}</h1>{p(*own)}</article><article>{following}</article>") == own


@pytest.mark.parametrize("wrapper", ["form", 'div class="sidebar-layout"', 'div class="post tag-cookies"'])
def test_an_article_in_a_misnamed_wrapper_is_kept(wrapper):
    assert lines(f"<{wrapper}>{p(*STORY)}") == STORY


def test_a_standfirst_outside_the_container_is_put_back():
    header = f"<header><h1>{TITLE}</h1><p>By Ann Example</p><p>{OTHER}</p></header>"
    assert lines(f'{header}<div class="article-body">{p(*STORY)}</div>') == [OTHER, *STORY]


def test_bylines_and_closing_labels_go_but_a_closing_list_stays():
    assert lines(f"<div>{p('By Ann Example', '3 May', *STORY, 'Share this')}</div>") == STORY
    stops = [f"Stop {n}: the quay by the old mill" for n in range(5)]
    assert lines(f"<div>{p(*STORY)}<ul><li>{'<li>'.join(stops)}</ul></div>") == STORY + stops


def test_paragraphs_made_of_line_breaks_are_read():
    assert lines(f"<table><tr><td><font>{'<br><br>'.join(STORY)}</font></table>") == STORY


def test_paragraphs_without_end_tags_are_all_read():
    many = [f"{n}. {line}" for n in range(80) for line in STORY]
    assert lines("".join(f"<div>{line}" for line in many)) == many


def test_a_sentence_keeps_its_words_and_nothing_else():
    marked = (
        'The <span class="author">harbour mas&shy;ter</span> wrote &lt;b&gt; on\n  the <a href=/x>cafe&#x301;'
        '<span class="sr-only"> (new tab)</span></a> door.'
    )
    assert lines(p(marked, *STORY))[0] == "The harbour master wrote <b> on the café door."


@pytest.mark.parametrize("text", ["The ferry is back.", "青葉村の川沿いで十日、小学生が桜の苗木を植えた。"])
def test_a_lone_short_paragraph_is_an_article(text):
    assert lines(f"<h1>{TITLE}</h1>{p(text)}<footer>Contact us</footer>") == [text]


def test_an_article_that_narrowing_misses_is_sought_in_the_whole_page():
    data = f'{{"@type": "NewsArticle", "articleBody": "{" ".join(STORY)}"}}'
    assert lines(f'<script type="application/ld+json">{data}</script><p>Loading</p>') == [" ".join(STORY)]


def test_a_selector_takes_each_match_once():
    body = f'<div>{p(*STORY)}</div><aside class="x">One.<p class="x">Two.</p></aside><p class="x">Three.</p>'
    assert lines(body, selector=".x") == ["One.", "Two.", "Three."]


def test_a_selector_without_a_match_changes_nothing():
    assert lines(p(*STORY), selector="div.absent") == STORY


@pytest.mark.parametrize("selector", ["div[", "", "p >", "//div"])
def test_an_invalid_selector_is_refused(selector):
    with pytest.raises(UsageError, match="is no CSS selector"):
        check_selector(selector)


def test_the_charset_of_the_header_is_honoured():
    text = "Мост через реку открыт."
    assert read_page(p(text).encode("koi8-r"), "text/html; charset=koi8-r").text == text


@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [("utf-8", "text/html"), ("koi8-r", "text/html; charset=koi8-r"), ("utf-16", "text/html; charset=utf-8")],
)
def test_a_byte_order_mark_outranks_the_header_and_that_the_page(encoding, content_type):
    text = "Паром снова ходит по расписанию."
    assert read_page(f"<meta charset=utf-8>{p(text)}".encode(encoding), content_type).text == text


def test_a_stray_byte_in_utf8_costs_one_character():
    body = page(p(*STORY)).replace(b"Monday", b"Mond\xe4y")
    expected = "\n".join(STORY).replace("Monday", "Mond\ufffdy")
    assert read_page(body, "text/html; charset=utf-8").text == expected


@pytest.mark.parametrize("content_type", [None, "text/plain", "application/octet-stream"])
def test_mislabelled_html_is_read_as_html(content_type):
    assert read_page(page(p(*STORY)), content_type).text == "\n".join(STORY)


def test_plain_text_is_read():
    assert read_page("\n\n".join(STORY).encode(), "text/plain").text == "\n".join(STORY)


@pytest.mark.parametrize(
    ("body", "content_type", "cause"),
    [
        (b"", "text/html", "no article text"),
        (page(f"<h1>{TITLE}</h1><div id=app></div>"), "text/html", "no article text"),
        (b"<frameset><frame src=a></frameset>", "text/html", "no article text"),
        (b"\x89PNG" + bytes(range(256)), "image/png", "an image, not a page"),
        (b"<svg><text>A chart</text></svg>", "image/svg+xml", "an image, not a page"),
        (b"ID3" + bytes(500), "audio/mpeg", "a recording, not a page"),
        (b"PK" + bytes(range(256)), "text/html", "a file, not a page"),
        (b'{"error": "not found"}', "application/json", "a file, not a page"),
        (b"%PDF-1.7\nbroken off", "text/html", "PDF is damaged"),
    ],
)
def test_what_is_no_article_is_refused_with_the_cause(body, content_type, cause):
    with pytest.raises(Unreadable, match=cause):
        read_page(body, content_type)


def test_an_absurdly_nested_page_is_still_read():
    assert lines("<div>" * 3000 + p(*STORY) + "</div>" * 3000) == STORY


TAGS = ["p", "div", "a", "h1", "article", "table", "td", "nav", "br", "script", "svg", "template", "body"]
SOUP = st.lists(
    st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), TITLE, *STORY])
    | st.sampled_from(["<p hidden>", "<div class>", '<div class="share">', "<!--", "&#0;", "&#xD800;"])
    | st.text(max_size=8),
    max_size=40,
).map("".join)


@settings(derandomize=True, database=None, deadline=None)
@given(SOUP)
def test_any_markup_gives_tidy_text_or_a_cause(markup):
    try:
        text = read_page(markup.encode(), "text/html; charset=utf-8", title=TITLE).text
    except Unreadable:
        return
    assert text and text == paragraphs(text)


@pytest.mark.parametrize("url", ["", "https://news.example/ferry"])
@pytest.mark.parametrize("canonical", ["//[", "https://agency.example:99999/ferry"])
def test_a_broken_canonical_address_is_passed_over(url, canonical):
    html = f'<link rel="canonical" href="{canonical}"><p>{" ".join(STORY)}</p>'
    assert file_formats.read_page(html.encode(), "text/html", PageVisit(url)).address == url


def test_the_publishers_line_is_plain_text_though_escaped_twice():
    page = (
        '<meta property="og:description" content="Ada&amp;nbsp;Okafor &amp;amp; her ferry"><p>It sails.</p>'
    )
    assert read_html(page, PageVisit()).description == "Ada Okafor & her ferry"
