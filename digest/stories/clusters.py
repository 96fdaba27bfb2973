"""Stories in the making: their articles, which one leads, and what the reader already knows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from math import prod

import numpy as np

from digest.model.article import Article
from digest.model.placement import Factor
from digest.stories.grouping import centrality, group, subjects
from digest.stories.inputs import Candidate, EarlierStory
from digest.stories.novelty import Known, is_stale, known_from
from digest.stories.sparse import dots
from digest.stories.updates import continued
from digest.stories.vectors import vectorize

_COMPLETENESS = {"transcript": 2, "page": 2, "feed": 2, "teaser": 1, "none": 0}
# Their few words are much alike, and say nothing of an event.
_NEVER_MERGED = ("release", "comic")
SURE = 0.4
"""A summary or line with a smaller chance to serve is told only where there are words to spare."""
_AS_NEW = timedelta(hours=3)


@dataclass(slots=True, eq=False)
class Cluster:
    """A story's articles, the leading one first.

    It is `stale` if it adds nothing to what is `known`. Stories on one `subject` have the same number there.
    Ranking adds its `factors` by their codes, its `section` and its `number` in that by score, and may put
    it `under` the story that leads its subject.
    """

    members: tuple[Candidate, ...]
    known: Known | None = None
    stale: bool = False
    subject: int | None = None
    followed: int | None = None
    factors: dict[str, Factor] = field(default_factory=dict)
    section: str | None = None
    number: int = 0
    under: "Cluster | None" = None

    @property
    def lead(self) -> Article:
        return self.members[0].article

    @property
    def date(self) -> datetime:
        return max(member.article.date for member in self.members)

    @property
    def score(self) -> float:
        return prod(factor.value for factor in self.factors.values())

    @property
    def is_wanted(self) -> bool:
        """Whether the reader has asked for it, by following, likes, a boost or a feed's weight."""
        asked = (self.factors[code].value for code in ("weight", "boost", "liked") if code in self.factors)
        return bool(self.followed) or prod(asked) >= 2


def cluster(candidates: Sequence[Candidate], earlier: Sequence[EarlierStory]) -> list[Cluster]:
    """Group the candidates, and put the newest full report of each story first."""
    reports = [candidate for candidate in candidates if candidate.article.kind not in _NEVER_MERGED]
    projects, past = defaultdict(list), defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: candidate.article.date, reverse=True):
        if candidate.article.kind == "release":
            projects[_project(candidate.article)].append(candidate)
    for told in earlier:
        if told.articles[0].kind == "release":
            past[_project(told.articles[0])].append(told)
    return [
        *(_by_event(reports, earlier) if reports else ()),
        *(
            Cluster(tuple(releases), followed=_followed(releases, past[project]))
            for project, releases in projects.items()
        ),
        *(Cluster((each,), followed=each.followed) for each in candidates if each.article.kind == "comic"),
    ]


def _followed(members: Iterable[Candidate], continues: Iterable[EarlierStory]) -> int | None:
    """The followed story that one of these articles is in, or that they continue."""
    stories = [member.followed for member in members] + [told.followed for told in continues]
    return next(filter(None, stories), None)


def _project(release: Article) -> tuple[str, str]:
    """One feed may announce the releases of many projects."""
    repository, found, _ = (release.url or "").partition("/releases/")
    before_version = re.split(r"\bv?\d+\.\d", release.title.casefold())[0].strip()
    return release.feed, repository if found else before_version


def _by_event(candidates: Sequence[Candidate], earlier: Sequence[EarlierStory]) -> list[Cluster]:
    articles = [candidate.article for candidate in candidates]
    vectors = vectorize(articles + [article for told in earlier for article in told.articles])
    grouping = group(vectors, len(articles))
    owners = [number for number, told in enumerate(earlier) for _ in told.articles]
    recall = cache(lambda numbers: known_from([earlier[number] for number in numbers]))
    continues = continued(vectors, grouping.story, owners)
    known = {label: recall(told) for label, told in continues.items()}
    labels, central = grouping.story.tolist(), centrality(vectors, grouping).tolist()
    stale = [label in known and is_stale(a, known[label]) for a, label in zip(articles, labels, strict=True)]

    def usable(index: int) -> tuple[int, ...]:
        article = articles[index]
        completeness = _COMPLETENESS[article.text_source]
        return not stale[index], bool(article.summary), article.kind != "post", completeness

    # A late copy is no newer than its text.
    texts, written = grouping.text.tolist(), dict[int, datetime]()
    stories: list[list[int]] = [[] for _ in range(max(labels) + 1)]
    for index in sorted(range(len(articles)), key=lambda index: articles[index].date):
        written.setdefault(texts[index], articles[index].date)
        stories[labels[index]].append(index)
    for indices in stories:
        lately = max((usable(index), written[texts[index]]) for index in indices)[1] - _AS_NEW
        merit = {
            n: (
                usable(n),
                written[texts[n]] >= lately,
                (articles[n].sureness or 0) >= SURE,
                central[n],
                candidates[n].weight,
                -place,
            )
            for place, n in enumerate(indices)
        }
        indices.sort(key=merit.__getitem__, reverse=True)
    leads = np.array([indices[0] for indices in stories])[grouping.story]
    similarity = dots(vectors.whole, np.arange(len(articles)), vectors.whole, leads).tolist()
    sites = vectors.site.tolist()
    members = [
        replace(each, site=sites[n], text=texts[n], similarity=similarity[n])
        for n, each in enumerate(candidates)
    ]
    subject = subjects(vectors, grouping).tolist()
    return [
        Cluster(
            own := tuple(members[index] for index in indices),
            known.get(label),
            stale[indices[0]],
            subject[label],
            _followed(own, (earlier[number] for number in continues.get(label, ()))),
        )
        for label, indices in enumerate(stories)
    ]
