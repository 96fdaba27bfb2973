"""A mail that keeps its word: its length, fair sections, each kind's form, and nothing out of reach."""

import re
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from digest.model.digest import Thread
from digest.render import formats
from digest.render.mail_bodies import mail_bodies, mail_size
from digest.render.render_options import RenderOptions
from digest.stories.inputs import Votes
from digest.text.length import word_count
from tests.story_samples import BEES, FIRE, LOOK, NOW, feed, gibberish, laid_out, leads, report

SITE = RenderOptions(site="https://me.example")


def piece(number, outlet, section=None, **fields):
    words = gibberish(number, 68)
    text = " ".join(" ".join(words[start : start + 20]).capitalize() + "." for start in (8, 28, 48))
    return report(
        number, outlet, (" ".join(words[:8]), text), feeds=(feed(outlet, section=section),), **fields
    )


@cache
def mixed_day(sections=True):
    """Four wires, five magazines and twelve blogs."""
    outlets = [(f"wire{n % 4}", "World", 900) for n in range(160)]
    outlets += [(f"tech{n % 5}", "Tech", 60) for n in range(30)] + [
        (f"blog{n}", "Blogs", 30) for n in range(12)
    ]
    return [
        piece(number, outlet, section if sections else None, pace=pace)
        for number, (outlet, section, pace) in enumerate(outlets)
    ]


def places(layout):
    return Counter(story.section for story in layout.stories if story.is_told)


def mailed(layout, options=LOOK):
    return LexborHTMLParser(mail_bodies(layout.digest, options).html).body


@pytest.mark.parametrize("minutes", [2, 8, 12])
def test_the_mail_takes_the_minutes_that_were_asked_for_and_says_so(minutes):
    layout = laid_out(mixed_day(), edition={"minutes": minutes})
    text = mailed(layout).text()
    assert 0.9 * minutes <= len(text.split()) / 230 <= minutes
    tiers = Counter(story.place for story in layout.stories if story.mailed != 0)
    told = tiers["top"] + tiers["section"]
    assert re.search(
        f"{told} stor.* {tiers['brief']} brief.* {tiers['headline']} headline.* {minutes} minutes", text
    )


def test_the_words_of_a_users_template_count(tmp_path):
    (tmp_path / "body.html").write_text("<p>" + "word " * 690 + '</p>{% include "default/body.html" %}')
    look = RenderOptions(tmp_path)
    assert "4 minutes" in mailed(laid_out(mixed_day()[:2]), look).text()
    assert 0.9 * 8 * 230 <= len(mailed(laid_out(mixed_day(), look=look), look).text().split()) <= 8 * 230


def test_the_mail_is_rendered_a_few_times_however_long_it_is():
    rendered = []
    laid_out(mixed_day(), weigh=lambda digest, options: rendered.append(1) or mail_size(digest, options))
    assert len(rendered) <= 3


@pytest.mark.parametrize("edition", [{"minutes": 40}, {"max_stories": 150}], ids=["minutes", "max_stories"])
def test_a_mail_that_reaches_its_bytes_has_just_the_stories_that_are_said_to_be_in_it(edition):
    layout = laid_out(mixed_day(), edition=edition | {"to": ["me@example.org"]}, look=SITE)
    linked = {link.attributes.get("href") for link in mailed(layout, SITE).css("a")}
    assert all((story.articles[0].url in linked) == (story.mailed != 0) for story in layout.stories)
    assert any("size at which Gmail clips" in reason for reason in layout.reasons)
    assert "max_stories" in edition or sum(story.place == "brief" for story in layout.stories) > 10


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "minutes = 8"),
        ({"edition": {"max_stories": 0}}, "max_stories = 0"),
        ({"sections": [{"name": "World", "stories": 1}]}, "stories = 1"),
    ],
)
def test_explain_names_the_setting_that_decided(settings, named):
    layout = laid_out(mixed_day(), **settings)
    lesser = (each for each in layout.stories if each.section == "World" and not each.is_told)
    assert named in layout.reasons[next(lesser).articles[0].id]


def test_no_quiet_outlet_or_newsletter_is_dropped_and_they_take_a_third_at_most():
    letter = piece(300, "letter", kind="newsletter", pace=28, published=NOW - timedelta(days=9))
    blogs = [
        piece(n, f"quiet{n}", "Blogs", pace=2, published=NOW - timedelta(days=9)) for n in range(400, 500)
    ]
    few, many = (laid_out([*mixed_day(), *some, letter]) for some in (blogs[:40], blogs))
    for layout, fewest, most in ((few, 41, 41), (many, 50, 70)):
        shown = [story.articles[0].id for story in layout.stories if story.mailed != 0]
        assert 300 in shown and fewest <= sum(id_ >= 300 for id_ in shown) <= most
    assert [heading.text() for heading in mailed(few).css("h2")][-1] == "Newsletters"


def test_a_quiet_outlets_report_of_a_large_story_is_named_under_it():
    texts = [(FIRE[0], f"{FIRE[1]} {' '.join(gibberish(n, 25))}.") for n in range(5)]
    fire = [report(300 + n, f"o{n}", text) for n, text in enumerate(texts)]
    fire[3] = report(303, "quiet", texts[3], pace=1, published=NOW - timedelta(hours=9))
    assert "https://quiet.example/303" in mailed(laid_out([*mixed_day(), *fire])).html


def test_the_form_follows_what_can_be_told_well():
    def judged(number, summary, line):
        made = piece(number, f"rare{number}", "World", pace=9, sureness=summary, line_sureness=line)
        return replace(made, article=replace(made.article, line=made.article.summary[0]))

    layout = laid_out([*mixed_day(), judged(300, 0.2, 0.2), judged(301, 0.2, 0.9), judged(302, 0.9, 0.9)])
    forms = {story.articles[0].id: story for story in layout.stories if story.mailed != 0}
    assert [forms[300].place, forms[301].place, forms[302].is_told] == ["headline", "brief", True]
    assert "can be told better" in layout.reasons[-3]


def test_spare_words_go_to_a_text_that_is_its_own_summary_but_not_to_a_hopeless_one():
    short, long = (piece(n, f"o{n}", sureness=0.02, line_sureness=0.02) for n in (1, 2))
    long = replace(long, article=replace(long.article, summary=long.article.summary[1:]))
    assert {story.articles[0].id: story.is_told for story in laid_out([short, long]).stories} == {
        1: True,
        2: False,
    }


def test_five_lines_open_the_mail_and_lead_to_their_places():
    layout = laid_out(mixed_day())
    body = mailed(layout)
    lines = body.css(".glance a")
    assert [line.text() for line in lines] == [story.title for story in layout.stories[:5]]
    assert all(line.text() in body.css_first(line.attributes["href"]).text() for line in lines)
    assert not mailed(laid_out(mixed_day()[:4])).css(".glance")


def test_the_muted_count_is_a_link_where_the_pages_are_open():
    layout = laid_out(mixed_day()[:2], mute="url:wire0")
    assert mailed(layout, SITE).css_first('[href$="/search?muted=true"]').text().startswith("1 article muted")
    assert not mailed(layout, replace(SITE, locked=True)).css('[href^="https://me.example"]')


def test_an_aggregators_link_names_its_real_site():
    thread = Thread("Tinker", "https://tinker.example/item/1", 12)
    text = mailed(
        laid_out([piece(1, "Tinker", url="https://www.far.example/a", votes=(Votes(thread),))])
    ).text()
    assert "far.example · 3 min read · 12 points on Tinker" in text


def test_a_quiet_day_is_told_whole_in_a_short_mail():
    layout = laid_out(mixed_day()[:4])
    assert places(layout).total() == 4
    assert not mail_bodies(layout.digest, LOOK).needs_attachment
    assert "4 stories · 1 minute" in mailed(layout).text()


@pytest.mark.parametrize("count", [0, 3, 30])
def test_max_stories_gets_its_stories_whatever_the_minutes(count):
    assert places(laid_out(mixed_day(), edition={"max_stories": count})).total() == count


def test_a_sections_share_grows_more_slowly_than_its_volume():
    found = places(layout := laid_out(mixed_day()))
    assert found.total() / 2 >= found["World"] > found["Tech"] >= found["Blogs"] >= 2
    assert "of 160 in World" in layout.reasons[0]


@pytest.mark.parametrize(("count", "least"), [(5, 1), (7, 2)])
def test_each_section_has_two_turns_before_a_weighty_one_has_its_share(count, least):
    heavy = [
        replace(piece(n, f"wire{n}"), feeds=(feed(f"wire{n}", section="World", weight=50),))
        for n in range(40)
    ]
    light = [piece(n, f"o{n}", "Tech" if n % 2 else "Blogs") for n in range(40, 46)]
    found = places(laid_out(heavy + light, edition={"max_stories": count}))
    assert found == {"World": 3, "Tech": least, "Blogs": least}


def test_outlets_without_sections_share_the_places_too():
    told = Counter(s.articles[0].outlet[:4] for s in laid_out(mixed_day(False)).stories if s.is_told)
    assert min(told.values()) >= 2
    assert len(told) == 3


def test_the_config_sets_the_order_and_the_places_and_each_section_stands_once():
    layout = laid_out(mixed_day(), sections=[{"name": "blogs", "stories": 7}, {"name": "Tech", "stories": 0}])
    assert (places(layout)["blogs"], places(layout)["Tech"]) == (7, 0)
    assert places(layout)["World"] > 0
    body = mailed(layout)
    assert [heading.text() for heading in body.css("h2[id]")] == ["blogs", "Tech", "World"]
    assert [body.css_first(link.attributes["href"]).text() for link in body.css(".contents a")] == [
        "blogs",
        "Tech",
        "World",
    ]


def test_what_is_left_out_is_counted_by_section_and_linked_where_it_stands():
    layout = laid_out(mixed_day())
    body, page = mailed(layout, SITE), LexborHTMLParser(formats.html(layout.digest, SITE))
    linked = {link.attributes.get("href") for link in body.css("a")}
    missing = Counter(each.section for each in mixed_day() if each.article.url not in linked)
    links = body.css(".rest a")
    assert [int(link.text().split()[0]) for link in links] == list(missing.values())
    for link, count in zip(links, missing.values(), strict=True):
        assert len(page.css("#" + link.attributes["href"].partition("#")[2] + " > p")) == count
    assert f"{missing.total()} more articles on the web page" in body.text()


def test_without_a_web_address_the_whole_digest_is_attached(world):
    site = world.site()
    world.configure(site.feed(items := world.news(site, 30)), edition={"minutes": 1})
    world.run()
    (mail,) = world.mail.to()
    (whole,) = mail.iter_attachments()
    assert not all(item.link in mail.get_body(["html"]).get_content() for item in items)
    assert all(item.link in whole.get_content() for item in items)


@pytest.mark.parametrize("edition", [{}, {"max_stories": 1}], ids=["summaries", "briefs"])
def test_each_kind_has_its_own_form(edition):
    post, joke = "The swifts are back over the allotments.", "It was us. The moon denies everything."
    threads = (Thread("Tinker", "https://t.example/1", 940, 31), Thread("Crayfish", "https://c.example/1"))
    layout = laid_out(
        [
            piece(1, "Tinker", votes=tuple(map(Votes, threads))),
            piece(2, "radio", kind="episode", media="https://radio.example/2.mp3", duration=3723),
            report(3, "wren", (post, post), kind="post"),
            report(4, "crabs", ("Tides", joke), kind="comic", image="https://crabs.example/4.png"),
            *(report(n, "hub", (f"quill v2.{n}", "Fix the undo button."), kind="release") for n in (5, 6)),
            piece(7, "letter", kind="newsletter", url=None),
        ],
        edition=edition,
        images=True,
    )
    body = mailed(layout, SITE)
    body.css_first("div").decompose()
    assert {link.text(): link.attributes.get("href") for link in body.css("a")}.items() >= {
        "940 points, 31 comments": "https://t.example/1",
        "Comments on Crayfish": "https://c.example/1",
        "Listen, 62 min": "https://radio.example/2.mp3",
        "wren": "https://wren.example/3",
        " ".join(gibberish(7, 8)): "https://me.example/articles/7",
    }.items()
    assert body.css_first("img.picture").attributes["src"] == "https://crabs.example/4.png"
    for text in (body.text(), formats.markdown(layout.digest, LOOK), formats.text(layout.digest, LOOK)):
        assert (text.count(post), text.count(joke)) == (1, 1)
    assert "quill v2.5, v2.6" in body.text()


def test_a_list_is_told_as_its_items():
    listed = piece(1, "a")
    listed = replace(listed, article=replace(listed.article, summary=("Oil it", "Dry it"), more_items=5))
    assert [item.text() for item in mailed(laid_out([listed])).css("li")] == [
        "Oil it",
        "Dry it and 5 more items",
    ]


def test_a_template_for_version_one_still_shows_every_story(tmp_path):
    (tmp_path / "digest.md").write_text(
        "{% for s in page.told + page.headlines %}{% for i in s.items %}{{ i.lead.id }} {% endfor %}"
        "{% endfor %}"
    )
    shown = formats.markdown(laid_out(mixed_day()).digest, RenderOptions(tmp_path))
    assert sorted(map(int, shown.split())) == list(range(len(mixed_day())))


@settings(derandomize=True, database=None, deadline=None, max_examples=12)
@given(st.integers(1, 25), st.integers(1, 202), st.booleans())
def test_any_mail_keeps_its_limits_and_places_each_article_once(minutes, count, sections):
    day = mixed_day(sections)[-count:]
    layout = laid_out(day, edition={"minutes": minutes, "to": ["me@example.org"]})
    size = mail_size(layout.digest, LOOK)
    assert size.words <= 230 * minutes and size.bytes <= 80_000
    assert sorted(leads(layout)) == [each.article.id for each in day]


def test_a_stub_gives_its_place_to_an_article_with_something_to_tell():
    stub = report(1, "rare", ("Ask me anything", "Looking forward to your questions."), pace=1)
    layout = laid_out([stub, report(2, "busy", BEES, pace=600, words=40)], edition={"max_stories": 1})
    assert [story.articles[0].id for story in layout.stories if story.place in ("top", "section")] == [2]


def test_a_long_address_is_one_word_and_unspaced_script_is_many():
    assert word_count("See https://pictures.example/" + "x7" * 400) == 2
    assert word_count("渡轮周一恢复航行" * 10) == 40
