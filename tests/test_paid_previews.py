"""An opening that ends at a paywall is a teaser. The texts are fiction."""

import pytest

from digest.model.entry import Entry
from digest.pages.completeness import feed_text
from digest.pages.extract import PageVisit, read_html
from tests.form_sample import PROSE, TITLE
from tests.sites import Item, invent, paragraphs

SHORT, LONG = paragraphs("\n".join(PROSE)), paragraphs(invent(1, paragraphs=6)[2])
PAID = '<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>'
BOX = '<div class="paywall"><p>The rest of this post is for those who pay.</p><a href="/join">Join</a></div>'


@pytest.mark.parametrize(
    ("body", "is_preview"),
    [
        (f"<div>{LONG}</div>{BOX}", True),
        (LONG + BOX.replace("div", "aside").replace("paywall", "gh-post-upgrade-cta"), True),
        (PAID + SHORT, True),
        (f"{PAID}{LONG}<p>And when the tide had turned, the skipper…</p>", True),
        (PAID + LONG, False),
        (SHORT, False),
        (SHORT + BOX + LONG, False),
        (f'{SHORT}<div class="paywall">{LONG}<a href="/">Home</a></div>', False),
        (f'{LONG}<div class="paywall"></div>', False),
        (f"{LONG}<div hidden>{BOX}</div>", False),
    ],
)
def test_a_page_is_a_preview_if_its_text_ends_at_a_paywall(body, is_preview):
    page = read_html(f"<article><h1>{TITLE}</h1>{body}</article>", PageVisit())
    assert page.is_preview == is_preview
    assert not is_preview or "those who pay" not in page.document.text


def test_a_feeds_preview_is_not_the_whole_article():
    own = feed_text(Entry(TITLE, None, content=LONG + BOX))
    assert (own.is_preview, own.complete) == (True, False)


def test_a_preview_is_summarized_and_marked_as_a_teaser(world):
    site = world.site()
    item = Item(TITLE, site.serve("/ferry", f"<article><h1>{TITLE}</h1>{SHORT}{BOX}</article>"))
    world.configure(site.feed([item]))
    world.run()
    article = world.article(item)
    assert (article.text_source, article.text) == ("teaser", "\n".join(PROSE))
    assert "Teaser only" in world.mail.to()[0].get_body(["html"]).get_content()
    assert "behind a paywall" in world.command("explain", str(article.id)).stdout
