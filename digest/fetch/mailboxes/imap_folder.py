"""An IMAP folder, read in the order of its UIDs."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from digest.fetch.mailboxes.imap_session import BrokenOff, ImapSession
from digest.fetch.mailboxes.progress import MAIL_BYTES, Bookmark, StoredMail, Withheld
from digest.model.errors import FetchFailed

# imaplib refuses an answer of over a megabyte on one line.
_SEARCHED_AT_ONCE = 50_000
_FETCHED_AT_ONCE = 10
# Without PEEK, a server may mark the mail as read.
_WHOLE = ["INTERNALDATE", f"BODY.PEEK[]<0.{MAIL_BYTES}>"]


class ImapFolder:
    settled = 2**32

    def __init__(self, session: ImapSession) -> None:
        self._session = session
        self.validity, self._count = session.open()

    def numbers(self, bookmark: Bookmark) -> list[int]:
        wanted = ",".join([*map(str, bookmark.withheld), f"{bookmark.last + 1}:*"])
        found = set[int]()
        # From the end, so that a mail that moves up because others are deleted is not passed over.
        for end in range(self._count, 0, -_SEARCHED_AT_ONCE):
            with self._session.exchange() as imap:
                found.update(imap.search(f"{max(end - _SEARCHED_AT_ONCE + 1, 1)}:{end} UID {wanted}"))
        return sorted(filter(bookmark.awaits, found))

    def read(
        self, numbers: Sequence[int], at_once: int = _FETCHED_AT_ONCE
    ) -> Iterator[StoredMail | Withheld]:
        """Some servers hang up over a mail that they cannot read themselves. Then it is one at a time."""
        for start in range(0, len(numbers), at_once):
            uids = numbers[start : start + at_once]
            try:
                with self._session.exchange() as imap:
                    imap.normalise_times = False
                    fetched = imap.fetch(uids, _WHOLE)
            except BrokenOff as error:
                if self._session.open()[0] != self.validity:
                    cause = "the folder was renumbered while it was read. The next poll starts over"
                    raise FetchFailed(cause, "passing") from None
                cause = f"the mail with UID {uids[0]} could not be fetched: {error}"
                yield from self.read(uids, 1) if at_once > 1 else [Withheld(uids[0], cause)]
                continue
            for uid, parts in fetched.items():
                if raw := parts.get(b"BODY[]<0>") or parts.get(b"BODY[]"):
                    yield StoredMail(
                        uid, raw, (parts.get(b"INTERNALDATE") or datetime.now(UTC)).astimezone(UTC)
                    )
