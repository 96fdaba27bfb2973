"""An IMAP folder, read in the order of its UIDs."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from digest.fetch.mailboxes.imap_session import HungUp, ImapSession, Refused
from digest.fetch.mailboxes.progress import MAIL_BYTES, MAILS_AT_ONCE, Bookmark, StoredMail, Withheld
from digest.model.errors import FetchFailed

# imaplib refuses an answer of over a megabyte on one line.
_SEARCHED_AT_ONCE = 50_000
# Without PEEK, a server may mark the mail as read.
_WHOLE = ["INTERNALDATE", f"BODY.PEEK[]<0.{MAIL_BYTES}>"]


class ImapFolder:
    settled = 2**32

    def __init__(self, session: ImapSession) -> None:
        self._session = session
        self.validity, self._count = session.open()

    def holds_to(self, bookmark: Bookmark) -> bool:
        return bookmark.validity == self.validity

    def numbers(self, bookmark: Bookmark) -> list[int]:
        wanted = ",".join([*map(str, bookmark.withheld), f"{bookmark.last + 1}:*"])
        found = set[int]()
        # From the end, so that a mail that moves up because others are deleted is not passed over.
        for end in range(self._count, 0, -_SEARCHED_AT_ONCE):
            with self._session.exchange() as imap:
                found.update(imap.search(f"{max(end - _SEARCHED_AT_ONCE + 1, 1)}:{end} UID {wanted}"))
        return sorted(filter(bookmark.awaits, found))

    def read(self, numbers: Sequence[int]) -> Iterator[StoredMail | Withheld]:
        for start in range(0, len(numbers), MAILS_AT_ONCE):
            yield from self._some(numbers[start : start + MAILS_AT_ONCE])

    def _some(self, uids: Sequence[int]) -> Iterator[StoredMail | Withheld]:
        """Together, or else one by one: some servers hang up over a mail that they cannot read themselves."""
        try:
            mails = self._together(uids)
        except (Refused, HungUp) as error:
            if self._session.open()[0] != self.validity:
                cause = "the folder was renumbered while it was read. The next poll starts over"
                raise FetchFailed(cause, "passing") from None
            cause = f"the mail with UID {uids[0]} could not be fetched: {error}"
            mails = None if len(uids) > 1 else [Withheld(uids[0], cause)]
        yield from (mail for uid in uids for mail in self._some([uid])) if mails is None else mails

    def _together(self, uids: Sequence[int]) -> Sequence[StoredMail | Withheld] | None:
        """None if they are too large for that."""
        with self._session.exchange() as imap:
            imap.normalise_times = False
            sizes = imap.fetch(uids, "RFC822.SIZE").values() if len(uids) > 1 else []
            if sum(each.get(b"RFC822.SIZE", 0) for each in sizes) > 2 * MAIL_BYTES:
                return None
            return [
                StoredMail(uid, raw, (parts.get(b"INTERNALDATE") or datetime.now(UTC)).astimezone(UTC))
                for uid, parts in imap.fetch(uids, _WHOLE).items()
                if (raw := parts.get(b"BODY[]<0>") or parts.get(b"BODY[]"))
            ]
