"""A ranked story as a headline, a brief or a summary, and how well it can be told in each."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from digest.model.article import Article
from digest.model.digest import Report, Story
from digest.stories.inputs import Candidate
from digest.stories.ranking import Ranked
from digest.stories.telling import SHOWN_WHOLE, Resummarize, one_liner, tell
from digest.text.addresses import host
from digest.text.length import minutes
from digest.text.words import words

_CITED = "id url feed outlet language text_source kind media duration discussions"
_TOPICS = 3
_MOST_REPORTS = 6
_UNJUDGED = 0.55
# A line says about as much of show notes, a comic or a stub as a summary would.
_LIGHT = 0.3
_STUB_BYTES = 80  # about a dozen words, in any script


class Forms:
    """Makes each form of a story once. `finish` adds what only the archive has, before it is weighed."""

    def __init__(self, images: bool, resummarize: Resummarize, finish: Callable[[Story], Story]) -> None:
        self.left_out = cache(lambda story: replace(_headline(story, images), mailed=0))
        self.headline = cache(lambda story: finish(_headline(story, images)))
        self.brief = cache(lambda story: (brief := _brief(story, _headline(story, images))) and finish(brief))
        self.summary = cache(lambda story: finish(_summary(story, _headline(story, images), resummarize)))


def hindrance(story: Ranked) -> str | None:
    """Why it can have neither a summary nor a line, if so."""
    if story.cluster.followed:
        return None
    hindrances = {
        "stale": story.cluster.stale,
        "junk": "junk" in story.factors and not story.is_wanted,
        "no_text": not (story.cluster.lead.summary or "liked" in story.factors),
    }
    return next((cause for cause, applies in hindrances.items() if applies), None)


def sureness(story: Ranked) -> float:
    """The chance that its summary would serve."""
    lead = story.cluster.lead
    chance = _UNJUDGED if lead.sureness is None or lead.kind in SHOWN_WHOLE else lead.sureness
    if lead.text.split() == " ".join(lead.summary).split():
        chance = max(chance, _LIGHT)  # nothing was left out, so nothing can dangle
    is_stub = len(story.cluster.members) == 1 and len(" ".join(lead.summary).encode()) < _STUB_BYTES
    is_slight = lead.kind not in ("article", "newsletter") and lead.text_source != "transcript"
    return min(chance, _LIGHT) if (is_stub or is_slight) and not story.is_wanted else chance


def line_sureness(story: Ranked) -> float:
    lead = story.cluster.lead
    return _UNJUDGED if lead.line_sureness is None or lead.kind in SHOWN_WHOLE else lead.line_sureness


def _headline(story: Ranked, images: bool) -> Story:
    """The mail names its leading report, and those that the reader would miss."""
    cluster, (lead, *others) = story.cluster, (member.candidate for member in story.cluster.members)
    voices = [each for each in others if each.is_voice][:_MOST_REPORTS]
    reports = [lead, *voices, *(each for each in others if each not in voices)]
    return Story(
        "headline",
        story.section,
        tuple(_report(each, images) for each in reports),
        update=cluster.known is not None,
        continues=cluster.known.leads if cluster.known else (),
        mailed=_MOST_REPORTS if cluster.lead.kind == "release" else 1 + len(voices),
        followed=bool(cluster.followed),
        under=story.under.cluster.lead.id if story.under else None,
    )


def _brief(story: Ranked, headline: Story) -> Story | None:
    line = one_liner(story.cluster)
    return (
        replace(headline, place="brief", summary=(line,), sources=(story.cluster.lead.id,)) if line else None
    )


def _summary(story: Ranked, headline: Story, resummarize: Resummarize) -> Story:
    lead, summary = story.cluster.lead, tell(story.cluster, resummarize)
    return replace(
        headline,
        place="section",
        summary=summary,
        sources=(lead.id,) * len(summary),
        topics=lead.topics[:_TOPICS],
        more_items=None if lead.kind in SHOWN_WHOLE else lead.more_items,
        mailed=max(2, headline.mailed or 0),
        under=None,
    )


def _report(candidate: Candidate, images: bool) -> Report:
    article = candidate.article
    return Report(
        **{name: getattr(article, name) for name in _CITED.split()},
        title=_without_outlet(article),
        minutes=minutes(candidate.words),
        image=article.image if images else None,
        threads=tuple(votes.thread for votes in candidate.votes),
    )


def _without_outlet(article: Article) -> str:
    """Its title without an ending such as " - Courier" or " | courier.example"."""
    site = host(article.url or "").removeprefix("www.")
    names = {_letters(name) for name in (article.outlet, site, site.rpartition(".")[0])}
    for mark in "-–—|":
        title, _, ending = article.title.rpartition(f" {mark} ")
        if " " in title and _letters(ending) in names:
            return title
    return article.title


def _letters(name: str) -> str:
    return "".join(words(name.casefold())).removeprefix("the")
