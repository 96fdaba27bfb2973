"""The shape of a text, worked out once for all that the `gist` method measures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat

import numpy as np

from digest.summarizers.flaws import is_finished
from digest.summarizers.phrases import PERSONAL, SUMMING_UP, any_of
from digest.summarizers.split_text import SplitText
from digest.summarizers.word_table import Indexes, Mask, Vector
from digest.text.words import stems, words

LONG_TEXT = 3500
"""In words. Beyond it, a summary takes a sentence from each stretch."""

_SUMS_UP = re.compile(rf"\b{any_of(SUMMING_UP)}\b")
_QUOTES = re.compile('["“”„«「]')
_FEWEST_WORDS = 6
_UNPUNCTUATED = 0.25
_OPENING = 8
_SELDOM = 6
_LONGEST_TEASER = 150
# These are counted in pairs of characters, of which a word has more than one.
_UNSPACED = {"zh": 0.6, "ja": 0.7, "th": 0.25, "lo": 0.25, "km": 0.25, "my": 0.25}


@dataclass(frozen=True)
class Survey:
    """Arrays have an item for each sentence, unless their names or notes say otherwise."""

    text: SplitText

    @cached_property
    def length(self) -> Vector:
        """In words."""
        length: Vector = np.maximum(self.text.table.sizes * _UNSPACED.get(self.text.language, 1.0), 1)
        return length

    @cached_property
    def is_long(self) -> bool:
        return bool(self.length.sum() > LONG_TEXT)

    @cached_property
    def line(self) -> Indexes:
        return np.array(self.text.line_of, np.intp)

    @cached_property
    def kind(self) -> Mapping[str, Mask]:
        """For each kind of line, which lines are of it."""
        kinds = np.array([role.kind for role in self.text.roles])
        return {
            "heading": kinds == "heading",
            "item": (kinds == "item") | (kinds == "step"),
            "quotation": kinds == "quotation",
        }

    @cached_property
    def headings(self) -> dict[int, str]:
        return {line: self.text.lines[line] for line in np.flatnonzero(self.kind["heading"]).tolist()}

    @cached_property
    def opens_line(self) -> Mask:
        return np.append(True, self.line[1:] > self.line[:-1])

    @cached_property
    def follows_heading(self) -> Mask:
        return self.opens_line & (self.line > 0) & self.kind["heading"][self.line - 1]

    @cached_property
    def sums_up(self) -> Mask:
        """Whether it stands under a heading such as "Verdict" or "Key points"."""
        under = np.array([False] + [bool(_SUMS_UP.search(each.lower())) for each in self.headings.values()])
        return under[np.cumsum(self.kind["heading"])[self.line]]

    @cached_property
    def is_finished(self) -> Mask:
        return np.fromiter(map(is_finished, self.text.sentences), bool)

    @cached_property
    def is_unpunctuated(self) -> bool:
        """Whether it does without sentence marks, as chats, automatic captions and Thai do."""
        size = self.length.sum()
        lacks_marks = size > _LONGEST_TEASER and self.length[self.is_finished].sum() < _UNPUNCTUATED * size
        # Prose above a long table has its marks.
        return self.text.is_chat or bool(lacks_marks and self.is_finished[:_OPENING].mean() < _UNPUNCTUATED)

    @cached_property
    def is_full(self) -> Mask:
        """Whether it is a whole sentence of some length."""
        return (self.is_finished | self.is_unpunctuated) & (self.length >= _FEWEST_WORDS)

    @cached_property
    def rank(self) -> Indexes:
        """How many full sentences come before it."""
        return np.cumsum(self.is_full) - self.is_full

    @cached_property
    def quotes(self) -> Mask:
        return np.fromiter(map(bool, map(_QUOTES.search, self.text.sentences)), bool)

    @cached_property
    def title_stems(self) -> Mask:
        table = self.text.table
        return table.marked(table.stems_in(self.text.title)) & table.is_content

    @cached_property
    def title_share(self) -> Vector:
        """How much of the title it has."""
        table = self.text.table
        return table.per_sentence(self.title_stems[table.stem] & table.is_new) / (
            int(self.title_stems.sum()) + 2
        )

    @cached_property
    def is_on_subject(self) -> Mask:
        """Whether it shares a content word with the title or with another sentence."""
        table = self.text.table
        shared = self.title_stems | (table.is_content & (table.per_stem(table.is_new) > 1))
        return table.per_sentence(shared[table.stem]) > 0

    @cached_property
    def is_name(self) -> Mask:
        """For each stem, whether it is never written in lower case."""
        table = self.text.table
        return np.logical_not(table.per_stem(table.is_lower))

    @cached_property
    def is_half_name(self) -> Mask:
        """For each word, whether it is a lone "Roth" after an "Ada Roth" whom the text seldom names."""
        table = self.text.table
        is_name = (self.is_name & table.is_content)[table.stem]
        pairs = is_name[1:] & is_name[:-1] & (table.sentence[1:] == table.sentence[:-1])
        in_pair = np.append(pairs, False) | np.append(False, pairs)
        came_in_pair = in_pair[table.first_use] & (table.uses <= _SELDOM)
        is_half: Mask = is_name & ~in_pair & came_in_pair[table.stem]
        return is_half

    @cached_property
    def personal(self) -> Vector:
        """How often it says "I", "we" or "you"."""
        return self.uses_of(PERSONAL.get(self.text.language, frozenset()))

    def uses_of(self, some: frozenset[str]) -> Vector:
        table = self.text.table
        found = table.stems.keys() & _stemmed(some, self.text.language)
        return table.per_sentence(table.marked(map(table.stems.__getitem__, found))[table.stem])

    def holding(self, mark: str) -> Vector:
        """How often it has this punctuation mark."""
        return np.fromiter(map(str.count, self.text.sentences, repeat(mark)), float)


@cache
def _stemmed(some: frozenset[str], language: str) -> set[str]:
    return set(stems([word.lower() for word in some if len(words(word)) == 1], language))
