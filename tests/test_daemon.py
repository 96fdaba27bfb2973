"""The schedule: on a clock that the tests set, and as a real process."""

import json
import signal
import subprocess
from datetime import UTC, datetime
from mailbox import Maildir

import psutil
import pytest

from digest.daemon import service, tasks
from digest.logs import LogOptions
from digest.manage.checks import check
from digest.settings.loading import Watched
from digest.store.database import Database
from tests.world import links, wait_until


@pytest.fixture
def site(world):
    world.now = datetime(2027, 6, 7, 6, 30, tzinfo=UTC)  # a Monday
    return world.site()


def times_made(world):
    with world.archive() as archive:
        return [f"{issue.made:%d %H:%M}" for issue in reversed(archive.digests())]


def live(world, site, tick, steps, **span):
    """Tick now and then, with news each time."""
    for _ in range(steps):
        site.feed(world.news(site, 1, inline=True))
        tick()
        world.later(**span)


def test_the_first_digest_comes_at_the_first_set_time_after_a_last_poll(each_world):
    world, site = each_world, each_world.site()
    world.now = datetime(2027, 6, 7, 6, 50, tzinfo=UTC)
    world.configure(site.feed(items := world.news(site, 1)), edition={"at": ["06:00", "07:00"]})
    with world.daemon() as tick:
        tick()
        assert (len(world.stored()), world.mail.to()) == (1, [])
        site.feed(items := items + world.news(site, 1))
        world.later(minutes=10)
        tick()
        tick()
    assert (world.published(), len(world.mail.to()), len(site.hits("/feed"))) == (links(items), 1, 2)


def test_a_restart_repeats_nothing(world, site):
    world.configure(site.feed(world.news(site, 1)))
    for minutes in (10, 25, 5, 0):
        with world.daemon() as tick:
            tick()
        world.later(minutes=minutes)
    assert (times_made(world), len(site.hits("/feed"))) == (["07 07:05"], 2)


def test_times_missed_during_a_sleep_give_one_digest(world, site):
    world.configure(site.feed([]))
    with world.daemon() as tick:
        live(world, site, tick, 1, days=4, hours=5)
        live(world, site, tick, 3, hours=1)
    assert times_made(world) == ["11 11:30"]


@pytest.mark.parametrize("local", [[], ["maildir:Mail"]])
def test_on_waking_a_digest_waits_for_the_network(world, site, local):
    other, _ = world.site(), Maildir(world.folder / "Mail")
    world.configure(site.feed(items := world.news(site, 1)), other.feed([]), *local)
    with world.daemon() as tick:
        tick()
        world.later(hours=3)
        site.stop()
        other.stop()
        tick()
        site.start().feed(items := items + world.news(site, 1))
        world.later(minutes=5)
        tick()
    assert (world.published(), len(world.digests())) == (links(items), 1)


@pytest.mark.parametrize(
    ("start", "made"),
    [
        (datetime(2027, 3, 27, 23, tzinfo=UTC), "28 03:30"),
        (datetime(2027, 10, 30, 23, tzinfo=UTC), "31 02:30"),
    ],
)
def test_a_time_in_the_hour_of_a_daylight_saving_change_comes_once(world, site, start, made):
    world.now = start
    world.configure(site.feed([]), timezone="Europe/Berlin", edition={"at": "02:30"})
    with world.daemon() as tick:
        live(world, site, tick, 8, minutes=30)
    assert times_made(world) == [made]


def test_an_edition_keeps_to_its_days(world, site):
    world.configure(site.feed([]), edition={"days": ["wed", "sat"]})
    world.later(minutes=30)
    with world.daemon() as tick:
        live(world, site, tick, 7, days=1)
    assert (times_made(world), len(world.published())) == (["09 07:00", "12 07:00"], 6)


def test_a_clock_that_jumps_ahead_and_back_stops_nothing(world, site):
    world.configure(site.feed([]))
    with world.daemon() as tick:
        live(world, site, tick, 1, days=3650)
        live(world, site, tick, 1, days=-3650)
        live(world, site, tick, 2, hours=1)
    assert (len(world.digests()), len(set(world.published()))) == (2, 4)


def test_config_edits_are_taken_up_and_a_wrong_one_is_not(world, site, caplog):
    world.configure(first := site.feed(world.news(site, 1)))
    with world.daemon() as tick:
        tick()
        world.configure(first, site.feed(world.news(site, 1), "/second"), edition={"at": ["06:00", "07:00"]})
        tick()
        assert (len(world.stored()), world.mail.to()) == (2, [])
        world.config.write_text("[smtp]\npasword = 1")
        world.later(hours=1)
        tick()
    assert len(world.mail.to()) == 1
    assert 'Did you mean "password"? Going on with the last good config' in caplog.text


def test_the_daemon_retries_a_delivery_with_back_off(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse["DATA"] = "451 Later"
    with world.daemon() as tick:
        tick()
        world.later(minutes=30)
        for _ in range(8):
            tick()
            world.later(minutes=1)
    assert len(world.mail.received) == 4  # after 0, 1, 3 and 7 minutes


def test_a_schedule_that_falls_behind_is_noticed(world, site):
    world.configure(site.feed([]))
    with world.archive() as archive, world.daemon() as tick:
        assert archive.stalled() is None
        tick()
        world.later(hours=2)
        assert "daily digest" in archive.stalled()
        tick()
        assert archive.stalled() is None


def test_the_real_daemon_polls_idles_without_workers_and_stops_cleanly(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 2)))
    daemon = world.start("--json-logs", "daemon", stderr=subprocess.PIPE, text=True)
    wait_until(lambda: site.pages_asked() and len(world.stored()) == 2)
    wait_until(lambda: len(psutil.Process(daemon.pid).children(recursive=True)) <= 1)  # the resource tracker
    daemon.send_signal(signal.SIGTERM)
    lines = [json.loads(line) for line in daemon.communicate(timeout=20)[1].splitlines()]
    assert daemon.returncode == 0
    assert "Polled 1 feed: 2 new articles." in [line["message"] for line in lines]
    assert {line["level"] for line in lines} == {"info"}


def test_the_daemon_starts_a_process_to_migrate_only_if_the_schema_is_not_current(world, monkeypatch):
    handlers, started, in_child = {}, [], service.in_child

    def watched(config, log_options, stopping, task):
        started.append(task)
        if task is tasks.migrate:
            in_child(config, log_options, stopping, task)
        else:
            handlers[signal.SIGTERM]()

    world.configure(world.site().feed([]))
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(service, "in_child", watched)
    monkeypatch.setattr(Database, "_upgrade", lambda *_: pytest.fail("The daemon itself migrated."))
    for _ in range(2):
        service.run(Watched(world.config, check), LogOptions())
    assert started.count(tasks.migrate) == 1


def test_an_edition_that_fails_holds_up_no_other_and_says_why_until_it_is_mended(world, site):
    editions = [{"name": name, "to": [f"{name}@example.org"]} for name in ("first", "second")]
    world.configure(site.feed(world.news(site, 1)), editions=editions)
    with world.daemon() as tick, world.archive() as archive:
        tick()
        world.sql(
            "CREATE TRIGGER no BEFORE INSERT ON digests WHEN NEW.edition = 'first' "
            "BEGIN SELECT RAISE(ABORT, 'boom'); END"
        )
        world.later(minutes=30)
        tick()
        assert [len(world.mail.to(f"{name}@example.org")) for name in ("first", "second")] == [0, 1]
        assert "boom" in archive.status().editions[0].cause
        world.sql("DROP TRIGGER no")
        world.later(minutes=1)
        tick()
        assert (len(world.mail.to("first@example.org")), archive.status().editions[0].cause) == (1, None)


def test_a_digest_waits_less_than_two_minutes_for_a_poll_that_does_not_end(world, site):
    world.configure(site.feed(items := world.news(site, 1)))
    with world.duties() as (poll, compose, _, deliver, *_):
        poll()
        world.later(minutes=30)
        for made in (0, 0, 1):
            compose(), deliver()
            assert len(world.mail.to()) == made
            world.later(seconds=45)
    assert world.published() == links(items)


def test_a_quiet_daemon_says_nothing_of_a_good_poll(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)))
    daemon = world.start("--quiet", "daemon", stderr=subprocess.PIPE, text=True)
    wait_until(lambda: site.pages_asked() and world.stored())
    daemon.send_signal(signal.SIGTERM)
    assert daemon.communicate(timeout=20)[1] == ""
