"""Topics for languages without a tagger: names and repeated content words."""

import re
from collections.abc import Iterator
from itertools import groupby

from digest.summarizers.text import Text
from digest.text.stop_words import stop_words
from digest.text.words import HAN, KATAKANA, LETTER, terms

_TOKEN = re.compile(rf"{LETTER}+(?:[-.]{LETTER}+)*|\S")
_COMPOUND = re.compile(rf"[{HAN}]{{2,}}|[{KATAKANA}]{{2,}}|[A-Z][A-Za-z0-9]+")
_REPEATED = 2
_SHORTEST_WORD = 4


def names_and_repeats(sentence: str, text: Text) -> Iterator[str]:
    if text.language in ("ja", "zh"):
        return _compounds(sentence, text)
    return _spaced(sentence, text)


def _spaced(sentence: str, text: Text) -> Iterator[str]:
    stop = stop_words(text.language)
    tokens = _TOKEN.findall(sentence)
    opening = next((token for token in tokens if token[0].isalpha()), "")
    for capital, group in groupby(tokens, lambda token: token[0].isupper() and token.lower() not in stop):
        run = list(group)
        # A sentence's first word has a capital, name or not.
        if capital and run != [opening]:
            yield " ".join(run)
        else:
            yield from (word for word in run if word.lower() not in stop and _is_repeated(word, text))


def _is_repeated(word: str, text: Text) -> bool:
    if len(word) < _SHORTEST_WORD or not word[0].isalpha():
        return False
    return any(text.opening_counts[term] >= _REPEATED for term in terms(word, text.language))


def _compounds(sentence: str, text: Text) -> Iterator[str]:
    """Japanese marks a word's end by a change of script; in Chinese, it is where repeated pairs end."""
    for run in _COMPOUND.findall(sentence):
        if text.language == "ja" or run.isascii():
            yield run
            continue
        counts = [text.opening_counts[run[start : start + 2]] for start in range(len(run) - 1)]
        for repeated, group in groupby(range(len(counts)), [n >= _REPEATED for n in counts].__getitem__):
            if repeated:
                starts = list(group)
                yield run[starts[0] : starts[-1] + 2]
