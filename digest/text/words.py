"""Words and their stems, in every script."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache

from digest.text.stop_words import stop_words

HAN = "々㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U000323af"
KATAKANA = "ァ-ヺー-ヿｦ-ﾟ"
_HIRAGANA = "ぁ-ゟ"
_SOUTHEAST_ASIAN = "\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"
_UNSPACED = HAN + KATAKANA + _HIRAGANA + _SOUTHEAST_ASIAN
# Python's \w leaves out combining marks, such as the vowels of Hindi and Arabic.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0x1E00)) if unicodedata.category(mark)[0] == "M")

LETTER = rf"[\w{_MARKS}]"
_WORD = re.compile(f"{LETTER}+")
_ANY_UNSPACED = re.compile(f"[{_UNSPACED}]")
_RUN = re.compile(f"([{HAN}]+|[{_SOUTHEAST_ASIAN}]+)|([{KATAKANA}]+|[{_HIRAGANA}]+|[^{_UNSPACED}]+)")
_WESTERN = bytes(range(256)).decode("cp1252", errors="replace")
_TO_WESTERN = codecs.charmap_build(_WESTERN)
_WESTERN_WORDS = "".join(character if _WORD.match(character) else " " for character in _WESTERN)

# In these, a word's first letters stand in for its stem.
_INFLECTED_WITHOUT_STEMMER = ("be", "bg", "bs", "hr", "lv", "mk", "sk", "sl", "uk")
_PREFIX = 6


def words(text: str) -> list[str]:
    """The words of a text, as written. Scripts without spaces give overlapping pairs of characters."""
    try:
        # Where every character fits a byte, a table that blanks all but letters is faster than the pattern.
        western = codecs.charmap_encode(text, "strict", _TO_WESTERN)[0]
        return codecs.charmap_decode(western, "strict", _WESTERN_WORDS)[0].split()
    except UnicodeEncodeError:
        found = _WORD.findall(text)
    if not has_unspaced(text):
        return found
    return [part for word in found for run, whole in _RUN.findall(word) for part in _pairs(run) or [whole]]


def has_unspaced(text: str) -> bool:
    """Whether it uses a script that sets no spaces between words."""
    return not text.isascii() and _ANY_UNSPACED.search(text) is not None


def terms(text: str, language: str) -> list[str]:
    """The stems of a text's content words, in order. None is empty."""
    stop = stop_words(language)
    found = [word for word in words(unicodedata.normalize("NFC", text).lower()) if word not in stop]
    return list(filter(None, stems(found, language)))


def stems(lower_case: list[str], language: str) -> list[str]:
    """Each word's stem. That of a word which is all ending, such as the Turkish "leri", is empty."""
    if language == "ja":
        # Hiragana spells endings and particles.
        return ["" if "ぁ" <= word[:1] <= "ゟ" else word for word in lower_case]
    if language in _INFLECTED_WITHOUT_STEMMER:
        return [word[:_PREFIX] for word in lower_case]
    return _stemmer(language)(lower_case)


def resemble(one: str, other: str) -> bool:
    """Whether two titles are versions of one."""
    ours, theirs = set(words(one.lower())), set(words(other.lower()))
    return one == other or 2 * len(ours & theirs) > len(ours | theirs)


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)] or list(run)


@cache
def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    import Stemmer

    try:
        stem: Callable[[list[str]], list[str]] = Stemmer.Stemmer(language, maxCacheSize=0).stemWords
    except (KeyError, UnicodeError):
        return list
    return stem
