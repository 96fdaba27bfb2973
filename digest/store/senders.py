"""The sections that the config gives some senders of newsletters."""

from collections.abc import Mapping

from sqlalchemy import select

from digest.settings import Feed
from digest.store.database import Transaction
from digest.store.tables import articles


def own_section(feed: Feed, sender: str | None) -> str | None:
    """None where it is the feed's."""
    return section if sender and (section := feed.section_of(sender)) != feed.section else None


def refile(tx: Transaction, configured: Mapping[int, Feed]) -> None:
    """Bring the stored letters in line with their mailboxes' `senders`."""
    if not (mailboxes := [id_ for id_, feed in configured.items() if feed.is_mailbox]):
        return
    filed = select(*articles.c["feed_id", "publisher", "section"]).where(articles.c.feed_id.in_(mailboxes))
    for feed, sender, section in tx.execute(filed.distinct()).all():
        if (wanted := own_section(configured[feed], sender)) != section:
            theirs = (articles.c.feed_id == feed) & (articles.c.publisher == sender)
            tx.execute(articles.update().where(theirs).values(section=wanted))
