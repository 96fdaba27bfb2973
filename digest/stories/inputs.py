"""What a digest is laid out from."""

from dataclasses import dataclass, field

from digest.model.article import Article
from digest.model.digest import Thread
from digest.model.taste import Leaning
from digest.settings import Feed

_QUIET_PACE, _QUIET_DAY = 8, 3


@dataclass(frozen=True, slots=True)
class Votes:
    """An aggregator's thread on an article, and the points and comments that are usual there."""

    thread: Thread
    usual_points: float | None = None
    usual_comments: float | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """An article that awaits a digest, the edition's feeds that list it, and its whole length in words.

    Its feed has brought `pace` articles in the last four weeks, and has `awaiting` ones for this digest.
    `followed` is the id of the followed story that it is known to belong to.
    Grouping numbers its `site` and its `text`, which copies share, and finds its `similarity` to the lead.
    """

    article: Article
    feeds: tuple[Feed, ...]
    words: int = 0
    pace: int = 0
    votes: tuple[Votes, ...] = ()
    leaning: Leaning = field(default_factory=Leaning)
    followed: int | None = None
    awaiting: int = 1
    site: int = 0
    text: int = 0
    similarity: float = 1

    @property
    def weight(self) -> float:
        return max(feed.weight for feed in self.feeds)

    @property
    def is_voice(self) -> bool:
        """Whether it is a newsletter or a quiet outlet's piece, which the reader would miss."""
        return self.article.kind == "newsletter" or (self.pace <= _QUIET_PACE and self.awaiting <= _QUIET_DAY)

    @property
    def section(self) -> str | None:
        return next(filter(None, (feed.section_of(self.article.outlet) for feed in self.feeds)), None)


@dataclass(frozen=True, slots=True)
class EarlierStory:
    """A story that had a summary or a line in a recent digest, with the sentences that the reader got."""

    articles: tuple[Article, ...]
    sentences: tuple[str, ...]
    followed: int | None = None
