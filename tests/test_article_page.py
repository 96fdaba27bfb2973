"""Reading an article on its page, in a real browser. The texts are fiction."""

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from digest.markup.fragment import read_fragment
from digest.web.marking import absent_from, whole_text
from tests.browsing import chromium
from tests.form_sample import CODE, PICTURE, TITLE, form
from tests.sites import Item
from tests.visitor import visiting


@pytest.mark.parametrize("images", [False, True])
def test_an_article_keeps_its_form_on_a_phone_with_its_summary_highlighted(world, images):
    site = world.site()
    item = Item(TITLE, site.serve("/story", form(site.serve("/boat.png", PICTURE, "image/png"))))
    world.configure(site.feed([item]), images=images)
    world.run()
    article = world.article(item)
    with visiting(world) as visitor, chromium() as browser:
        page = browser.new_page(viewport={"width": 320, "height": 900})
        page.goto(f"{visitor.address}/articles/{article.id}?q=ferries")
        text = page.locator(".text")
        expect(text.locator("h2, h3")).to_have_text(["How to board", "When she sails"])
        expect(text.locator("ol ul li")).to_have_text(["at the kiosk", "or from the mate on board"])
        expect(text.locator("tr").last.locator("td")).to_have_text(["Sunday", "9:30", "£3"])
        expect(text.get_by_role("link")).to_have_attribute("href", f"{site.base}/ferry")
        expect(text.get_by_role("link").locator("mark")).to_have_text("ferry")
        expect(text.locator("mark.chosen")).to_have_text(list(article.summary))
        assert text.locator("pre").inner_text() == CODE
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        expect(text.locator("figure")).to_have_text(["The ferry at the north quay"] * images)
        if images:
            expect(text.get_by_alt_text("A blue boat")).to_have_js_property("naturalWidth", 2)
    assert len(site.hits("/boat.png")) == images


def test_a_list_that_a_brief_told_in_one_line_is_highlighted_item_by_item():
    document = read_fragment(
        "<h2>Oil the chain.</h2>Weekly.<h2>Pump the tyres</h2>Daily.<h2>Ride</h2>Now."
    ).document
    brief = ["Oil the chain; Pump the tyres; …"]
    shown = LexborHTMLParser(whole_text(document, brief, "", "en", False))
    assert [mark.text() for mark in shown.css("h2 mark.chosen")] == ["Oil the chain", "Pump the tyres"]
    assert absent_from(brief, document.text) == []
