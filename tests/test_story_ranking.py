"""The order of stories, and which get a summary."""

from datetime import timedelta

from tests.story_samples import (
    CHESS,
    FIRE,
    FIRE_AGAIN,
    NOW,
    feed,
    gibberish,
    laid_out,
    leads,
    report,
    unrelated,
)


def test_the_most_covered_story_is_first():
    layout = laid_out([report(1, "a", CHESS), report(2, "b", FIRE), report(3, "c", FIRE_AGAIN)])
    assert [len(story.articles) for story in layout.stories] == [2, 1]
    assert any("Merged with article" in placement.reason for placement in layout.placements)


def test_syndicated_copies_are_one_source():
    layout = laid_out([report(number, f"outlet{number}", FIRE) for number in range(3)])
    assert "1 source " in layout.placements[0].reason
    assert layout.placements[1].reason.startswith("A copy of article 0")


def test_several_feeds_of_one_site_are_one_source():
    layout = laid_out([report(1, "a", FIRE), report(2, "b", FIRE_AGAIN, url="https://www.a.example/2")])
    assert len(layout.stories) == 1
    assert "1 source " in layout.placements[0].reason


def test_weight_boost_and_freshness_each_raise_a_story():
    candidates = [
        unrelated(1, "old", published=NOW - timedelta(days=2)),
        unrelated(2, "plain"),
        unrelated(3, "heavy", feeds=(feed("heavy", weight=2),)),
        report(4, "liked", CHESS),
    ]
    layout = laid_out(candidates, boost="chess")
    assert leads(layout) == [4, 3, 2, 1]
    assert 'boost 3 ("chess")' in layout.placements[3].reason


def test_a_busy_feed_cannot_crowd_out_the_rest():
    busy = [unrelated(number, "busy") for number in range(40)]
    others = [unrelated(number, "other", published=NOW - timedelta(days=1)) for number in range(40, 45)]
    layout = laid_out(busy + others, edition={"max_stories": 6})
    assert sum(story.articles[0].outlet == "other" for story in layout.stories if story.summary) == 3


def test_a_quiet_blog_gets_a_place_among_weightier_stories():
    news = [unrelated(number, "wire", feeds=(feed("wire", weight=50),)) for number in range(10)]
    layout = laid_out([*news, unrelated(10, "blog")], edition={"max_stories": 5})
    assert leads(layout)[4] == 10
    assert [story.place for story in layout.stories] == ["top"] * 3 + ["section"] * 2 + ["headline"] * 6
    assert "room for 5 summaries" in layout.placements[9].reason


def test_a_story_without_text_is_a_headline_and_takes_no_place():
    bare = report(1, "a", (FIRE[0], ""), text_source="none", feeds=(feed("a", weight=9),))
    layout = laid_out([bare, report(2, "b", CHESS)], edition={"max_stories": 1})
    assert [(story.articles[0].id, story.place) for story in layout.stories] == [(2, "top"), (1, "headline")]
    assert "no text to summarize" in layout.placements[0].reason


def test_a_report_has_its_section_and_reading_time_and_an_image_only_on_request():
    pictured = report(
        1, "a", FIRE, image="https://a.example/i", words=900, feeds=(feed("a", section="Town"),)
    )
    story = laid_out([pictured]).stories[0]
    assert (story.section, story.articles[0].minutes, story.articles[0].image) == ("Town", 4, None)
    assert laid_out([pictured], images=True).stories[0].articles[0].image == "https://a.example/i"


def test_an_offshoot_of_a_larger_story_ranks_lower():
    # The undated article matches all the others, but goes with Friday's.
    days = ["Monday"] * 5 + ["", "Friday"]
    texts = [" ".join([day, *gibberish("core", 50), *gibberish(n, 50)]) for n, day in enumerate(days)]
    candidates = [report(n, f"outlet{n}", ("", text)) for n, text in enumerate(texts)]
    layout = laid_out([*candidates, *(unrelated(n, f"outlet{n}") for n in range(10, 40))])
    assert "Score 1.00 = 2 sources" in layout.placements[6].reason
    assert "0.5 for being close to a larger story" in layout.placements[6].reason
