"""The factors of a story's score. render/reasons.py puts them into words."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from math import exp, log
from statistics import fmean

from digest.model.placement import Factor
from digest.settings import Edition, Settings
from digest.stories.clusters import Cluster
from digest.stories.inputs import Candidate, Votes
from digest.stories.rules import boosted_by
from digest.stories.worth import BLATANT, worth
from digest.text.addresses import host

_FIRST_BOOST = 3
_HALF_LIFE = timedelta(days=1)
_OLD = 0.6
_USUAL_GRADE = 1.5
# The weights are those of English words, of which other languages share a few names and marks.
_IN_ENGLISH, _NUDGE = 1.5, 0.25
_REPORTS_GRADED = 5
_USUAL_PACE = 30
# Added to both sides, so that 3 points against a usual 1 are no sensation.
_FEW_VOTES = 5
_KINDS = {"post": 0.5, "release": 0.6, "episode": 0.8, "video": 0.8}


def factors(story: Cluster, edition: Edition, settings: Settings, now: datetime) -> Iterator[Factor]:
    """All that do not depend on the other stories."""
    candidates = story.members
    yield Factor("sources", count := sources(candidates))
    if (weight := max(candidate.weight for candidate in candidates)) != 1:
        yield Factor("weight", weight)
    if rules := sorted({rule for each in candidates for rule in boosted_by(each, edition, settings)}):
        yield Factor("boost", _FIRST_BOOST + len(rules) - 1, {"rules": rules})
    leaning = max((each.leaning for each in candidates), key=lambda each: abs(log(each.factor)))
    if leaning.factor != 1:
        yield Factor(
            "liked" if leaning.factor > 1 else "disliked",
            leaning.factor,
            {"examples": list(leaning.examples)},
        )
    # A guess at what any reader wants gives way to what is known of this one.
    yield _worth(story, say=min(leaning.factor, 1 / leaning.factor), may_bar=not edition.search)
    if voted := [factor for each in candidates for votes in each.votes if (factor := _votes(votes))]:
        yield max(voted, key=lambda factor: factor.value)
    if (kind := story.lead.kind) in _KINDS:
        yield Factor("kind", _KINDS[kind], {"kind": kind})
    if count == 1:
        pace = max(1, candidates[0].pace)
        yield Factor("rarity", _within(0.8, (_USUAL_PACE / pace) ** 0.08, 1.3), {"articles": pace})
    age = max(now - story.date, timedelta())
    yield Factor("freshness", _OLD + (1 - _OLD) * 0.5 ** (age / _HALF_LIFE))


def _worth(story: Cluster, say: float, *, may_bar: bool) -> Factor:
    grades = [worth(each.article.title, each.article.text) for each in story.members[:_REPORTS_GRADED]]
    is_english = story.lead.language == "en"
    value = exp(
        (fmean(each.grade for each in grades) - _USUAL_GRADE) * say * (_IN_ENGLISH if is_english else _NUDGE)
    )
    is_junk = may_bar and is_english and all(each.junk > BLATANT for each in grades)
    return Factor("junk" if is_junk else "worth", value)


def sources(members: Sequence[Candidate]) -> int:
    """Copies of one text are one source, and so are the articles of one site or one outlet.

    Each further aggregator or link blog that lists one of them is another.
    """
    texts, sites = {member.text for member in members}, {member.site for member in members}
    writers = min(len(texts), len(sites), len({member.article.outlet for member in members}))
    return writers + max(map(_listers, members)) - 1


def _listers(candidate: Candidate) -> int:
    if len(candidate.feeds) == 1:
        return 1
    # Two feeds of one aggregator lead to the same thread, even where they stand on different hosts.
    threads = [votes.thread.url for votes in candidate.votes if votes.thread.url]
    distinct = len(candidate.feeds) - len(threads) + len(set(threads))
    return min(distinct, len({host(feed.url) for feed in candidate.feeds}))


def _votes(votes: Votes) -> Factor | None:
    thread = votes.thread
    figures = (
        ("points", thread.points, votes.usual_points),
        ("comments", thread.comments, votes.usual_comments),
    )
    # Points come first, because many comments may only mean a quarrel.
    for code, count, usual in figures:
        if count is not None and usual is not None:
            ratio = (max(count, 0) + _FEW_VOTES) / (max(usual, 0) + _FEW_VOTES)
            facts = {"count": count, "usual": round(usual), "outlet": thread.outlet}
            return Factor(code, _within(0.5, ratio**0.5, 4), facts)
    return None


def _within(least: float, value: float, most: float) -> float:
    return max(least, min(value, most))
