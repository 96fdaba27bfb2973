"""Laying out a digest: which stories, in which order, with which summaries, and why."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from datetime import datetime

from digest.records import Article, Placement, Report, Story
from digest.settings.model import Edition, Settings
from digest.stories.inputs import Candidate, Told

__all__ = ["Candidate", "Layout", "Told", "lay_out"]


@dataclass(frozen=True, slots=True)
class Layout:
    stories: tuple[Story, ...]
    placements: tuple[Placement, ...]


def lay_out(
    candidates: Sequence[Candidate],
    *,
    edition: Edition,
    settings: Settings,
    earlier: Sequence[Told],
    now: datetime,
    resummarize: Callable[[Article, Set[str]], tuple[str, ...]],
) -> Layout:
    """Give each article a story of its own, those with a summary first."""
    stories, placements = [], []
    for rank, each in enumerate(sorted(candidates, key=lambda each: not each.article.summary)):
        a = each.article
        cited = (Report(a.id, a.url, a.title, a.feed, a.outlet, a.language, a.text_source, 1),)
        if a.summary and rank < edition.max_stories:
            sources, section = (a.id,) * len(a.summary), each.feeds[0].section
            stories.append(Story("top" if rank < 3 else "section", section, cited, a.summary, sources))
        else:
            stories.append(Story("headline", each.feeds[0].section, cited))
        placements.append(Placement(a.id, rank, f"Ranked {rank + 1}."))
    return Layout(tuple(stories), tuple(placements))
