"""What a reader does with an article, and what is learned from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Reaction = Literal["like", "dislike", "save", "follow"]
TraitKind = Literal["topic", "category", "outlet", "author", "word"]

TAP_MARK = "digest-tap/"
"""How the subject of a tap by mail begins."""

REMEMBERED = 1000
"""Only so many of the newest examples count."""


@dataclass(frozen=True, slots=True)
class Example:
    """An article that a reader has liked or saved (`wanted`) or disliked, with the traits that it teaches."""

    article: int
    wanted: bool
    at: datetime
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Leaning:
    """What taste multiplies an article's score by, and the examples that are behind that."""

    factor: float = 1
    examples: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Preference:
    """A subject that is `wanted` or not, and the `articles` that teach it, by their ids and titles."""

    name: str
    wanted: bool
    articles: Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Taste:
    """How many articles a reader has liked, disliked and saved, and the subjects that those teach."""

    reader: str
    liked: int
    disliked: int
    saved: int
    preferences: tuple[Preference, ...]
