"""How long a text takes to read, and how much a mail holds."""

from typing import NamedTuple

WORDS_A_MINUTE = 230
MAIL_BYTES = 80_000
"""Gmail clips a mail near 102 KB."""
_LONGEST_WORD = 20
_UNSPACED_WORD = 2


class Size(NamedTuple):
    words: float
    bytes: float

    def share_of(self, limit: "Size") -> float:
        return max(self.words / limit.words, self.bytes / limit.bytes)


def word_count(text: str) -> int:
    """Roughly. Where there are hardly any spaces, as in Chinese, two characters make a word."""
    spaced = text.count(" ") + text.count("\n") + 1
    if len(text) < _LONGEST_WORD * spaced:
        return spaced
    # A long address has no spaces either.
    is_mostly_ascii = 2 * len(text.encode("ascii", "ignore")) > len(text)
    return spaced if is_mostly_ascii else len(text) // _UNSPACED_WORD


def minutes(words: int) -> int:
    return max(1, round(words / WORDS_A_MINUTE))
