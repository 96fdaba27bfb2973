"""Step three: make an edition's next digest from the articles that it has not carried yet."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from statistics import median
from uuid import uuid4

from digest.model.article import Article
from digest.model.digest import Digest, FailingFeed, Story, Thread
from digest.model.feed_state import FeedState
from digest.model.placement import Placement
from digest.model.taste import REMEMBERED
from digest.render.mail_bodies import mail_size, story_size
from digest.render.render_options import RenderOptions
from digest.render.subject import subject
from digest.render.wording import Wording
from digest.runtime.context import Context, register
from digest.settings import Edition
from digest.store import (
    agenda,
    articles,
    deliveries,
    digests,
    discussions,
    editions,
    feeds,
    follows,
    reactions,
    readings,
    sites,
    transcriptions,
)
from digest.store.database import Transaction
from digest.stories.forms import Forms
from digest.stories.inputs import Candidate, EarlierStory, Votes
from digest.stories.layout import lay_out
from digest.taste.leanings import leanings

FIRST_DIGEST_FEEDS = 10
EARLIER_DIGESTS = 3
OPENING = 4000
"""Stories are grouped on this many characters of each article."""
PACE_OVER = timedelta(weeks=4)
LATEST_REPORTS = 5
"""A followed story is known by its first report and so many of its latest."""
NAMED_AFTER = timedelta(days=1)
"""A digest names a feed that has been failing for so long."""


@dataclass(frozen=True, slots=True)
class DraftDigest:
    """A digest before it is saved, with what saving it will record.

    `reword` asks a language model for the texts that a digest lacks, and tells whether there were any.
    """

    digest: Digest
    placements: Sequence[Placement] = ()
    cursors: Mapping[int, int] = field(default_factory=dict)
    reword: Callable[[Digest], bool] | None = None


def compose(context: Context, edition: Edition, serving: datetime | None) -> Digest | None:
    """Make and save the edition's next digest with its deliveries, or the notice that every feed fails.

    `serving` is the set time that this digest is for. A time is served once, however many daemons run.
    """
    with context.database.writing() as tx:
        # While we waited, a run with a newer config may have given the edition feeds that we do not know.
        register(tx, context.settings, context.clock())
    with context.database.reading() as tx:
        if serving and agenda.served(tx).get(edition.name, serving) >= serving:
            return None
    made = worded_draft(context, edition)
    if not made or not made.digest.stories:
        with context.database.reading() as tx:
            made = _notice(tx, context, edition)
    with context.database.writing() as tx:
        if made:
            title = subject(made.digest, Wording(context.settings.language(edition.name)))
            id_ = digests.add(tx, made.digest, title, made.placements)
            deliveries.add(tx, id_, made.digest, edition)
            follows.extend(tx, edition.reader, {p.article: p.followed for p in made.placements if p.followed})
            editions.advance(tx, edition.name, made.cursors)
        if serving:
            agenda.serve(tx, edition.name, serving)
        editions.set_failure(tx, edition.name, None)
    return made.digest if made else None


def worded_draft(context: Context, edition: Edition) -> DraftDigest | None:
    """Draft until no story lacks a text that a language model may yet write: its texts move what fits."""
    while True:
        with context.database.reading() as tx:
            made = draft(tx, context, edition)
        if not (made and made.reword and made.reword(made.digest)):
            return made


def draft(tx: Transaction, context: Context, edition: Edition) -> DraftDigest | None:
    """The next digest, which has no stories if all its articles are muted. None if there are no articles."""
    now = context.clock()
    if edition.is_resting(digests.last_made(tx, edition.name), now):
        return None
    number = digests.last_number(tx, edition.name) + 1
    transcribed = [id_ for id_, feed in context.feeds.items() if feed.transcribe]
    awaiting = editions.awaiting(tx, edition, transcriptions.to_come(tx, transcribed, now))
    if number == 1 and not (awaiting.feeds or awaiting.unread or edition.alert):
        awaiting = editions.newest_of_each_feed(tx, edition, FIRST_DIGEST_FEEDS)
    if not awaiting.feeds:
        return None

    states = _states(tx, context, edition)
    candidates = [
        each
        for each in _candidates(tx, context, awaiting, {state.id: state.title for state in states})
        if any(not feed.senders or edition.takes(feed, each.article.outlet) for feed in each.feeds)
    ]
    if not candidates:
        return None
    failing = [each for each in states if each.gone or now - (each.failing_since or now) >= NAMED_AFTER]
    followed = follows.stories(tx, edition.reader)
    story_of = {id_: story for story, ids in followed.items() for id_ in ids}
    examples = reactions.examples(tx, edition.reader, REMEMBERED)
    candidates = [
        replace(each, leaning=leaning, followed=story_of.get(each.article.id))
        for each, leaning in zip(
            candidates, leanings([each.article for each in candidates], examples, now), strict=True
        )
    ]
    recalled = {id_ for story, ids in followed.items() for id_ in (story, *ids[-LATEST_REPORTS:])}
    options = RenderOptions.for_mail(context.settings, edition, key="")
    rewriter = None
    if context.settings.has_model:
        from digest.pipeline.rewrite import Rewriter

        rewriter = Rewriter(context, edition)

    def finish(story: Story) -> Story:
        return _with_links(tx, rewriter.finish(tx, story) if rewriter else story)

    digest, placements = lay_out(
        _blank(context, edition, number, failing),
        candidates,
        edition=edition,
        settings=context.settings,
        earlier=_earlier(tx, edition, story_of, recalled - awaiting.feeds.keys()),
        forms=Forms(context.settings.images, partial(_resummarize, tx, context, awaiting), finish),
        guess=partial(story_size, options=options),
        weigh=partial(mail_size, options=options),
    )
    return DraftDigest(digest, placements, awaiting.cursors, rewriter.write if rewriter else None)


def _notice(tx: Transaction, context: Context, edition: Edition) -> DraftDigest | None:
    """Word that every feed of the edition is failing, unless that has been said of this outage."""
    states = _states(tx, context, edition)
    if not states or not all(state.error for state in states):
        return None
    noticed = digests.last_notice(tx, edition.name)
    if noticed and not any(state.succeeded_at and state.succeeded_at > noticed for state in states):
        return None
    return DraftDigest(_blank(context, edition, 0, states))


def _candidates(
    tx: Transaction, context: Context, awaiting: editions.Awaiting, titles: Mapping[int, str | None]
) -> list[Candidate]:
    ids, now = list(awaiting.feeds), context.clock()
    paces = articles.activity(tx, now - PACE_OVER, now)
    discussed = discussions.by_article(tx, ids)
    aggregators = {feed for each in discussed.values() for feed in each} & context.feeds.keys()
    usual = {
        feed: (_median(each.points for each in recent), _median(each.comments for each in recent))
        for feed, recent in discussions.recent(tx, aggregators).items()
    }

    def candidate(article: Article) -> Candidate:
        listing = awaiting.feeds[article.id]
        votes = (
            Votes(
                Thread(context.feeds[id_].outlet(titles.get(id_)), each.url, each.points, each.comments),
                *usual[id_],
            )
            for id_, each in discussed.get(article.id, {}).items()
            if id_ in listing
        )
        own = tuple(context.feeds[id_] for id_ in listing)
        pace = min(paces.get(id_, 0) for id_ in listing)
        return Candidate(article, own, awaiting.words[article.id], pace, tuple(votes))

    return list(map(candidate, articles.load(tx, ids, characters=OPENING)))


def _median(figures: Iterable[int | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return median(known) if known else None


def _blank(context: Context, edition: Edition, number: int, failing: list[FeedState]) -> Digest:
    now, zone = context.clock(), context.settings.timezone

    def named(state: FeedState) -> FailingFeed:
        feed, since = context.feeds[state.id], state.failing_since or state.succeeded_at or now
        return FailingFeed(feed.outlet(state.title), feed.shown, since.astimezone(zone), state.error or "")

    return Digest(
        edition.name, number, str(uuid4()), now.astimezone(zone), (), failing=tuple(map(named, failing))
    )


def _states(tx: Transaction, context: Context, edition: Edition) -> list[FeedState]:
    ids = [id_ for id_, feed in context.feeds.items() if edition.takes(feed) and not feed.paused]
    states = feeds.states(tx, ids)
    return [states[id_] for id_ in ids]


def _earlier(
    tx: Transaction, edition: Edition, story_of: Mapping[int, int], recalled: Set[int]
) -> list[EarlierStory]:
    """What the last few digests gave a summary or a line, and the older reports of followed stories."""
    latest = digests.latest(tx, edition.name, EARLIER_DIGESTS)
    told = [
        ([each.id for each in s.articles], s.summary)
        for digest in latest
        for s in digest.stories
        if s.summary
    ]
    recent = {id_ for ids, _ in told for id_ in ids}
    loaded = {each.id: each for each in articles.load(tx, sorted(recent | recalled), characters=OPENING)}
    told += [([id_], loaded[id_].summary) for id_ in sorted(recalled - recent)]
    return [
        EarlierStory(
            tuple(loaded[id_] for id_ in ids), said, next(filter(None, map(story_of.get, ids)), None)
        )
        for ids, said in told
    ]


def _with_links(tx: Transaction, story: Story) -> Story:
    """Where a transcript's sentences are heard, and where a list's headlines lead."""
    lead = story.lead
    is_heard = lead.text_source == "transcript"
    if not (story.is_told and (is_heard or story.more_items is not None)):
        return story
    document = readings.document(tx, lead.id)
    links = {text: url for text, url in document.linked_headlines.items() if text in story.summary}
    return replace(
        story, links=links, moments=tuple(map(document.moment_of, story.summary)) if is_heard else ()
    )


def _resummarize(
    tx: Transaction, context: Context, awaiting: editions.Awaiting, article: Article, avoid: Set[str]
) -> tuple[str, ...]:
    from digest.summarizers import summarize

    recipe = context.settings.recipe(context.feeds[min(awaiting.feeds[article.id])])
    avoid = {*avoid, *sites.repeats_around(tx, article.id)}
    return summarize(
        readings.document(tx, article.id), recipe, language=article.language, avoid=avoid, topics=False
    ).sentences
