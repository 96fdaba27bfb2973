"""What composing needs to know of an edition's reader: their leanings, and the stories that they follow."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from digest.model.taste import REMEMBERED
from digest.store import articles, follows, reactions
from digest.store.database import Transaction
from digest.stories.inputs import Candidate, EarlierStory
from digest.taste.leanings import leanings

_LATEST_REPORTS = 5
"""A followed story is known by its first report and so many of its latest."""


def with_leanings(
    tx: Transaction, reader: str, candidates: list[Candidate], now: datetime
) -> list[Candidate]:
    if not (examples := reactions.examples(tx, reader, REMEMBERED)):
        return candidates
    found = leanings([candidate.article for candidate in candidates], examples, now)
    return [replace(candidate, leaning=each) for candidate, each in zip(candidates, found, strict=True)]


def with_follows(
    tx: Transaction, reader: str, candidates: list[Candidate], told: Sequence[EarlierStory], characters: int
) -> tuple[list[Candidate], list[EarlierStory]]:
    """Mark the candidates and told stories that are followed, and add the followed ones that are older."""
    stories = follows.stories(tx, reader)
    story_of = {id_: story for story, ids in stories.items() for id_ in ids}
    earlier = [
        replace(each, followed=next((story_of[a.id] for a in each.articles if a.id in story_of), None))
        for each in told
    ]
    at_hand = {a.id for each in told for a in each.articles} | {each.article.id for each in candidates}
    for story, ids in stories.items():
        for article in articles.load(
            tx, sorted({story, *ids[-_LATEST_REPORTS:]} - at_hand), characters=characters
        ):
            earlier.append(EarlierStory((article,), article.summary, followed=story))
    marked = [
        replace(each, followed=story_of[each.article.id]) if each.article.id in story_of else each
        for each in candidates
    ]
    return marked, earlier
