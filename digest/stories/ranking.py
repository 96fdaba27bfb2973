"""The order of stories."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import prod

from digest.model.placement import Factor
from digest.stories.clusters import Cluster
from digest.stories.factors import sources

_MANY = 5  # stories and sources together
_HEAD_START = 2


@dataclass(eq=False)
class Ranked:
    """A story with the factors of its score by their codes, and its `number` in its section by that score.

    It may stand `under` the story that leads its subject.
    """

    cluster: Cluster
    factors: dict[str, Factor]
    section: str | None
    number: int = 0
    under: "Ranked | None" = None

    @property
    def score(self) -> float:
        return prod(factor.value for factor in self.factors.values())

    @property
    def is_voice(self) -> bool:
        return any(member.candidate.is_voice for member in self.cluster.members)

    @property
    def is_wanted(self) -> bool:
        """Whether the reader has asked for it, by following, likes, a boost or a feed's weight."""
        asked = (self.factors[code].value for code in ("weight", "boost", "liked") if code in self.factors)
        return bool(self.cluster.followed) or prod(asked) >= 2


def rank(
    clusters: Sequence[Cluster],
    rate: Callable[[Cluster], Iterable[Factor]],
    section_of: Callable[[Cluster], str | None],
) -> list[Ranked]:
    """By score over number in the section, so that a crowded section leaves room. Stale stories are last."""
    stories = [
        Ranked(each, {factor.code: factor for factor in rate(each)}, section_of(each)) for each in clusters
    ]
    _gather(stories)
    turns: Counter[str] = Counter()
    for story in sorted(stories, key=_order):
        if story.factors["sources"].value == 1 and not story.under:
            turns[outlet := story.cluster.lead.outlet] += 1
            if (turn := turns[outlet]) > 1:
                story.factors["turn"] = Factor("turn", turn ** (-1 / 3), {"turn": turn})
    numbers: Counter[str | None] = Counter()
    for story in sorted(stories, key=_order):
        story.number = numbers[story.section] + 1
        numbers[story.section] += not story.under
    return sorted(stories, key=_order)


def _gather(stories: Sequence[Ranked]) -> None:
    """Where several outlets have many stories on one subject, the newest weighty one counts for them all."""
    subjects = defaultdict(list)
    for story in stories:
        if story.cluster.subject is not None and not story.cluster.stale:
            subjects[story.cluster.subject].append(story)
    for own in subjects.values():
        count = sources([member for story in own for member in story.cluster.members])
        if min(len(own), count) < 2 or len(own) + count < _MANY:
            continue
        best = max(own, key=lambda story: story.score)
        weighty = (story for story in own if story.section == best.section and story.score >= best.score / 3)
        first = max(weighty, key=lambda story: (story.cluster.date, story.score))
        lift = max(1, count / first.factors["sources"].value) ** 0.5
        first.factors["subject"] = Factor("subject", lift, {"stories": len(own), "sources": count})
        for story in own:
            if story is not first and not story.cluster.followed and story.cluster.lead.kind != "newsletter":
                story.under = first


def _order(story: Ranked) -> tuple[bool, float, int]:
    return story.cluster.stale, -story.score / (story.number + _HEAD_START), story.cluster.lead.id
