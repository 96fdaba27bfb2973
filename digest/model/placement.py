"""What a digest did with an article, and why. These are facts; render/reasons.py puts them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from digest.model.digest import Place


@dataclass(frozen=True, slots=True)
class Factor:
    """One factor of a story's score. `facts` are the plain values that its phrase names."""

    code: str
    value: float
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Muting:
    """The rule that left an article out, and the edition or feed whose rule it is."""

    rule: str
    scope: Literal["config", "edition", "feed"] = "config"
    owner: str = ""


@dataclass(frozen=True, slots=True)
class Merger:
    """How an article stands to the one that leads its story."""

    lead: int
    similarity: float
    relation: Literal["copy", "event", "project"]


@dataclass(frozen=True, slots=True)
class Standing:
    """Where an article's story stands, and the `cause` of its form, with the `facts` that its phrase names.

    `in_mail` is about the article itself.
    """

    place: Place
    cause: str
    factors: tuple[Factor, ...]
    facts: Mapping[str, Any] = field(default_factory=dict)
    in_mail: bool = True
    update: bool = False
    articles: int = 1
    merger: Merger | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    """`story` is an index into the digest's stories, or None if the article is muted.

    `followed` is the followed story that the article is a report of.
    """

    article: int
    story: int | None
    reason: Muting | Standing
    followed: int | None = None
