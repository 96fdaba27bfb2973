"""What a reader has liked, saved and followed, and what has been learned from it."""

from digest.archive.results import FollowedStory
from digest.model.taste import REMEMBERED, Taste
from digest.store import articles, follows, reactions
from digest.store.database import Transaction
from digest.store.selection import Selection
from digest.taste.traits import CHARACTERS

_COMPARED = 500


def taste(tx: Transaction, reader: str) -> Taste:
    from digest.taste.subjects import subjects  # SciPy takes longer to load than a search takes

    examples, counts = reactions.examples(tx, reader, REMEMBERED), reactions.counts(tx, reader)
    newest = articles.newest(tx, Selection(), _COMPARED if examples else 0)
    taught = articles.load(tx, [each.article for each in examples], characters=CHARACTERS)
    found = subjects(
        examples, {each.id: each for each in taught}, articles.load(tx, newest, characters=CHARACTERS)
    )
    return Taste(reader, counts.get("like", 0), counts.get("dislike", 0), counts.get("save", 0), tuple(found))


def followed(tx: Transaction, reader: str) -> list[FollowedStory]:
    """Stories that were followed apart, and have turned out to be one, are listed once."""
    found, seen = [], set[int]()
    for story in follows.stories(tx, reader):
        if story not in seen:
            seen.update(ids := follows.reports(tx, reader, story))
            first, latest = articles.load(tx, [story, max(ids)], characters=0)
            found.append(FollowedStory(first, latest, len(ids)))
    return sorted(found, key=lambda story: story.latest.date, reverse=True)
