"""Noticing that a page of links has been redesigned, so that what it lists anew is no news."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from digest.feeds.identity import UNDATED_FRESH
from digest.model.entry import Fingerprinted
from digest.model.errors import Unreadable
from digest.model.feed_state import FRESH

SETTLED_AFTER = timedelta(days=3)
_ROOM_TO_GROW = 20


class LinkCount(NamedTuple):
    """The most links that a page has listed, by which selector, and the link that stood last."""

    selector: str | None
    links: int
    last: int | None = None


def starts_afresh(earlier: LinkCount | None, now: LinkCount, failing_for: timedelta) -> bool:
    """Whether the page counts as a new source. While it suddenly lists everything, it is Unreadable."""
    if earlier is None or earlier.selector != now.selector:
        return True
    if now.links <= 2 * earlier.links + _ROOM_TO_GROW:
        return False
    if failing_for < SETTLED_AFTER:
        raise Unreadable(
            f"the page suddenly lists {now.links:,} links where it had {earlier.links:,}, so it may have "
            f"been redesigned. Give `scrape` a selector, or it starts afresh in {SETTLED_AFTER.days} days"
        )
    return True


def backlog(earlier: LinkCount, entries: Sequence[Fingerprinted], polled: datetime) -> list[Fingerprinted]:
    """The old articles that a page shows past its former end. Some pages add their news there, singly."""
    links = [prints.link for _, prints in entries]
    has_end = earlier.last in links
    tail = entries[links.index(earlier.last) + 1 if has_end else earlier.links :]
    at_once = has_end and len(tail) >= UNDATED_FRESH
    return [each for each in tail if (date < polled - FRESH if (date := each.entry.published) else at_once)]
