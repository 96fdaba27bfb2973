"""What a reader has liked, saved and followed, and what has been learned from it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from digest.model.article import Article
from digest.model.taste import REMEMBERED, Reaction, Taste
from digest.store import articles, follows, reactions, story_links
from digest.store.database import Transaction
from digest.store.matches import Matches
from digest.store.selection import Selection
from digest.taste.subjects import subjects
from digest.taste.traits import CHARACTERS

_COMPARED = 500
_LATEST_REPORTS = 300


@dataclass(frozen=True, slots=True)
class FollowedStory:
    """The article at which following began, the story's latest report, and the number of its reports."""

    first: Article
    latest: Article
    reports: int


def taste(tx: Transaction, reader: str) -> Taste:
    examples, counts = reactions.examples(tx, reader, REMEMBERED), reactions.counts(tx, reader)
    newest = list(islice(Matches(tx, Selection()).newest_first(), _COMPARED if examples else 0))
    taught = articles.load(tx, [each.article for each in examples], characters=CHARACTERS)
    found = subjects(
        examples, {each.id: each for each in taught}, articles.load(tx, newest, characters=CHARACTERS)
    )
    return Taste(reader, counts.get("like", 0), counts.get("dislike", 0), counts.get("save", 0), tuple(found))


def reactions_to(tx: Transaction, reader: str, ids: Sequence[int]) -> dict[int, set[Reaction]]:
    found: dict[int, set[Reaction]] = defaultdict(set)
    for id_, reaction in reactions.to_articles(tx, reader, ids):
        found[id_].add(reaction)
    for id_ in follows.story_of(tx, reader, ids):
        found[id_].add("follow")
    return {id_: found[id_] for id_ in ids}


def followed(tx: Transaction, reader: str) -> list[FollowedStory]:
    stories = follows.stories(tx, reader)
    ends = [id_ for story, ids in stories.items() for id_ in (story, ids[-1])]
    loaded = {article.id: article for article in articles.load(tx, ends, characters=0)}
    found = [FollowedStory(loaded[story], loaded[ids[-1]], len(ids)) for story, ids in stories.items()]
    return sorted(found, key=lambda story: story.latest.date, reverse=True)


def reports(tx: Transaction, reader: str, article: int) -> list[Article]:
    ids = story_links.whole_story(tx, article)
    if story := follows.story_of(tx, reader, [article]).get(article):
        ids.update(follows.stories(tx, reader)[story])
    found = articles.load(tx, sorted(ids)[-_LATEST_REPORTS:], characters=0)
    return sorted(found, key=lambda each: each.date)
