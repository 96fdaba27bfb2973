"""TF-IDF over nouns and verbs, with each sentence as a document."""

from itertools import chain, compress
from math import log

from nltk import FreqDist

from digest.model.document import Recipe
from digest.summarizers.split_text import SplitText
from digest.summarizers.word_classes import word_class


def score(text: SplitText, recipe: Recipe) -> list[float]:
    """Words go by their usual class. In another language than English, every word counts as a noun."""
    counted = {
        word: term
        for word, term in text.words.term_of.items()
        if term
        and word[1:]
        and word[0].isalpha()
        and (text.language != "en" or word_class(word.lower()) in "NSVZDG")
    }
    written = list(compress(text.words.tokens[1:], text.is_sentence))
    kept = [[counted[word] for word in own if word in counted] for own in written]
    holders = FreqDist(chain.from_iterable(map(set, kept)))
    return [
        sum(log(len(kept) / holders[term]) for term in own) / (sum(word[0].isalnum() for word in every) or 1)
        for own, every in zip(kept, written, strict=True)
    ]
