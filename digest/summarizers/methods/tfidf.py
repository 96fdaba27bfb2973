"""TF-IDF over nouns and verbs, with each sentence as a document."""

from itertools import compress
from math import log

from nltk import FreqDist

from digest.model.document import Recipe
from digest.summarizers.split_text import SplitText
from digest.summarizers.word_classes import word_class


def score(text: SplitText, recipe: Recipe) -> list[float]:
    written = [
        [token for token in own if token[0].isalnum()]
        for own in compress(text.words.tokens[1:], text.is_sentence)
    ]
    kept = [_nouns_and_verbs(own, text) for own in written]
    holders = FreqDist(term for own in kept for term in set(own))
    rarity = {term: log(len(kept) / count) for term, count in holders.items()}
    return [
        sum(map(rarity.__getitem__, own)) / (len(every) or 1)
        for own, every in zip(kept, written, strict=True)
    ]


def _nouns_and_verbs(written: list[str], text: SplitText) -> list[str]:
    """Go by each word's usual class. In another language than English, every word counts as a noun."""
    lettered = [word for word in written if word[1:] and not word[0].isdigit()]
    kept = (word for word in lettered if text.language != "en" or word_class(word.lower()) in "NSVZDG")
    return list(filter(None, map(text.words.term_of.__getitem__, kept)))
