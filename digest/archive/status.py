"""How the feeds, editions and deliveries are doing."""

from collections import Counter
from dataclasses import asdict
from datetime import datetime, time, timedelta
from typing import get_args

from digest.archive import remedies
from digest.archive.results import (
    Counters,
    DeliveryStatus,
    EditionStatus,
    FeedStatus,
    Health,
    Neglect,
    Status,
)
from digest.model.delivery import Delivery, DeliveryState
from digest.model.feed_state import FeedState
from digest.settings import Edition, Feed, Settings
from digest.store import agenda, articles, deliveries, digests, editions, feeds, readings
from digest.store.database import Transaction
from digest.text.addresses import redacted

ACTIVITY_DAYS = 14
OVERDUE = timedelta(hours=1)
FAILING, SILENT, UNMAILED = timedelta(days=14), timedelta(days=90), timedelta(days=30)
FEWEST_UNMAILED = 10


def status(
    tx: Transaction, settings: Settings, now: datetime, *, daemon_running: bool, config_error: str | None
) -> Status:
    """`now` is in the reader's time zone."""
    midnight, day = datetime.combine(now.date(), time(), now.tzinfo), timedelta(days=1)
    days = [
        articles.activity(tx, midnight - day * n, midnight - day * (n - 1))
        for n in reversed(range(ACTIVITY_DAYS))
    ]
    polled = feeds.ids(tx, settings.polled)
    states, reach = feeds.states(tx, polled), feeds.reach(tx, now - UNMAILED)
    by_key = {feed.key: states[id_] for id_, feed in polled.items()}
    given_up = deliveries.given_up(tx, now - ACTIVITY_DAYS * day)
    undelivered = [*deliveries.pending(tx), *(each for each in given_up if _is_wanted(each, settings))]
    return Status(
        articles=articles.count(tx),
        unread=readings.count_unread(tx),
        next_poll=agenda.next_poll(tx),
        feeds=tuple(
            _feed(feed, by_key.get(feed.key, FeedState(0)), days, reach, settings, now)
            for feed in settings.polled
        ),
        editions=tuple(_edition(tx, edition, settings, now) for edition in settings.editions),
        deliveries=tuple(
            DeliveryStatus(**asdict(each), remedy=remedies.for_delivery(each)) for each in undelivered
        ),
        stalled=stalled(tx, settings, now),
        daemon_running=daemon_running,
        config_error=config_error,
    )


def counters(tx: Transaction, settings: Settings, now: datetime) -> Counters:
    made = {edition.name: digests.last_made(tx, edition.name) for edition in settings.editions}
    return Counters(
        polls=feeds.polls_by_outcome(tx),
        articles=articles.count(tx),
        unread=readings.count_unread(tx),
        due_hosts=len(agenda.hosts_due(tx, now)),
        deliveries=dict.fromkeys(get_args(DeliveryState), 0) | deliveries.count_by_state(tx),
        last_digests={name: when for name, when in made.items() if when},
    )


def stalled(tx: Transaction, settings: Settings, now: datetime) -> str | None:
    """What is long overdue. Only an archive that a daemon has run on has a schedule to fall behind."""
    if not (served := agenda.served(tx)):
        return None
    for edition in settings.timed_editions:
        if served.get(edition.name, now) < edition.last_time(settings.timezone, now - OVERDUE):
            return f"the {edition.name} digest is over an hour late"
    if (next_poll := agenda.next_poll(tx)) and next_poll < now - OVERDUE:
        return "a poll is over an hour late"
    return None


def _feed(
    feed: Feed,
    state: FeedState,
    days: list[dict[int, int]],
    reach: dict[int, tuple[int, int]],
    settings: Settings,
    now: datetime,
) -> FeedStatus:
    health, cause = _health(feed, state), None if feed.paused else state.error
    is_used = feed is settings.taps or any(edition.takes(feed) for edition in settings.editions)
    if health in ("ok", "new") and not is_used:
        health, cause = "unused", "No edition takes it, so its articles are stored but never sent"
    return FeedStatus(
        url=feed.shown,
        outlet=feed.outlet(state.title),
        section=feed.section,
        health=health,
        cause=cause,
        failing_since=state.failing_since if cause else None,
        last_poll=state.polled_at,
        next_poll=None if feed.paused or state.gone else state.next_poll,
        moved_to=state.moved_to and redacted(state.moved_to),
        activity=tuple(day.get(state.id, 0) for day in days),
        remedy=cause and remedies.for_feed(health, cause, is_mailbox=feed.is_mailbox),
        neglect=None if feed.paused else _neglect(state, *reach.get(state.id, (0, 0)), now),
    )


def _health(feed: Feed, state: FeedState) -> Health:
    if feed.paused:
        return "paused"
    if state.error:
        return "gone" if state.gone else "failing" if state.failures else "offline"
    return "ok" if state.succeeded_at else "new"


def _neglect(state: FeedState, placed: int, mailed: int, now: datetime) -> Neglect | None:
    if state.gone or now - (state.failing_since or now) > FAILING:
        return "failing"
    if now - (state.news_at or now) > SILENT:
        return "silent"
    return "unmailed" if placed >= FEWEST_UNMAILED and not mailed else None


def _edition(tx: Transaction, edition: Edition, settings: Settings, now: datetime) -> EditionStatus:
    cause = editions.failures(tx).get(edition.name)
    last = digests.latest(tx, edition.name, 1) if settings.has_model else []
    stories = last[0].stories if last else ()
    return EditionStatus(
        name=edition.name,
        feeds=sum(map(edition.takes, settings.feeds)),
        last_digest=digests.last_made(tx, edition.name),
        next_digest=None if edition.alert else edition.next_time(settings.timezone, now),
        cause=cause,
        remedy=cause and remedies.FOR_EDITION,
        reworded=sum(bool(story.rewording) for story in stories),
        not_reworded=dict(Counter(story.unwritten for story in stories if story.unwritten)),
    )


def _is_wanted(delivery: Delivery, settings: Settings) -> bool:
    """Whether the config still has its destination."""
    return any(
        each.name == delivery.edition and (delivery.channel, delivery.target) in each.destinations
        for each in settings.editions
    )
