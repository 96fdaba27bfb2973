"""A document as the methods see it: split once and stemmed once."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

from digest.model.document import Document, LineRole, Recipe
from digest.summarizers.caveats import has_verdict, is_fact_check, is_signature
from digest.summarizers.datelines import without_dateline
from digest.text.language import detect, given_code
from digest.text.sentences import fragments, is_finished, sentences

if TYPE_CHECKING:
    from digest.summarizers.words import Words

MOST_ITEMS = 8
ITEM_KINDS = ("heading", "item", "step")
STANDFIRST = -1
"""The line of the publisher's own sentence about a text."""
NUMBER = re.compile(
    r"(?:(?:[^\W\d]{2,8}\.? )?#?(\d{1,3}) ?(?:[.):]+(?!\d)|[–—|-](?= ))|#(\d{1,3})(?= )) *(?=\S)"
)
"""What counts an item: "3.", "#3", "Step 3:"."""
_OPENING, _SAMPLED = 24, 12
_DATELINE_WITHIN = 8
_LONGEST_HEADING = 100
_LONGEST_MESSAGE = 400
_SAME_START = 30
_NO_PROSE = ("code", "row")
_BULLET = re.compile(r"[•·▪►●] *(?=\S)|[*-] +(?=\S)")


class Unit(NamedTuple):
    """A sentence, heading or item. A gap in `place` shows where one was left out. It stood `uses` times."""

    text: str
    role: LineRole
    line: int
    place: int
    uses: int = 1

    @property
    def is_marked(self) -> bool:
        """Whether it is set as a list's items are."""
        is_bold = self.text.startswith(self.role.bold)
        return self.role.kind in ITEM_KINDS or is_bold or bool(NUMBER.match(self.text))


@dataclass(frozen=True)
class SplitText:
    """The distinct units that a summary may use. `sentences` are those that are no headings."""

    title: str
    language: str
    units: tuple[Unit, ...]

    @cached_property
    def words(self) -> "Words":
        """Those of the title, and then of each unit."""
        from digest.summarizers.words import Words

        return Words([self.title, *(unit.text for unit in self.units)], self.language)

    @cached_property
    def is_sentence(self) -> list[bool]:
        """A standfirst is often marked up as a heading, and a text may have nothing but headings."""
        found = [unit.role.kind != "heading" or len(unit.text) > _LONGEST_HEADING for unit in self.units]
        return found if any(found) else [True] * len(found)

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        return tuple(unit.text for unit in compress(self.units, self.is_sentence))

    @cached_property
    def terms(self) -> list[list[str]]:
        """The stems of each sentence's content words."""
        return list(compress(self.words.terms[1:], self.is_sentence))

    @cached_property
    def title_terms(self) -> frozenset[str]:
        return frozenset(self.words.terms[0])

    @property
    def is_speech(self) -> bool:
        return any(unit.role.kind == "speech" for unit in self.units[:1])

    @property
    def has_standfirst(self) -> bool:
        return any(unit.line == STANDFIRST for unit in self.units[:1])

    @cached_property
    def core(self) -> Self:
        """The opening, whatever may name an item, and the first sentences of some later paragraphs.

        Nine in ten leads stand in the opening, and the judge hardly ever finds a later one.
        """
        if len(self.units) <= _OPENING or is_fact_check(self.title):
            return self
        pairs = list(pairwise(self.units[_OPENING - 1 :]))
        later = [unit for before, unit in pairs if unit.line > before.line]
        prose = [unit for unit in later if not _may_be_item(unit)] if later else self.units[_OPENING:]
        sample = prose[:: -1 - len(prose) // _SAMPLED]
        kept = {unit.place for unit in (*self.units[:_OPENING], *filter(_may_be_item, later), *sample)}
        # Without these, what is kept could pass for the piece's own finding.
        kept |= {
            unit.place
            for before, unit in pairs
            if is_signature(unit.text) or (before.place in kept and has_verdict(unit.text))
        }
        return replace(self, units=tuple(unit for unit in self.units if unit.place in kept))

    def under_standfirst(self, teaser: Self) -> Self:
        """With the teaser's first sentence on top, unless it is cut off or the title or text has it."""
        own = (self.title, *self.sentences)
        new = [
            unit._replace(line=STANDFIRST, place=-2)
            for unit in teaser.units[:1]
            if is_finished(unit.text) and not any(unit.text[:_SAME_START] in each for each in own)
        ]
        return replace(self, units=(*new, *self.units)) if new else self


def split(document: Document, language: str | None = None, avoid: Set[str] = frozenset()) -> SplitText:
    """Split a document, leaving out code, tables, datelines, repeats and the sentences to avoid."""
    language = given_code(language) if language else detect(f"{document.text[:1000]}\n{document.title}")
    lines = document.text.split("\n")
    roles = document.structure if len(document.structure) == len(lines) else [LineRole()] * len(lines)
    is_chat = roles[0].kind != "speech" and _is_chat(lines[:50])
    has_prose = any(role.kind not in _NO_PROSE for role in roles)
    found = [
        (whole, role, number)
        for number, line in enumerate(lines)
        if (role := roles[number]).kind not in _NO_PROSE or not has_prose
        for whole in _parts(line, role, language, is_chat)
    ]
    uses = Counter(whole for whole, _, _ in found)
    units: dict[str, Unit] = {}
    for place, (whole, role, number) in enumerate(found):
        text = whole
        if bullet := _BULLET.match(whole):
            text, role = whole[bullet.end() :], role._replace(kind="item", level=role.level or 1)
        if place < _DATELINE_WITHIN:
            text = without_dateline(text)
        if text not in units and not (avoid and avoid & fragments(f"{whole}\n{text}")):
            units[text] = Unit(text, role, number, place, uses[whole])
    return SplitText(document.title, language, tuple(units.values()))


def wanted(recipe: Recipe, available: int) -> int:
    """How many sentences the summary is to have."""
    count = max(1, int(recipe.ratio * available + 0.5)) if recipe.ratio else recipe.most_sentences
    return min(count, available)


def _may_be_item(unit: Unit) -> bool:
    return unit.is_marked or unit.text[-1].isalnum()


def _parts(line: str, role: LineRole, language: str, is_chat: bool) -> Iterator[str]:
    """A chat's message stays whole, so that it keeps its speaker. A transcript's sentences lose theirs."""
    if role.kind == "speech" and role.bold:
        line = line.removeprefix(role.bold[0])
    longest = _LONGEST_MESSAGE if is_chat else _LONGEST_HEADING if role.kind == "heading" else 0
    return filter(None, sentences(line, language) if len(line) > longest else [line.strip()])


def _is_chat(lines: list[str]) -> bool:
    """Whether nearly every line has a speaker, and some speaker comes back."""
    speakers = [line.partition(": ")[0] for line in lines if ": " in line[1:42]]
    return len(speakers) >= 0.8 * len(lines) and len(set(speakers)) < len(speakers)
