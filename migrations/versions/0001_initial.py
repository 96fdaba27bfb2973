"""The whole schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SEARCH = {
    "sqlite": [
        """CREATE VIRTUAL TABLE search USING fts5(title, topics, summary, body, content='',
           tokenize="porter unicode61 remove_diacritics 0 categories 'L* N* M*'")""",
        # Merging half as often as usual makes indexing quicker.
        "INSERT INTO search (search, rank) VALUES ('automerge', 8)",
    ],
    "postgresql": [
        # English stems without a stop list, so that "The Who" can be found as it can on SQLite.
        "CREATE TEXT SEARCH DICTIONARY digest (TEMPLATE = snowball, LANGUAGE = english)",
        "CREATE TEXT SEARCH CONFIGURATION digest (COPY = simple)",
        "ALTER TEXT SEARCH CONFIGURATION digest ALTER MAPPING FOR asciiword, word WITH digest",
        "CREATE TABLE search (rowid integer PRIMARY KEY, document tsvector NOT NULL)",
        # Compressing a vector takes time and saves no space.
        "ALTER TABLE search ALTER document SET STORAGE EXTERNAL",
        "CREATE INDEX ix_search_document ON search USING gin (document)",
    ],
}

VIEW = """
CREATE VIEW archive AS
SELECT a.id, a.url, a.title, f.url AS feed, coalesce(f.name, f.title, f.host) AS outlet, f.section, a.author,
       a.published, a.first_seen, a.language, coalesce(t.text, '') AS text, a.text_source, a.summary, a.topics
FROM articles a JOIN feeds f ON f.id = a.feed_id LEFT JOIN texts t ON t.article_id = a.id
WHERE a.text_source IS NOT NULL
"""


def upgrade() -> None:
    op.create_table(
        "digests",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("made", sa.DateTime(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("edition", "number"),
    )
    op.create_table(
        "feeds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("section", sa.Text()),
        sa.Column("seconds", sa.BigInteger()),
        sa.Column("title", sa.Text()),
        sa.Column("moved_to", sa.Text()),
        sa.Column("etag", sa.Text()),
        sa.Column("last_modified", sa.Text()),
        sa.Column("body_hash", sa.BigInteger()),
        sa.Column("polled_at", sa.DateTime()),
        sa.Column("answered_at", sa.DateTime()),
        sa.Column("succeeded_at", sa.DateTime()),
        sa.Column("downloaded_at", sa.DateTime()),
        sa.Column("news_at", sa.DateTime()),
        sa.Column("next_poll", sa.DateTime()),
        sa.Column("rest_until", sa.DateTime()),
        sa.Column("error", sa.Text()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("failing_since", sa.DateTime()),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("polls_changed", sa.BigInteger(), nullable=False),
        sa.Column("polls_unchanged", sa.BigInteger(), nullable=False),
        sa.Column("polls_failed", sa.BigInteger(), nullable=False),
        sa.Column("polls_paused", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index("ix_feeds_host", "feeds", ["host"])
    op.create_index("ix_feeds_next_poll", "feeds", ["next_poll"])
    op.create_index("ix_feeds_polled_at", "feeds", ["polled_at"])
    op.create_table(
        "pauses",
        sa.Column("scope", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("scope"),
    )
    op.create_table(
        "schedules",
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("times", sa.Text(), nullable=False),
        sa.Column("served", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("edition"),
    )
    op.create_table(
        "sites",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("repeats", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("host"),
    )
    op.create_table(
        "articles",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("feed_id", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("url", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("author", sa.Text()),
        sa.Column("categories", sa.JSON(), nullable=False),
        sa.Column("image", sa.Text()),
        sa.Column("published", sa.DateTime()),
        sa.Column("first_seen", sa.DateTime(), nullable=False),
        sa.Column("date", sa.DateTime(), nullable=False),
        sa.Column("text_source", sa.Text()),
        sa.Column("language", sa.Text()),
        sa.Column("words", sa.Integer()),
        sa.Column("topics", sa.JSON()),
        sa.Column("summary", sa.JSON()),
        sa.Column("note", sa.Text()),
        sa.ForeignKeyConstraint(["feed_id"], ["feeds.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_articles_date", "articles", ["date"])
    op.create_index("ix_articles_host", "articles", ["host"])
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest_id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime()),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["digest_id"], ["digests.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_deliveries_state", "deliveries", ["state"])
    op.create_table(
        "subscriptions",
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("feed_id", sa.Integer(), nullable=False),
        sa.Column("cursor", sa.Integer(), nullable=False),
        sa.Column("dropped", sa.DateTime()),
        sa.ForeignKeyConstraint(["feed_id"], ["feeds.id"]),
        sa.PrimaryKeyConstraint("edition", "feed_id"),
    )
    op.create_table(
        "listings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("feed_id", sa.Integer(), nullable=False),
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.Column("seen", sa.DateTime(), nullable=False),
        sa.Column("backlog", sa.Boolean(), nullable=False),
        sa.Column("link", sa.BigInteger()),
        sa.Column("first_link", sa.BigInteger()),
        sa.Column("guid", sa.BigInteger()),
        sa.Column("title", sa.BigInteger(), nullable=False),
        sa.Column("date", sa.BigInteger()),
        sa.Column("body", sa.BigInteger()),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"]),
        sa.ForeignKeyConstraint(["feed_id"], ["feeds.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_listings_article_id", "listings", ["article_id"])
    op.create_index("ix_listings_feed", "listings", ["feed_id", "id"])
    op.create_index("ix_listings_first_link", "listings", ["first_link"])
    op.create_index("ix_listings_guid", "listings", ["guid"])
    op.create_index("ix_listings_link", "listings", ["link"])
    op.create_index("ix_listings_title", "listings", ["title"])
    op.create_table(
        "placements",
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("digest_id", sa.Integer(), nullable=False),
        sa.Column("story", sa.Integer()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"]),
        sa.ForeignKeyConstraint(["digest_id"], ["digests.id"]),
        sa.PrimaryKeyConstraint("article_id", "edition"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_placements_story", "placements", ["digest_id", "story"])
    op.create_table(
        "texts",
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.Column("teaser", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"]),
        sa.PrimaryKeyConstraint("article_id"),
    )
    op.create_table(
        "unread",
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.Column("feed_id", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("fetch", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime()),
        sa.Column("teaser", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"]),
        sa.ForeignKeyConstraint(["feed_id"], ["feeds.id"]),
        sa.PrimaryKeyConstraint("article_id"),
    )
    op.create_index("ix_unread_host", "unread", ["host"])
    for statement in [*SEARCH[op.get_bind().dialect.name], VIEW]:
        op.execute(statement)
