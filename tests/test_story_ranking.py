"""The order of stories, and which get a summary."""

from dataclasses import replace
from datetime import timedelta

from selectolax.lexbor import LexborHTMLParser

from digest.model.digest import Thread
from digest.model.taste import Leaning
from digest.render.mail_bodies import mail_bodies
from digest.stories.inputs import Votes
from tests.story_samples import (
    BEES,
    CHESS,
    FIRE,
    FIRE_AGAIN,
    LOOK,
    NOW,
    feed,
    gibberish,
    groups,
    laid_out,
    leads,
    report,
    unrelated,
)


def test_the_most_covered_story_is_first():
    layout = laid_out([report(1, "a", CHESS), report(2, "b", FIRE), report(3, "c", FIRE_AGAIN)])
    assert [len(story.articles) for story in layout.stories] == [2, 1]
    assert any("Merged with article" in reason for reason in layout.reasons)


def test_syndicated_copies_are_one_source():
    layout = laid_out([report(number, f"outlet{number}", FIRE) for number in range(3)])
    assert "1 source " in layout.reasons[0]
    assert layout.reasons[1].startswith("A copy of article 0")


def test_several_feeds_of_one_site_are_one_source():
    layout = laid_out([report(1, "a", FIRE), report(2, "b", FIRE_AGAIN, url="https://www.a.example/2")])
    assert len(layout.stories) == 1
    assert "1 source " in layout.reasons[0]


def test_weight_boost_and_freshness_each_raise_a_story():
    candidates = [
        unrelated(1, "old", published=NOW - timedelta(days=2)),
        unrelated(2, "plain"),
        unrelated(3, "heavy", feeds=(feed("heavy", weight=2),)),
        report(4, "liked", CHESS),
    ]
    layout = laid_out(candidates, boost="chess")
    assert leads(layout) == [4, 3, 2, 1]
    assert 'boost 3 ("chess")' in layout.reasons[3]


def test_a_busy_feed_cannot_crowd_out_the_rest():
    busy = [unrelated(number, "busy") for number in range(40)]
    others = [unrelated(number, "other", published=NOW - timedelta(days=1)) for number in range(40, 45)]
    layout = laid_out(busy + others, edition={"max_stories": 6})
    assert sum(story.articles[0].outlet == "other" for story in layout.stories if story.is_told) == 2


def test_a_rare_writer_ranks_higher():
    assert leads(laid_out([unrelated(1, "a"), unrelated(2, "b", pace=1)])) == [2, 1]


VERDICT = ("Supreme court strikes down the president's travel ban", "Judges ruled on Monday, officials said.")
DEALS = ("Daily deals: save 40% on kettles", "Shop the best discounts today, at the lowest price ever.")


def test_grave_news_stands_above_a_note_and_deals_stay_out_of_the_mail():
    layout = laid_out([report(1, "a", DEALS), report(2, "b", BEES), report(3, "c", VERDICT)])
    assert [(story.articles[0].id, story.mailed != 0) for story in layout.stories] == [
        (3, True),
        (2, True),
        (1, False),
    ]
    assert "reads like a deal" in layout.reasons[0]


def test_news_of_money_and_a_personal_note_are_no_deals():
    titles = ["Senate backs a $3 trillion deal", "Copper price tops $11,000", "We will miss you, Ada"]
    layout = laid_out(
        [report(n, f"o{n}", (title, "The news came on Monday.")) for n, title in enumerate(titles)]
    )
    assert not any("reads like a deal" in reason for reason in layout.reasons)


def test_a_deal_is_mailed_if_it_is_asked_for_foreign_or_all_there_is():
    deal, other = report(1, "a", DEALS), report(2, "b", BEES)
    for layout in (
        laid_out([deal, other], boost="kettles"),
        laid_out([replace(deal, leaning=Leaning(4)), other]),
        laid_out([report(1, "a", DEALS, language="nl"), other]),
        laid_out([deal]),
        laid_out([deal, other], edition={"search": "kettles OR bees"}),
    ):
        assert all(story.mailed != 0 for story in layout.stories)


def voted(number, outlet, points, usual):
    thread = Thread(outlet, f"https://{outlet}.example/thread/{number}", points)
    return unrelated(number, outlet, votes=(Votes(thread, usual),))


def test_points_count_against_what_is_usual_at_the_aggregator():
    layout = laid_out([voted(1, "large", 300, 400), voted(2, "small", 60, 10)])
    assert leads(layout) == [2, 1]
    assert "60 points on small, where 10 are usual" in layout.reasons[1]


def test_each_aggregator_of_a_link_is_a_source_but_two_feeds_of_one_are_not():
    thread = Votes(Thread("a", "https://a.example/thread"))
    twice = unrelated(1, "a", feeds=(feed("a"), feed("mirror")), votes=(thread, thread))
    layout = laid_out([twice, unrelated(2, "b", feeds=(feed("b"), feed("c")))])
    assert ["2 sources" in reason for reason in layout.reasons] == [False, True]


def developments(count):
    """Separate stories that share their names, the last one the newest."""
    names = [word.title() for word in gibberish("core", 12)]
    return [
        report(
            n,
            f"wire{n}",
            (" ".join(gibberish(n, 4)), " ".join([*names, *map(str.title, gibberish(n, 30))]) + "."),
            published=NOW - timedelta(hours=count - n),
        )
        for n in range(1, count + 1)
    ]


def test_a_subject_of_many_stories_is_one_block_led_by_the_newest():
    layout = laid_out([*developments(4), *(unrelated(n, f"outlet{n}") for n in range(10, 30))])
    assert leads(layout)[0] == 4 and "4 stories from 4 sources" in layout.reasons[3]
    assert all("gathered under article 4" in reason for reason in layout.reasons[:3])
    mail = LexborHTMLParser(mail_bodies(layout.digest, LOOK).html)
    block = {link.attributes.get("href") for link in mail.css_first(".story").css("a")}
    assert block >= {f"https://wire{n}.example/{n}" for n in range(1, 5)}
    assert mail.html.count("https://wire1.example/1") == 1


def test_a_name_in_common_makes_no_subject():
    namesake = report(9, "sport", (gibberish("core", 1)[0].title(), ""))
    layout = laid_out([*developments(4), namesake, *(unrelated(n, f"outlet{n}") for n in range(10, 30))])
    assert {story.articles[0].id: story.under for story in layout.stories if story.under} == {
        1: 4,
        2: 4,
        3: 4,
    }


def test_a_projects_releases_are_one_brief_and_two_projects_are_two():
    notes = "Fix the cache path and update the dependencies."
    titles = ["quill v2.1.0", "quill v2.1.1", "lantern v2.1.0"]
    layout = laid_out([report(n, "hub", (title, notes), kind="release") for n, title in enumerate(titles)])
    assert groups(layout) == [[0, 1], [2]]
    assert {(story.place, story.summary) for story in layout.stories} == {("brief", (notes,))}


def test_a_story_without_text_is_a_headline_and_takes_no_place():
    bare = report(1, "a", (FIRE[0], ""), text_source="none", feeds=(feed("a", weight=9),))
    layout = laid_out([bare, report(2, "b", CHESS)], edition={"max_stories": 1})
    assert [(story.articles[0].id, story.place) for story in layout.stories] == [(1, "headline"), (2, "top")]
    assert "no text to summarize" in layout.reasons[0]


def test_a_report_has_its_section_and_reading_time_and_an_image_only_on_request():
    pictured = report(
        1, "a", FIRE, image="https://a.example/i", words=900, feeds=(feed("a", section="Town"),)
    )
    story = laid_out([pictured]).stories[0]
    assert (story.section, story.articles[0].minutes, story.articles[0].image) == ("Town", 4, None)
    assert laid_out([pictured], images=True).stories[0].articles[0].image == "https://a.example/i"
