"""What aggregators say of the articles that they list: where each is discussed, its points and comments."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import or_, select

from digest.model.entry import Discussion
from digest.store.database import Transaction, among
from digest.store.tables import listings

_RECENT = 200
_FIELDS = listings.c["discussion", "points", "comments"]


def by_article(tx: Transaction, articles: Sequence[int]) -> dict[int, dict[int, Discussion]]:
    """For each of these articles that has any, its discussions by the feed that lists them."""
    query = select(*listings.c["article_id", "feed_id"], *_FIELDS).where(
        among(listings.c.article_id, articles), or_(*(field.is_not(None) for field in _FIELDS))
    )
    found: dict[int, dict[int, Discussion]] = defaultdict(dict)
    for article, feed, *said in tx.execute(query.order_by(listings.c.id)):
        found[article][feed] = Discussion(*said)
    return dict(found)


def recent(tx: Transaction, feeds: Collection[int]) -> dict[int, list[Discussion]]:
    """The discussions of each feed's latest listings, which show what figures are usual there."""
    latest = select(*_FIELDS).order_by(listings.c.id.desc()).limit(_RECENT)
    return {
        feed: [Discussion(*row) for row in tx.execute(latest.where(listings.c.feed_id == feed))]
        for feed in feeds
    }
