"""The schema. The search index and the public view differ by database, and stand in the migration alone."""

from datetime import UTC, datetime
from typing import Any, get_args

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    true,
)

from digest.model.feed_state import PollOutcome

REVISION = "0003"
"""The newest migration, by number. Knowing it here spares every start the import of Alembic."""


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC. SQLite would drop an offset without converting."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _needed(name: str, *kind: Any, **options: Any) -> Column[Any]:
    return Column(name, *kind, nullable=False, **options)


metadata = MetaData()

feeds = Table(
    "feeds",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("key", BigInteger, unique=True),
    _needed("url", Text),
    _needed("host", Text, index=True),
    Column("name", Text),
    Column("section", Text),
    Column("seconds", BigInteger),  # between polls; null while it is paused or not in the config
    Column("title", Text),
    Column("moved_to", Text),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("body_hash", BigInteger),
    Column("polled_at", Moment, index=True),
    Column("answered_at", Moment),
    Column("succeeded_at", Moment),
    Column("downloaded_at", Moment),
    Column("news_at", Moment),
    Column("next_poll", Moment, index=True),
    Column("rest_until", Moment),
    Column("error", Text),
    _needed("failures", Integer, default=0),
    Column("failing_since", Moment),
    _needed("gone", Boolean, default=False),
    Column("unfinished_since", Moment),
    Column("bookmark", Text),
    *(_needed(f"polls_{outcome}", BigInteger, default=0) for outcome in get_args(PollOutcome)),
)

articles = Table(
    "articles",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("feed_id", ForeignKey("feeds.id")),
    _needed("host", Text, index=True),
    Column("url", Text),
    _needed("title", Text),
    Column("author", Text, index=True),
    _needed("categories", JSON),
    Column("image", Text),
    Column("publisher", Text),  # where that is not the feed itself
    Column("section", Text, index=True),  # where that is not the feed's
    _needed("kind", Text, server_default="article"),
    Column("media", Text),
    Column("private_media", Text),  # with its feed's token, only to fetch it for transcribing
    Column("duration", Integer),
    Column("published", Moment),
    _needed("first_seen", Moment),
    _needed("date", Moment),
    Column("text_source", Text),  # null until it has been read, as are the columns below
    Column("language", Text),
    Column("words", Integer),
    Column("topics", JSON),
    Column("summary", JSON),
    Column("line", Text),
    Column("more_items", Integer),  # null unless the summary is a list
    Column("sureness", Float),  # null unless the judge made the summary
    Column("line_sureness", Float),
    Column("note", Text),
    Column("page", BigInteger, index=True),  # the same for all links that lead to one page
    # With these columns, lists and counts by the usual filters need only the index.
    Index("ix_articles_date", "date", "id", "text_source", "language", "kind", "feed_id"),
)

# Apart from the articles, so that lists and filters read few pages.
texts = Table(
    "texts",
    metadata,
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    _needed("teaser", Text),
    _needed("text", Text),
    Column("structure", JSON(none_as_null=True)),  # the lines that are no plain paragraphs
)

listings = Table(
    "listings",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("feed_id", ForeignKey("feeds.id")),
    _needed("article_id", ForeignKey("articles.id"), index=True),
    _needed("seen", Moment),
    _needed("backlog", Boolean),
    Column("link", BigInteger, index=True),
    Column("first_link", BigInteger, index=True),  # from before any change; other feeds may list it
    Column("guid", BigInteger, index=True),
    _needed("title", BigInteger, index=True),
    Column("date", BigInteger),
    Column("body", BigInteger),
    Column("wording", BigInteger),
    Column("discussion", Text),
    Column("points", Integer),
    Column("comments", Integer),
    Index("ix_listings_feed", "feed_id", "id"),
)

unread = Table(
    "unread",
    metadata,
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    _needed("feed_id", ForeignKey("feeds.id")),
    _needed("host", Text, index=True),
    _needed("fetch", Boolean),
    _needed("attempts", Integer, default=0),
    Column("due", Moment),
    _needed("teaser", Text),
    _needed("content", Text),
    Column("entry", Text),  # its other fields, as JSON
)

# The recordings that have been tried. `due` is null once one is given up.
transcriptions = Table(
    "transcriptions",
    metadata,
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    _needed("attempts", Integer),
    Column("due", Moment),
)

rewordings = Table(
    "rewordings",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("text", Text),
    Column("fault", Text),
    _needed("final", Boolean),
    _needed("made", Moment),
)

sites = Table("sites", metadata, Column("host", Text, primary_key=True), _needed("repeats", JSON))

pauses = Table(
    "pauses",
    metadata,
    Column("scope", BigInteger, primary_key=True, autoincrement=False),
    _needed("until", Moment),
)

# An edition has dealt with a feed's listings up to `cursor`, so finding the rest costs the same every day.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("edition", Text, primary_key=True),
    Column("feed_id", ForeignKey("feeds.id"), primary_key=True),
    _needed("cursor", Integer),
    Column("start", Integer),  # the first cursor
    Column("dropped", Moment),  # when the feed left the edition
)

# One row: the config that this archive belongs to.
owners = Table(
    "owners",
    metadata,
    Column("config", Text, primary_key=True),
    _needed("signature", BigInteger),
    Column("audiences", JSON),  # by edition, also those that have left the config
)

# The sites for which secrets from the environment were first given.
secret_sites = Table(
    "secret_sites",
    metadata,
    Column("secret", Integer, primary_key=True, autoincrement=False),
    Column("site", Text, primary_key=True),
)

edition_failures = Table(
    "edition_failures", metadata, Column("edition", Text, primary_key=True), _needed("cause", Text)
)

schedules = Table(
    "schedules",
    metadata,
    Column("edition", Text, primary_key=True),
    _needed("times", Text),
    _needed("served", Moment),
)

digests = Table(
    "digests",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("edition", Text),
    Column("first_name", Text),  # of the edition, if that has been renamed since
    Column("number", Integer),  # null for a notice
    _needed("uid", Text),
    _needed("made", Moment),
    _needed("utc_offset", Integer, server_default="0"),  # of the reader's time zone then, in seconds
    _needed("subject", Text),
    _needed("content", Text),
    UniqueConstraint("edition", "number"),
)

# The key is what keeps an article from reaching an edition twice.
placements = Table(
    "placements",
    metadata,
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    Column("edition", Text, primary_key=True),
    _needed("digest_id", ForeignKey("digests.id")),
    Column("story", Integer),
    _needed("reason", Text),  # a code; in rows from version 1.0, which have no facts, a sentence
    Column("facts", Text),  # JSON
    _needed("in_mail", Boolean, server_default=true()),
    Index("ix_placements_story", "digest_id", "story"),
    sqlite_with_rowid=False,
)

# A story is an update of an earlier one. Each is named by its leading article.
updates = Table(
    "updates",
    metadata,
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    Column("earlier_id", ForeignKey("articles.id"), primary_key=True, index=True),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("digest_id", ForeignKey("digests.id")),
    _needed("channel", Text),
    _needed("target", Text),
    _needed("state", Text, default="pending", index=True),
    _needed("attempts", Integer, default=0),
    Column("due", Moment),
    Column("error", Text),
)

reactions = Table(
    "reactions",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    Column("kind", Text, primary_key=True),  # like, dislike or save
    _needed("at", Moment),
    Column("traits", JSON(none_as_null=True)),  # what it teaches; null once that has been forgotten
    Index("ix_reactions_newest", "reader", "at", "article_id"),
)

follows = Table(
    "follows",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("article_id", ForeignKey("articles.id"), primary_key=True),
    _needed("story", Integer),
)

# The fingerprints of the taps by mail that have been counted.
mailed_taps = Table(
    "mailed_taps", metadata, Column("mail", BigInteger, primary_key=True, autoincrement=False)
)

# At most one row.
link_keys = Table("link_keys", metadata, Column("secret", Text, primary_key=True))
