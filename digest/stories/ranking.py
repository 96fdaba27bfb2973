"""The order of stories."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from digest.model.placement import Factor
from digest.settings import Edition, Settings
from digest.stories.clusters import Cluster
from digest.stories.factors import factors, sources

_MANY = 5  # stories and sources together
_HEAD_START = 2
_OWN_SECTIONS = {"newsletter": "Newsletters", "episode": "Podcasts"}


def rank(stories: Sequence[Cluster], edition: Edition, settings: Settings, now: datetime) -> list[Cluster]:
    """By score over number in the section, so that a crowded section leaves room. Stale stories are last."""
    spellings = {name.casefold(): name for name in settings.section_names}
    for story in stories:
        story.factors = {factor.code: factor for factor in factors(story, edition, settings, now)}
        name = story.members[0].section or _OWN_SECTIONS.get(story.lead.kind)
        story.section = name and spellings.get(name.casefold(), name)
    _gather(stories)
    turns: Counter[str] = Counter()
    for story in sorted(stories, key=_order):
        if story.factors["sources"].value == 1 and not story.under:
            turns[outlet := story.lead.outlet] += 1
            if (turn := turns[outlet]) > 1:
                story.factors["turn"] = Factor("turn", turn ** (-1 / 3), {"turn": turn})
    numbers: Counter[str | None] = Counter()
    for story in sorted(stories, key=_order):
        story.number = numbers[story.section] + 1
        numbers[story.section] += not story.under
    return sorted(stories, key=_order)


def _gather(stories: Sequence[Cluster]) -> None:
    """Where several outlets have many stories on one subject, the newest weighty one counts for them all."""
    subjects = defaultdict(list)
    for story in stories:
        if story.subject is not None and not story.stale:
            subjects[story.subject].append(story)
    for own in subjects.values():
        count = sources([member for story in own for member in story.members])
        if min(len(own), count) < 2 or len(own) + count < _MANY:
            continue
        best = max(own, key=lambda story: story.score)
        weighty = (story for story in own if story.section == best.section and story.score >= best.score / 3)
        first = max(weighty, key=lambda story: (story.date, story.score))
        lift = max(1, count / first.factors["sources"].value) ** 0.5
        first.factors["subject"] = Factor("subject", lift, {"stories": len(own), "sources": count})
        for story in own:
            if story is not first and not story.followed and story.lead.kind != "newsletter":
                story.under = first


def _order(story: Cluster) -> tuple[bool, float, int]:
    return story.stale, -story.score / (story.number + _HEAD_START), story.lead.id
