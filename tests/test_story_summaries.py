"""What a story says: its leading report, its headline, and updates. All is fiction."""

from datetime import timedelta

import pytest

from digest.stories.inputs import EarlierStory
from tests.story_samples import CHESS, FIRE, FIRE_AGAIN, NOW, feed, laid_out, leads, report

NEWS = "Police have arrested a former watchman on suspicion of arson."
FIRST = report(1, "a", FIRE, feeds=(feed("a", weight=2),))
EARLIER = [EarlierStory((FIRST.article,), FIRST.article.summary)]


def test_a_fully_read_report_leads_before_a_teaser():
    teaser = report(1, "a", FIRE, text_source="teaser", feeds=(feed("a", weight=5),))
    assert leads(laid_out([teaser, report(2, "b", FIRE_AGAIN)])) == [2]


def test_the_newest_full_report_leads_but_not_a_late_copy():
    def hours_old(hours, *arguments):
        return report(*arguments, published=NOW - timedelta(hours=hours))

    early = hours_old(20, 1, "a", FIRE)
    assert leads(laid_out([early, hours_old(8, 2, "b", FIRE_AGAIN), hours_old(1, 3, "c", FIRE)])) == [2]
    assert leads(laid_out([early, hours_old(30, 2, "b", FIRE_AGAIN)])) == [1]


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Probe reaches orbit - Orbit-News.example", "Probe reaches orbit"),
        ("Probe reaches orbit | The Orbit News", "Probe reaches orbit"),
        ("Probe reaches orbit - and stays", "Probe reaches orbit - and stays"),
    ],
)
def test_a_headline_drops_its_outlets_name(title, shown):
    assert laid_out([report(1, "orbit-news", (title, CHESS[1]))]).stories[0].title == shown


@pytest.mark.parametrize("outlet", ["a", "b"])
def test_a_follow_up_is_an_update_in_sentences_that_the_reader_has_not_had(outlet):
    reworded = "Overnight a fire destroyed the grain mill on the Oste in Varnholm."
    text = f"{reworded} {NEWS} {FIRE[1]}"
    (story,) = laid_out(
        [report(2, outlet, ("Arrest over Varnholm mill fire", text))], earlier=EARLIER
    ).stories
    assert story.update
    assert story.summary == (NEWS, "Investigators suspect that flour dust ignited in a silo.")


def test_a_late_copy_is_only_a_headline_and_an_unrelated_article_is_untouched():
    copy = report(2, "b", ("Mill lost to the flames", FIRE[1] + "\nReporting by Bo Vik"))
    layout = laid_out([copy, report(3, "c", CHESS)], earlier=EARLIER, resummarize=None)
    assert [(story.articles[0].id, story.place, story.update) for story in layout.stories] == [
        (3, "top", False),
        (2, "headline", True),
    ]
    assert "adds nothing" in layout.reasons[0]


def test_a_changed_number_is_news():
    corrected = report(2, "b", (FIRE[0], FIRE[1].replace("Sixty", "Some 90")))
    (story,) = laid_out([corrected], earlier=EARLIER).stories
    assert story.update
    assert story.summary[0].startswith("Some 90 firefighters")
