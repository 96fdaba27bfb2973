"""A ranked story as a headline, a brief or a summary, and how well it can be told in each."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from digest.model.article import Article
from digest.model.digest import Report, Story
from digest.stories.clusters import Cluster
from digest.stories.inputs import Candidate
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
        bare = cache(lambda story: _headline(story, images))
        self.left_out = cache(lambda story: replace(bare(story), mailed=0))
        self.headline = cache(lambda story: finish(bare(story)))
        self.brief = cache(lambda story: (brief := _brief(story, bare(story))) and finish(brief))
        self.summary = cache(lambda story: finish(_summary(story, bare(story), resummarize)))


def hindrance(story: Cluster) -> str | None:
    """Why it can have neither a summary nor a line, if so."""
    if story.followed:
        return None
    if story.stale:
        return "stale"
    if "junk" in story.factors and not story.is_wanted:
        return "junk"
    return None if story.lead.summary or "liked" in story.factors else "no_text"


def sureness(story: Cluster) -> float:
    """The chance that its summary would serve."""
    lead = story.lead
    chance = _UNJUDGED if lead.sureness is None or lead.kind in SHOWN_WHOLE else lead.sureness
    if lead.text.split() == " ".join(lead.summary).split():
        chance = max(chance, _LIGHT)  # nothing was left out, so nothing can dangle
    is_stub = len(story.members) == 1 and len(" ".join(lead.summary).encode()) < _STUB_BYTES
    is_slight = lead.kind not in ("article", "newsletter") and lead.text_source != "transcript"
    return min(chance, _LIGHT) if (is_stub or is_slight) and not story.is_wanted else chance


def line_sureness(story: Cluster) -> float:
    lead = story.lead
    return _UNJUDGED if lead.line_sureness is None or lead.kind in SHOWN_WHOLE else lead.line_sureness


def _headline(story: Cluster, images: bool) -> Story:
    """The mail names its leading report, and those that the reader would miss."""
    lead, *others = story.members
    voices = [each for each in others if each.is_voice][:_MOST_REPORTS]
    reports = [lead, *voices, *(each for each in others if each not in voices)]
    return Story(
        "headline",
        story.section,
        tuple(_report(each, images) for each in reports),
        update=story.known is not None,
        continues=story.known.leads if story.known else (),
        mailed=_MOST_REPORTS if story.lead.kind == "release" else 1 + len(voices),
        followed=bool(story.followed),
        under=story.under.lead.id if story.under else None,
    )


def _brief(story: Cluster, headline: Story) -> Story | None:
    line = one_liner(story)
    return replace(headline, place="brief", summary=(line,), sources=(story.lead.id,)) if line else None


def _summary(story: Cluster, headline: Story, resummarize: Resummarize) -> Story:
    lead, summary = story.lead, tell(story, resummarize)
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
