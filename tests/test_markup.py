"""From HTML to lines and their roles, alike for a feed and a page. The texts are fiction."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.markup.fragment import read_fragment
from digest.model.document import LineRole
from digest.pages.extract import PageVisit, read_html
from digest.text.clean import paragraphs

OPENING = (
    "Commuters in Marlby get their ferry back on Monday, four months after its engine failed in a storm."
)
CLOSING = (
    "Fares stay as they were last year, and the first crossing leaves the north quay at six in the morning."
)
KATEX = (
    '<span class="katex"><span class="katex-mathml"><math><semantics>{}<annotation>tex</annotation>'
    '</semantics></math></span><span class="katex-html" aria-hidden="true">twice</span></span>'
).format


@pytest.fixture(params=["feed", "page"])
def read(request):
    """The lines of some HTML that stands in the middle of an article, each with its role."""

    def lines(html):
        html = f"<p>{OPENING}</p>{html}<p>{CLOSING}</p>"
        document = (
            read_fragment(html).document if request.param == "feed" else read_html(html, PageVisit()).document
        )
        texts = document.text.split("\n")
        return list(zip(texts, document.structure or [LineRole()] * len(texts), strict=True))[1:-1]

    return lines


def test_each_line_has_its_role(read):
    html = (
        "<h3>What <b>changes</b></h3><p>A <b>new</b> deck and <strong>two <i>more</i> boats</strong>.</p>"
        "<ol><li><p>Buy a ticket</p><p>It costs little.</p><ul><li>at the kiosk</ul><li>Board</ol>"
        "<blockquote><p>About time.</p></blockquote><pre><code>sail(\n  now)</code></pre>"
    )
    assert [(line, role._replace(spans=())) for line, role in read(html)] == [
        ("What changes", LineRole("heading", 3)),
        ("A new deck and two more boats.", LineRole(bold=("new", "two more boats"))),
        ("Buy a ticket", LineRole("step", 1)),
        ("It costs little.", LineRole()),
        ("at the kiosk", LineRole("item", 2)),
        ("Board", LineRole("step", 1)),
        ("About time.", LineRole("quotation")),
        ("sail( now)", LineRole("code")),
    ]


def test_plain_paragraphs_have_no_structure():
    assert read_fragment(f"<p>{OPENING}<p>{CLOSING}").document.structure == ()


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('Calm<span style="display: NONE">, secret</span> seas.', "Calm seas."),
        (
            'Calm<span style="position:absolute;clip:rect(1px,1px,1px,1px)"> (new tab)</span> seas.',
            "Calm seas.",
        ),
        ('Calm<span style="left:-9999px"> (new tab)</span> seas.', "Calm seas."),
        ('Calm <a href=x>seas<b class="site-visually-hidden"> (new tab)</b></a> today.', "Calm seas today."),
        ('<span>Ferry</span><span class="sr-only">: </span><span>All is calm.</span>', "Ferry All is calm."),
        ('Calm <span class="not-sr-only">seas</span>.', "Calm seas."),
        ('Calm <i aria-hidden="true">arrow_forward</i>seas.', "Calm seas."),
        (
            '<div style="max-height:0;overflow:hidden">Open me.</div><p>&zwnj;&nbsp;&#847; &zwnj;</p>Calm.',
            "Calm.",
        ),
        ('<div style="font-size:0"><p style="font-size:16px">Calm.</p></div>', "Calm."),
        ('It had 40<sup><a href="#fn11">11</a></sup> seats.', "It had 40 seats."),
        ('It had 40<a href="#_ftn1">[1]</a> seats.<a href="#r" class="footnote">2</a>', "It had 40 seats."),
        (
            "It sank.<sup>1,2</sup> Nobody<sup>3</sup> saw<sup>[a]</sup> it<sup>*</sup>.",
            "It sank. Nobody saw it.",
        ),
        ('See step <a href="#step-2">2</a> now.', "See step 2 now."),
        ("Some 10<sup>5</sup> or 10<sup>&minus;3</sup> m<sup>2</sup>.", "Some 10⁵ or 10⁻³ m²."),
        ("Its 21<sup>st</sup> of 2<sup>n+1</sup> trips.", "Its 21st of 2^(n+1) trips."),
        ("No CO<sub>2</sub> in 101<sub>2</sub> trips.", "No CO2 in 101₂ trips."),
        ("It costs <del>9</del> <ins>14</ins> or <strike>2</strike>3 pounds.", "It costs 14 or 3 pounds."),
        ("It sails on Friday <s>or so</s>, we hear <sup>[2]</sup>.", "It sails on Friday, we hear."),
        ('On <span style="text-decoration: line-through">Monday</span> Friday.', "On Friday."),
        ('<span aria-hidden="true">B</span><span class="sr-only">B</span>oats sail.', "Boats sail."),
        (
            '<span aria-hidden="true"><b>B</b>oats</span><span class="sr-only">Boats</span> sail.',
            "Boats sail.",
        ),
        ('<div class="drop-cap">B</div>\n<p>oats sail.</p>', "Boats sail."),
        ('<span class="dropcap">B</span> oats sail.', "Boats sail."),
        ('<i class="dropcap" aria-hidden="true">B</i><i class="sr-only">B</i>oats sail.', "Boats sail."),
        ('<span class="dropcap">A</span> boat sails.', "A boat sails."),
        ('<img src=b.png alt="B">oats sail.', "Boats sail."),
        ('We <img src=e.png alt="❤️"> the<img src=f.png alt="A ferry"> ferry.', "We ❤️ the ferry."),
        (f"So {KATEX('<msup><mi>x</mi><mn>2</mn></msup>')} holds.", "So x² holds."),
        (
            "So <math><mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>.",
            "So 1/(n+1).",
        ),
        ('So <img class="latex" alt="x=1"> holds.', "So x=1 holds."),
        ('[et_pb_row][et_pb_text a="b"]Calm <b>seas</b>.[/et_pb_text]', "Calm seas."),
        ('[caption id="7"]A boat[/caption][box]Calm.[/box] [gallery ids="1,2"]', "Calm."),
        (
            "She said [the ferry] was late [sic] for seats[row_1].",
            "She said [the ferry] was late [sic] for seats[row_1].",
        ),
        ('Write <code>[gallery ids="1"]</code> there.', 'Write [gallery ids="1"] there.'),
    ],
)
def test_a_sentence_says_what_its_reader_sees(read, html, text):
    assert [line for line, _ in read(f"<div>{html}</div>")] == [text]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("&lt;p&gt;Calm &amp;amp; clear.&lt;/p&gt;&lt;p&gt;Warm.&lt;/p&gt;", "Calm & clear.\nWarm."),
        ("Calm.&lt;br /&gt;Warm.", "Calm.\nWarm."),
        ("&lt;b&gt;Calm&lt;/b&gt; seas.", "Calm seas."),
        ("It&amp;#8217;s calm &amp;amp;amp; <code>&amp;nbsp;</code>.", "It’s calm & &nbsp;."),
        (
            "It sailed in 2015.Over ten came, says post.example.",
            "It sailed in 2015. Over ten came, says post.example.",
        ),
        ("<p>Calm.<p>* * *<p>https://post.example/a<p>175 points, 12 comments", "Calm."),
        ("<p>End it with &lt;/p&gt;.</p>", "End it with </p>."),
        ("Use &lt;b&gt;this&lt;/b&gt; for bold.", "Use <b>this</b> for bold."),
        ("The <s> token opens it.", "The <s> token opens it."),
        (
            '<img src=a.png alt="Tides" title="The moon is to blame, as ever.">',
            "The moon is to blame, as ever.",
        ),
        ('<img src=a.png alt="IMG_20240101_harbour_ferry.jpg">', ""),
    ],
)
def test_a_feeds_markup_is_read_as_it_was_meant(markup, text):
    assert read_fragment(markup).text == text


TAGS = ["p", "h2", "ol", "li", "b", "pre", "sup", "math", "msup", "s", "td", "a href=#fn", "span class=katex"]
SOUP = st.lists(
    st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "<i class=dropcap>B</i>"])
    | st.sampled_from(["\n", "\u2028", "\xad", "Read more", "[/x]", OPENING])
    | st.text(max_size=6),
    max_size=30,
).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SOUP)
def test_any_markup_gives_a_role_for_each_line(markup):
    document = read_fragment(markup).document
    assert document.text == paragraphs(document.text)
    assert len(document.structure) in (0, len(document.text.splitlines()))
