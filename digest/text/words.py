"""Words, stop words and stems."""

import re
from functools import cache

import Stemmer
import stopwordsiso

_WORD = re.compile(r"\w+")


def words(text: str) -> list[str]:
    """The words of a text, as written."""
    return _WORD.findall(text)


def terms(text: str, language: str) -> list[str]:
    """The stems of a text's content words, in order."""
    stop = _stop_words(language)
    found = [word for word in words(text.lower()) if word not in stop]
    return stemmer.stemWords(found) if (stemmer := _stemmer(language)) else found


@cache
def _stop_words(language: str) -> frozenset[str]:
    return frozenset(stopwordsiso.stopwords(language))


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return None
