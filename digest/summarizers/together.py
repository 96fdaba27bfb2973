"""One summary of several documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import sqrt
from statistics import mode

from digest.model.document import Document, Recipe, Summary
from digest.summarizers.judge.chances import judged
from digest.summarizers.split_text import SplitText, split, wanted
from digest.summarizers.summary import abridged
from digest.summarizers.topics.ranking import find_topics
from digest.summarizers.variety import varied
from digest.text.language import UNKNOWN

_SPARE = 2


def summarize_together(
    documents: Sequence[Document], recipe: Recipe, *, language: str | None = None
) -> Summary:
    """Of each document's best sentences, those that stand alone and that most documents bear out."""
    texts = [text for document in documents if (text := split(document, language)).units]
    count = wanted(recipe, len({sentence for text in texts for sentence in text.sentences}))
    coverage = Counter(term for text in texts for term in text.words.frequencies)
    units, terms, worths = [], [], []
    for text in texts:
        # A ratio gives sentences, never a list.
        best = set(
            abridged(text, replace(recipe, ratio=min(1, (count + _SPARE) / len(text.sentences)))).sentences
        )
        for unit, own, alone in zip(
            text.units, text.words.terms[1:], judged(text).alone.tolist(), strict=True
        ):
            if unit.text in best:
                support = sum(coverage[term] - 1 for term in set(own)) / len(texts) / sqrt(len(own) + 1)
                units.append(unit)
                terms.append(own or [unit.text])
                worths.append((1 + support) * alone)
    picked = {
        units[index].text: worth for index, worth in sorted(islice(varied(worths, (), terms), count)) if worth
    }
    language = mode([text.language for text in texts] or [UNKNOWN])
    topics = find_topics(
        SplitText("\n".join(text.title for text in texts), language, tuple(units)), list(picked)
    )
    return Summary(
        tuple(picked),
        tuple(picked.values()),
        topics,
        language,
        max(picked, key=picked.__getitem__, default=""),
    )
