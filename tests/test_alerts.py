"""An alert goes as soon as its search matches, and at most once in its time."""

from dataclasses import replace

import pytest

from digest.model.errors import UsageError
from digest.store import readings, transcriptions
from tests.sites import Item
from tests.test_transcripts import enclosure, podcast

ALERT = {"search": "flood", "alert": "6h"}


def report(world, site, title, hours_old=0):
    item = world.news(site, 1, hours_old, inline=True)[0]
    return Item(title, item.link, item.text, guid=title, date=item.date, inline=True)


def test_an_alert_goes_at_once_and_then_rests(each_world):
    world, site = each_world, each_world.site()
    items = [report(world, site, "Old flood recalled", 999), report(world, site, "Fair opens")]
    world.configure(site.feed(items), edition=ALERT)
    mails = []
    with world.daemon() as tick:
        for title, hours in (
            ("Market moves", 1),
            ("Flood warning", 1),
            ("Second flood", 5),
            ("Dry spell", 24),
            ("Sun", 1),
        ):
            site.feed(items := [*items, report(world, site, title)])
            tick()
            mails.append(len(world.mail.to()))
            world.later(hours=hours)
    assert mails == [0, 1, 1, 2, 2]
    assert world.published(field="title") == ["Flood warning", "Second flood"]
    with world.archive() as archive:
        assert archive.status().editions[0].next_digest is None


def test_an_alerts_feed_is_polled_as_often_however_long_it_is_quiet(world):
    watched, other = world.site(), world.site()
    feeds = [{"url": watched.feed([report(world, watched, "Dry spell")]), "name": "Warnings"}]
    world.configure(*feeds, other.feed(world.news(other, 1)), edition=ALERT | {"feeds": ["Warnings"]})
    for hours in (15 * 24, 1.5, 0):
        world.poll(only_due=True)
        world.later(hours=hours)
    assert [len(site.hits("/feed")) for site in (watched, other)] == [3, 2]


def test_an_alert_rests_under_cron_too(world):
    site = world.site()
    world.configure(site.feed([report(world, site, "Flood warning")]), edition=ALERT)
    world.run()
    site.feed([report(world, site, "Second flood")])
    world.run()
    assert len(world.mail.to()) == 1


@pytest.mark.parametrize(("keys", "hint"), [({"alert": "1h"}, "search"), (ALERT | {"at": "07:00"}, "`at`")])
def test_an_alert_needs_a_search_and_has_no_set_times(world, keys, hint):
    world.configure(edition=keys)
    with pytest.raises(UsageError, match=hint):
        world.archive()


def test_a_teaser_that_stands_in_raises_an_alert(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed([]), edition=ALERT)
    world.poll()
    (item,) = world.news(site, 1, title="Flood warning", link=site.serve("/down", status=503))
    site.feed([item])
    world.poll()
    with world.duties() as (_, _, alert, *_), world.archive() as archive:
        # First as it was between its listing and its reading.
        for attempts, source in ((0, "NULL"), (1, "'teaser'")):
            world.sql(f"UPDATE unread SET attempts = {attempts}")
            world.sql(f"UPDATE articles SET text_source = {source}")
            alert()
            assert len(archive.digests()) == attempts


def test_a_muted_match_is_offered_once_and_goes_when_its_rule_does(world, caplog):
    caplog.set_level("INFO", "digest")
    site = world.site()
    items = [report(world, site, "Flood of offers")]
    world.configure(feed := site.feed(items), edition=ALERT | {"mute": ["offers"]})
    with world.daemon() as tick:
        for title in ("Market moves", "Fair opens", "Sun"):
            site.feed(items := [*items, report(world, site, title)])
            tick()
            world.later(hours=2)
        assert caplog.messages.count("Nothing new for the daily edition.") == 1
        world.configure(feed, edition=ALERT)
        tick()
    assert world.published(field="title") == ["Flood of offers"]


def test_an_alert_finds_words_that_are_transcribed_after_it_has_gone(each_world):
    world, site, radio = each_world, each_world.site(), each_world.site()
    feeds = (
        site.feed([report(world, site, "Flood warning")]),
        podcast(radio, enclosure(radio.base + "/1.mp3")),
    )
    world.configure(feeds[0], {"url": feeds[1], "transcribe": True}, edition=ALERT)
    world.run()
    world.later(hours=7)
    with world.duties() as (_, _, alert, *_), world.context() as context, world.archive() as archive:
        with context.database.writing() as tx:
            episode = transcriptions.take(tx, list(context.feeds), world.now)
        alert()
        assert len(archive.digests()) == 1
        with context.database.writing() as tx:
            (notes,) = readings.by_ids(tx, [episode.article])
            readings.revise(tx, [(notes, replace(notes, text="A flood came.", text_source="transcript"))])
        alert()
        assert len(archive.digests()) == 2


def test_what_a_silent_alert_let_by_does_not_flood_the_edition_that_follows_it(each_world):
    world, site = each_world, each_world.site()
    world.configure(feed := site.feed([report(world, site, "Fair opens")]), edition=ALERT)
    with world.daemon() as tick:
        tick()
        world.later(days=30)
        site.feed([report(world, site, "Market moves")])
        tick()
    world.configure(feed)
    world.run()
    assert world.published(field="title") == ["Market moves"]
