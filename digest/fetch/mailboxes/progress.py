"""How far a mailbox has been read, and reading on from there in bundles of bounded size."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from digest.model.errors import FetchFailed
from digest.model.limits import MAIL_MEGABYTES

log = logging.getLogger(__name__)

MAIL_BYTES = MAIL_MEGABYTES * 1_000_000
MAILS_AT_ONCE = 50
MOST_WITHHELD = 20


class StoredMail(NamedTuple):
    """A mail's first `MAIL_BYTES`, and the date that its mailbox gives it."""

    number: int
    raw: bytes
    date: datetime


class Withheld(NamedTuple):
    """A mail that is there, and cannot be had. `cause` holds the remedy."""

    number: int
    cause: str


class Bookmark(NamedTuple):
    """All mails up to number `last` have been read, but for the `withheld`.

    The numbers hold for as long as the mailbox keeps its `validity`.
    """

    validity: int = 0
    last: int = 0
    withheld: Sequence[int] = ()

    def awaits(self, number: int) -> bool:
        return number > self.last or number in self.withheld


class OpenMailbox(Protocol):
    """A mail that arrives from now on gets a number above `settled`."""

    validity: int
    settled: int

    def numbers(self, bookmark: Bookmark) -> list[int]:
        """Those of the mails that the bookmark awaits, in ascending order."""

    def read(self, numbers: Sequence[int]) -> Iterator[StoredMail | Withheld]:
        """These mails in this order, without any that have been deleted meanwhile."""


class Bundle(NamedTuple):
    """`bookmark` holds once these mails have been saved."""

    mails: list[StoredMail]
    bookmark: Bookmark
    is_last: bool


def bundles(mailbox: OpenMailbox, bookmark: Bookmark, latest: int = 0) -> Iterator[Bundle]:
    """What is new, or the `latest` of that, the oldest first. The last bundle may be empty."""
    # The numbers mean something else in another folder, or once the clock has been set back.
    if bookmark.validity != mailbox.validity or bookmark.last > mailbox.settled:
        bookmark = Bookmark()
    numbers, mails, withheld = mailbox.numbers(bookmark)[-latest:], list[StoredMail](), list[int]()

    def at(reached: int, untried: Iterable[int] = ()) -> Bookmark:
        return Bookmark(
            mailbox.validity, max(bookmark.last, min(reached, mailbox.settled)), [*withheld, *untried]
        )

    for mail in mailbox.read(numbers):
        if isinstance(mail, Withheld):
            withheld.append(mail.number)
            if len(withheld) > MOST_WITHHELD or (latest and withheld == numbers):
                raise FetchFailed(mail.cause, "passing")
            log.warning("%s. It will be tried again.", mail.cause)
            continue
        mails.append(mail)
        if len(mails) == MAILS_AT_ONCE or sum(len(each.raw) for each in mails) >= MAIL_BYTES:
            yield Bundle(mails, at(mail.number, (n for n in bookmark.withheld if n > mail.number)), False)
            mails = []
    yield Bundle(mails, at(max(numbers, default=0)), True)
