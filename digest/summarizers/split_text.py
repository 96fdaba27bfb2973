"""A document as the methods see it: split once and stemmed once."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from digest.model.document import Document, LineRole, Recipe
from digest.summarizers.chats import is_chat, messages
from digest.summarizers.datelines import without_dateline
from digest.text.language import detect, given_code
from digest.text.sentences import fragments, sentences
from digest.text.words import terms

if TYPE_CHECKING:
    from digest.summarizers.word_table import WordTable
    from digest.summarizers.words import Words

OPENING = 50
"""Within this many sentences, an article has said what it is about."""

_DATELINE_WITHIN = 4
_LONGEST_HEADING = 100
_PARAGRAPH = LineRole()
_NUMBERED = re.compile(r"\d{1,2}[.)] ")
BULLET = re.compile(r"^(?:[•·▪►●] *|[*-] +)(?=\S)")


@dataclass(frozen=True)
class SplitText:
    """The distinct sentences that a summary may use.

    `places` numbers them as they stood in the document, so that a gap shows where one was left out.
    `line_of` says in which of the document's `lines` each stands, and `roles` what each line is.
    """

    title: str
    language: str
    sentences: tuple[str, ...]
    places: tuple[int, ...]
    is_chat: bool = False
    line_of: tuple[int, ...] = ()
    lines: Sequence[str] = ()
    roles: Sequence[LineRole] = ()
    avoid: Set[str] = frozenset()

    def terms_of(self, index: int) -> list[str]:
        """The stems of a sentence's content words."""
        return self.terms[index]

    def term_set(self, index: int) -> set[str]:
        return self._opening_sets[index] if index < OPENING else set(self.terms_of(index))

    @cached_property
    def terms(self) -> list[list[str]]:
        return self.words.terms

    @cached_property
    def opening_counts(self) -> Counter[str]:
        """How many of the opening sentences hold each term."""
        return Counter(chain.from_iterable(self._opening_sets))

    @cached_property
    def _opening_sets(self) -> list[set[str]]:
        return [set(self.terms_of(index)) for index in range(min(OPENING, len(self.sentences)))]

    @cached_property
    def title_terms(self) -> frozenset[str]:
        return frozenset(terms(self.title, self.language))

    @cached_property
    def words(self) -> "Words":
        from digest.summarizers.words import Words

        return Words(self.sentences, self.language)

    @cached_property
    def table(self) -> "WordTable":
        from digest.summarizers.word_table import tabulate

        return tabulate(self.words.tokens, self.language)


def prepare(document: Document, language: str | None = None, avoid: Set[str] = frozenset()) -> SplitText:
    """Split a document, leaving out headings, code, datelines, repeats and the sentences to avoid."""
    language = given_code(language) if language else detect(f"{document.text[:1000]}\n{document.title}")
    chat, lines = is_chat(document.text), document.text.split("\n")
    roles = document.structure if len(document.structure) == len(lines) else list(map(_plain_role, lines))
    split = messages if chat else sentences
    found = (
        (number, each) for number in _running_text(lines, roles) for each in split(lines[number], language)
    )
    kept: dict[str, tuple[int, int]] = {}
    for place, (number, whole) in enumerate(found):
        sentence = whole if whole[0].isalpha() else BULLET.sub("", whole)
        if place < _DATELINE_WITHIN:
            sentence = without_dateline(sentence)
        if not avoid or all(avoid.isdisjoint(fragments(form)) for form in {whole, sentence}):
            kept.setdefault(sentence, (place, number))
    places, line_of = zip(*kept.values(), strict=True) if kept else ((), ())
    return SplitText(document.title, language, tuple(kept), places, chat, line_of, lines, roles, avoid)


def _plain_role(line: str) -> LineRole:
    """Without markup, a bullet or a number still shows an item."""
    if not line or line[0].isalpha():
        return _PARAGRAPH
    return (
        LineRole("item", 1)
        if BULLET.match(line)
        else LineRole("step", 1)
        if _NUMBERED.match(line)
        else _PARAGRAPH
    )


def _running_text(lines: Sequence[str], roles: Sequence[LineRole]) -> Sequence[int]:
    """The lines that are no code or heading, or else all. A standfirst is often marked up as a heading."""
    running = [
        number
        for number, (line, role) in enumerate(zip(lines, roles, strict=True))
        if role.kind != "code" and (role.kind != "heading" or len(line) > _LONGEST_HEADING)
    ]
    return running or range(len(lines))


def wanted(recipe: Recipe, available: int) -> int:
    """How many sentences the summary is to have."""
    count = max(1, int(recipe.ratio * available + 0.5)) if recipe.ratio else recipe.most_sentences
    return min(count, available)
