"""One summary of several documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from math import sqrt

from digest.model.document import Document, Recipe, Summary
from digest.summarizers.flaws import points_back
from digest.summarizers.registry import check
from digest.summarizers.split_text import SplitText, prepare, wanted
from digest.summarizers.spoken import without_chatter
from digest.summarizers.summary import best
from digest.summarizers.variety import varied
from digest.text.language import UNKNOWN

_SPARE = 2
_NEAR_REPEAT = 0.6


def summarize_together(
    documents: Sequence[Document], recipe: Recipe, *, language: str | None = None
) -> Summary:
    """Of each document's best sentences, those that most documents bear out, without near-repeats."""
    from digest.summarizers.topics.ranking import find_topics

    check(recipe)
    prepared = (prepare(without_chatter(document, recipe), language) for document in documents)
    texts = [text for text in prepared if text.sentences]
    if not texts:
        return Summary((), (), (), language or UNKNOWN)
    count = wanted(recipe, len({sentence for text in texts for sentence in text.sentences}))
    coverage = Counter(term for text in texts for term in set(chain.from_iterable(text.terms)))
    offers = [
        (text, index, rank)
        for text in texts
        for index, rank in _ranks(best(text, replace(recipe, sentences=count + _SPARE, ratio=None))).items()
    ]
    sentences = [text.sentences[index] for text, index, _ in offers]
    terms = [set(text.terms[index]) or {text.sentences[index]} for text, index, _ in offers]
    support = [sum(coverage[term] - 1 for term in own) / len(texts) / sqrt(len(own)) for own in terms]

    def leans(offer: int) -> bool:
        text, index, _ = offers[offer]
        return index > 0 and points_back(sentences[offer], text.language)

    def usable(offer: int) -> bool:
        text, index, _ = offers[offer]
        return not leans(offer) or sentences[offer - 1] == text.sentences[index - 1]

    scores = [backing + 1 / (1 + rank) for backing, (_, _, rank) in zip(support, offers, strict=True)]
    picks = varied(
        scores, terms, penalty=2 * max(scores, default=0), limit=_NEAR_REPEAT, usable=usable, leans=leans
    )
    picked = dict(sorted(islice(picks, count)))
    summary = tuple(sentences[offer] for offer in picked)
    main = Counter(text.language for text in texts).most_common(1)[0][0]
    pooled = SplitText(
        "\n".join(text.title for text in texts), main, tuple(sentences), tuple(range(len(offers)))
    )
    line = sentences[max(picked, key=picked.__getitem__)] if picked else ""
    return Summary(summary, tuple(picked.values()), find_topics(pooled, summary), main, line)


def _ranks(scores: dict[int, float]) -> dict[int, int]:
    """Scores from different documents do not compare, but ranks do."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return dict(sorted((index, rank) for rank, index in enumerate(ranked)))
