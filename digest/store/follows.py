"""The stories that each reader follows. A story goes by the id of the article at which following began."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import select

from digest.store.database import Transaction, take_turn
from digest.store.story_links import whole_story
from digest.store.tables import follows


def stories(tx: Transaction, reader: str) -> dict[int, list[int]]:
    """Each story's articles, in the order in which they were stored."""
    found = defaultdict(list)
    query = select(*follows.c["story", "article_id"]).where(follows.c.reader == reader)
    for story, article in tx.execute(query.order_by(follows.c.article_id)):
        found[story].append(article)
    return dict(found)


def story_of(tx: Transaction, reader: str, ids: Collection[int]) -> dict[int, int]:
    """For those of the articles that are in a followed story, which."""
    query = select(*follows.c["article_id", "story"]).where(follows.c.reader == reader)
    return dict(tx.execute(query.where(follows.c.article_id.in_(ids))).all())


def reports(tx: Transaction, reader: str, article: int) -> set[int]:
    """The article's whole story, with the reports that following it has found."""
    ids = whole_story(tx, article)
    followed = (follows.c.reader == reader) & follows.c.story.in_(set(story_of(tx, reader, ids).values()))
    return ids.union(tx.scalars(select(follows.c.article_id).where(followed)))


def begin(tx: Transaction, reader: str, article: int) -> None:
    ids = reports(tx, reader, article)
    _add(tx, reader, dict.fromkeys(ids, min(story_of(tx, reader, ids).values(), default=article)))


def extend(tx: Transaction, reader: str, story_by_article: Mapping[int, int]) -> None:
    """Add later reports to those of the stories that are still followed."""
    if story_by_article:
        take_turn(tx)
        followed = story_of(tx, reader, set(story_by_article.values()))
        _add(tx, reader, {id_: story for id_, story in story_by_article.items() if story in followed})


def end(tx: Transaction, reader: str, article: int) -> None:
    ids = reports(tx, reader, article)
    tx.execute(follows.delete().where(follows.c.reader == reader, follows.c.article_id.in_(ids)))


def _add(tx: Transaction, reader: str, story_by_article: Mapping[int, int]) -> None:
    """Put articles into stories, unless they are in one."""
    for id_ in story_by_article.keys() - story_of(tx, reader, list(story_by_article)):
        tx.execute(follows.insert().values(reader=reader, article_id=id_, story=story_by_article[id_]))
