"""`digest.Archive`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, Self, Unpack

from digest.archive import finding, readers
from digest.archive.explain import explain
from digest.archive.filters import Filters, select
from digest.archive.results import (
    ArticleInContext,
    Catch,
    Counters,
    Explanation,
    Findings,
    FollowedStory,
    Hit,
    Installment,
    Status,
    Trends,
)
from digest.archive.status import counters, stalled, status
from digest.archive.trends import trends
from digest.model.article import Article
from digest.model.clock import Clock, system_clock
from digest.model.digest import BackIssue, Digest, History
from digest.model.errors import NotFound, UsageError
from digest.model.taste import Reaction, Taste
from digest.runtime.context import rehearsing
from digest.settings import Rule, Settings
from digest.settings.loading import Watched, load, locate
from digest.settings.values import database_url
from digest.store import articles, digests, follows, ownership, reactions, readings, story_links
from digest.store.articles import LARGEST_NUMBER
from digest.store.database import Database, Transaction
from digest.store.selection import Selection
from digest.text.clean import one_line

Order = Literal["relevance", "date"]

RELATED, INSTALLMENTS, TRIED_ON = 5, 30, 500
_TOGETHER = timedelta(minutes=10)


class Archive:
    """Everything that Digest has read. Safe to use from several threads, and beside the daemon."""

    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.settings, self.clock = settings, clock
        self.database = Database(settings.database)
        self._config_error: str | None = None

    @classmethod
    def open(cls, config: str | Path | None = None) -> Self:
        """Open the archive of a config file. Without one, look where the `digest` command does."""
        return cls(load(locate(config)))

    def follow(self, config: Watched) -> None:
        """Take up any edit to the config. A wrong one shows in the status."""
        self.settings, self._config_error = config.current(), config.error

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def search(
        self,
        query: str = "",
        *,
        order: Order = "relevance",
        limit: int = 20,
        offset: int = 0,
        **filters: Unpack[Filters],
    ) -> list[Hit]:
        """Find articles by "a phrase", OR, -word, prefix* and field:word. Filters alone list the newest."""
        if query or filters.get("topic"):
            return list(self.find(query, order=order, limit=limit, offset=offset, fold=False, **filters).hits)
        _check_page(limit, offset)
        with self.database.reading() as tx:
            newest = articles.newest(tx, self._select(tx, query, filters), limit, offset)
            return [finding.hit(query, article) for article in articles.load(tx, newest)]

    def find(
        self,
        query: str = "",
        *,
        order: Order = "relevance",
        limit: int = 20,
        offset: int = 0,
        fold: bool = True,
        **filters: Unpack[Filters],
    ) -> Findings:
        """Like `search`, with a count of the matches and, unless `fold` is off, one hit for each story."""
        _check_page(limit, offset)
        with self.database.reading() as tx:
            selection = self._select(tx, query, filters)
            return finding.find(
                tx, query, selection, range(offset, offset + limit), by_date=order == "date", folded=fold
            )

    def export(self, query: str = "", **filters: Unpack[Filters]) -> Iterator[Article]:
        """Stream every matching article, in the order they were stored or, with `saved`, saved."""
        with self.database.reading() as tx:
            yield from articles.stream(tx, self._select(tx, query, filters))

    def article(self, id: int) -> Article:
        with self.database.reading() as tx:
            return _article(tx, id)

    def show(self, id: int) -> ArticleInContext:
        with self.database.reading() as tx:
            article = _article(tx, id)
            story = story_links.beside(tx, [id])[id]
            related = [other for other in finding.related(tx, article) if other not in story]
            return ArticleInContext(
                article,
                tuple(articles.load(tx, story)),
                tuple(articles.load(tx, related[:RELATED])),
                readings.document(tx, id),
            )

    def timeline(self, id: int) -> list[Installment]:
        """The article's story as the digests told it, through its updates. Empty if none has carried it."""
        found, seen = [], set[int]()
        with self.database.reading() as tx:
            whole = story_links.whole_story(tx, _article(tx, id).id)
            for digest_id, place in story_links.tellings(tx, whole)[-INSTALLMENTS:]:
                digest = digests.by_id(tx, digest_id)
                story = digest.stories[place]
                # Of editions that told the same reports, one counts.
                if not seen.issuperset(reports := [report.id for report in story.articles]):
                    seen.update(reports)
                    found.append(Installment(digest.edition, digest.number, digest.made, story))
        return found

    def explain(self, id: int) -> Explanation:
        """Say where an article's text came from, and what each edition did with it."""
        with rehearsing(self.settings, self.database, self.clock) as (tx, context):
            return explain(tx, context, _article(tx, id))

    def topics(self, *, limit: int = 15, **filters: Unpack[Filters]) -> Trends:
        """The top and the rising topics of a period, by default the last week."""
        with self.database.reading() as tx:
            return trends(tx, self._select(tx, "", filters), self._now(), limit)

    def digests(self, edition: str | None = None, *, limit: int = 50, offset: int = 0) -> list[BackIssue]:
        """The back issues of one edition or all, the newest first."""
        with self.database.reading() as tx:
            editions = None if edition is None else [one_line(edition)]
            return digests.back_issues(tx, editions, _bounded(limit), _bounded(offset))

    def digest(self, edition: str | None = None, number: int | None = None) -> Digest:
        """One digest, by default the latest. Of editions that came out together, that is the first one's."""
        if edition is None and number is None and (last := self.digests(limit=len(self.settings.editions))):
            together = {issue.edition for issue in last if abs(last[0].made - issue.made) < _TOGETHER}
            edition = next((each.name for each in self.settings.editions if each.name in together), None)
        with self.database.reading() as tx:
            found = digests.latest(tx, edition and one_line(edition), 1, number=number and _bounded(number))
        if not found:
            raise NotFound("There is no such digest. `digest run` makes one from what is new.")
        return found[0]

    def history(self, edition: str) -> History:
        """An edition's last digests, as its Atom feed holds them."""
        with self.database.reading() as tx:
            found = digests.history(tx, one_line(edition))
        if not found:
            raise NotFound("This edition has no digest. `digest run` makes one from what is new.")
        return found

    def preview(self, edition: str | None = None) -> Digest | None:
        """The edition's next digest as it would be now, or None if nothing is new. Changes nothing."""
        from digest.pipeline.compose import draft

        if not (editions := self.settings.editions):
            return None
        position = editions.index(self.settings.edition(edition)) if edition else 0
        with rehearsing(self.settings, self.database, self.clock) as (tx, context):
            made = draft(tx, context, context.settings.editions[position])
        return replace(made.digest, edition=editions[position].name) if made else None

    def taste(self, reader: str | None = None) -> Taste:
        """What has been learned from a reader's likes, dislikes and saves."""
        with self.database.reading() as tx:
            return readers.taste(tx, self.settings.reader(reader))

    def reactions(self, ids: Sequence[int], reader: str | None = None) -> dict[int, set[Reaction]]:
        """For each article, whether the reader has liked, disliked or saved it, or follows its story."""
        with self.database.reading() as tx:
            found, name = {id_: set[Reaction]() for id_ in ids}, self.settings.reader(reader)
            for id_, reaction in reactions.to_articles(tx, name, ids):
                found[id_].add(reaction)
            for id_ in follows.story_of(tx, name, ids):
                found[id_].add("follow")
            return found

    def marked(
        self, reaction: Reaction, reader: str | None = None, *, limit: int = 20, offset: int = 0
    ) -> list[Article]:
        """The articles that a reader has liked, disliked or saved, the latest first, without their text."""
        with self.database.reading() as tx:
            return articles.tapped(tx, self.settings.reader(reader), reaction, limit, offset)

    def followed(self, reader: str | None = None) -> list[FollowedStory]:
        with self.database.reading() as tx:
            return readers.followed(tx, self.settings.reader(reader))

    def reports(self, id: int, reader: str | None = None) -> list[Article]:
        """The reports of an article's story, the oldest first, with those that following it has found."""
        with self.database.reading() as tx:
            ids = follows.reports(tx, self.settings.reader(reader), _article(tx, id).id)
            return sorted(articles.load(tx, list(ids), characters=0), key=lambda each: (each.date, each.id))

    def link_key(self) -> str | None:
        """What the mails' links are signed with, once one has been sent."""
        with self.database.reading() as tx:
            return ownership.link_key(tx)

    def status(self) -> Status:
        running = self.database.is_daemon_running()
        with self.database.reading() as tx:
            return status(
                tx, self.settings, self._now(), daemon_running=running, config_error=self._config_error
            )

    def catch(self, rule: Rule) -> Catch:
        from digest.stories.rules import judge

        with self.database.reading() as tx:
            newest = articles.load(tx, articles.newest(tx, Selection(), TRIED_ON), characters=0)
        return Catch(tuple(article for article in newest if judge(article)(rule)), len(newest))

    def counters(self) -> Counters:
        with self.database.reading() as tx:
            return counters(tx, self.settings, self._now())

    def stalled(self) -> str | None:
        """What the daemon or the workers are long overdue with, if anything."""
        with self.database.reading() as tx:
            return stalled(tx, self.settings, self._now())

    def resummarize(
        self,
        query: str = "",
        *,
        method: str | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        on_progress: Callable[[int, int], object] | None = None,
        **filters: Unpack[Filters],
    ) -> int:
        """Summarize stored articles again, and return how many. What is not given comes from the config."""
        from digest.pipeline.resummarize import resummarize

        with self.database.reading() as tx:
            ids = articles.ids(tx, self._select(tx, query, filters))
        return resummarize(
            self.settings,
            self.database,
            ids,
            lambda usual: usual.with_overrides(method, sentences, ratio),
            on_progress,
        )

    def backup(self, to: str | Path | None = None) -> str:
        """Copy the whole archive to a new SQLite file or an empty database, and return where it went."""
        from digest.store.backup import back_up

        beside = self.database.file.parent if self.database.file else Path()
        name = f"digest-{self._now():%Y-%m-%d-%H%M%S}.db"
        target = str(Path(to or beside) / name) if not to or Path(to).is_dir() else str(to)
        return back_up(self.database, database_url(target, Path()))

    def _select(self, tx: Transaction, query: str, filters: Filters) -> Selection:
        reader = self.settings.reader(filters.get("reader"))
        return select(tx, query, filters | {"reader": reader}, self._now())

    def _now(self) -> datetime:
        return self.clock().astimezone(self.settings.timezone)


def _article(tx: Transaction, id_: int) -> Article:
    return articles.required(tx, [id_])[0]


def _check_page(limit: int, offset: int) -> None:
    if (limit, offset) != (_bounded(limit), _bounded(offset)):
        raise UsageError("The number of hits, or the page, is out of range.")


def _bounded(number: int) -> int:
    """A number that the database's integers can hold."""
    return max(0, min(number, LARGEST_NUMBER))
