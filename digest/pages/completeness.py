"""Whether a feed carries an article's full text."""

from dataclasses import dataclass

from digest.pages.markup import plain_text
from digest.records import Entry


@dataclass(frozen=True, slots=True)
class FeedText:
    """What a feed says of an article, as plain text. When it is `complete`, the page has no more."""

    text: str
    teaser: str
    complete: bool


def feed_text(entry: Entry) -> FeedText:
    """The best text that an entry has, and whether that is the whole article."""
    content, teaser = plain_text(entry.content), plain_text(entry.teaser)
    text = max(content, teaser, key=len)
    return FeedText(text, teaser, len(text) > 1200 and not text.endswith(("…", "...", "…]")))
