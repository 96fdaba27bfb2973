"""Which articles tell one story: side by side in a digest, and from one digest to the next as updates."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select

from digest.store.database import Transaction, among
from digest.store.tables import placements, updates

_OTHER = placements.alias()
_MOST_LINKS = 200


def beside(tx: Transaction, ids: Collection[int]) -> dict[int, list[int]]:
    """For each article, the others that a digest has put in its story."""
    same_story = (_OTHER.c.digest_id == placements.c.digest_id) & (_OTHER.c.story == placements.c.story)
    pairs = select(placements.c.article_id, _OTHER.c.article_id).join_from(placements, _OTHER, same_story)
    found = defaultdict(list)
    for article, other in tx.execute(pairs.where(among(placements.c.article_id, ids)).distinct()):
        if other != article:
            found[article].append(other)
    return found


def whole_story(tx: Transaction, article: int) -> set[int]:
    """The article, and all that its story and that story's updates lead to, backwards and forwards."""
    found, reached = set[int](), {article}
    for _ in range(_MOST_LINKS):
        reached |= {other for others in beside(tx, reached).values() for other in others}
        found |= reached
        linked = among(updates.c.article_id, reached) | among(updates.c.earlier_id, reached)
        if not (
            reached := {id_ for pair in tx.execute(select(updates).where(linked)) for id_ in pair} - found
        ):
            break
    return found


def tellings(tx: Transaction, ids: Collection[int]) -> list[tuple[int, int]]:
    """The digests whose stories hold any of these articles, the oldest first, each with the story's index."""
    query = select(*placements.c["digest_id", "story"]).distinct()
    held = query.where(among(placements.c.article_id, ids), placements.c.story.is_not(None))
    return sorted(map(tuple, tx.execute(held)))
