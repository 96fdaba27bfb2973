"""What a story says under its headline: a summary, or one line."""

from collections.abc import Callable, Set

from digest.model.article import Article
from digest.stories.clusters import Cluster
from digest.stories.novelty import Known, repeats
from digest.text.clean import one_line
from digest.text.length import word_count
from digest.text.sentences import fragments
from digest.text.words import terms

Resummarize = Callable[[Article, Set[str]], tuple[str, ...]]

SHOWN_WHOLE = ("post", "comic")
"""Half a post or joke is none, so their summaries and the judge's doubts do not count."""
_TRIES = 3
_LONGEST_LINE = 45
_ONLY_AN_ECHO = 0.7


def tell(story: Cluster, resummarize: Resummarize) -> tuple[str, ...]:
    lead = story.lead
    if lead.kind in SHOWN_WHOLE and lead.text:
        return tuple(lead.text.splitlines())
    if story.known and lead.summary and lead.more_items is None:
        return _unread(lead, story.known, resummarize)
    return lead.summary or (lead.title,)


def one_liner(story: Cluster) -> str:
    """The line for a brief, if the story has one that is short and new. A post is whole or not at all."""
    lead = story.lead
    if lead.kind in SHOWN_WHOLE:
        return whole if word_count(whole := one_line(lead.text)) <= _LONGEST_LINE else ""
    had = {*terms(lead.title, lead.language), *(story.known.terms if story.known else ())}
    # A judged summary's later sentences may lean on its first.
    offered = (lead.line, *lead.summary) if lead.line_sureness is None else (lead.line,)
    lines = (line for line in offered if line and word_count(line) <= _LONGEST_LINE)
    return next((line for line in lines if not repeats(line, lead.language, had, _ONLY_AN_ECHO)), "")


def _unread(article: Article, known: Known, resummarize: Resummarize) -> tuple[str, ...]:
    """A summary of sentences that the reader has not had, or the usual one if there are none."""
    summary, avoid = article.summary, set(known.said)
    best: tuple[str, ...] = ()
    for attempt in range(_TRIES + 1):
        if attempt:
            summary = resummarize(article, avoid)
        new = tuple(sentence for sentence in summary if not repeats(sentence, article.language, known.terms))
        best = max(best, new, key=len)
        if new == summary:
            break
        avoid |= fragments("\n".join(set(summary) - set(new)))
    return best or article.summary
