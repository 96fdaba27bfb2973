"""An IMAP folder, read in the order of its UIDs, over a connection that puts its failures into words."""

import re
import socket
import ssl
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email.utils import quote

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from digest.fetch.mailboxes.progress import MAIL_BYTES, Bookmark, StoredMail, Withheld
from digest.model.errors import FetchFailed, did_you_mean
from digest.model.limits import FEED_SECONDS
from digest.settings import xoauth2
from digest.settings.mailbox_address import ImapAccount
from digest.text.clean import one_line, shorten
from digest.tls import tls_context

_SCHEMES = "Port 993 takes imaps://, and port 143 imap://"
_CHECK_TOKEN = "Check that the token is for this account and allows IMAP"
_CHECK_PASSWORD = "Check username and password (many providers want an app password, or a token_command)"
# imaplib puts what a server said into its errors as Python would print it.
_PRINTED = re.compile(r"""^.*?\bb(['"])(.*)\1.*""")

# imaplib refuses an answer of over a megabyte on one line.
_SEARCHED_AT_ONCE = 50_000
_FETCHED_AT_ONCE = 10
# Without PEEK, a server may mark the mail as read.
_WHOLE = ["INTERNALDATE", f"BODY.PEEK[]<0.{MAIL_BYTES}>"]


class BrokenOff(FetchFailed):
    """The server said no to a command, or hung up over it."""


class ImapSession:
    """The folder is opened with EXAMINE, so no command can change it."""

    def __init__(self, account: ImapAccount, timeout: timedelta) -> None:
        self._account, self._seconds = account, timeout.total_seconds()
        self._server, self._secret = f"{account.host}:{account.port}", account.password or ""
        self._check_login = _CHECK_TOKEN if account.token_command else _CHECK_PASSWORD
        self._imap: IMAPClient = None
        self._tls = tls_context()

    def open(self) -> tuple[int, int]:
        """Connect, anew if need be. Returns the folder's UIDVALIDITY and its number of mails."""
        self.close()
        account = self._account
        if not account.username or not (account.password or account.token_command):
            raise FetchFailed(
                "the mailbox needs a login. Give it a username, and a password or token_command", "lasting"
            )
        with self.exchange():
            if account.token_command:
                self._secret = xoauth2.token(account.token_command)
            imap = self._imap = IMAPClient(
                account.host,
                account.port,
                ssl=account.implicit_tls,
                ssl_context=self._tls,
                timeout=self._seconds,
            )
            self._log_in(imap, account.username)
            # Some servers open no folder for a client that has not named itself (RFC 2971).
            with suppress(IMAPClientError):
                imap.id_({"name": "Digest"})
            try:
                folder = imap.select_folder(account.folder, readonly=True)
            except IMAPClientAbortError:
                raise
            except IMAPClientError as refusal:
                raise FetchFailed(self._no_folder(self._words(refusal)), "lasting") from None
        return folder.get(b"UIDVALIDITY", 0), folder.get(b"EXISTS", 0)

    def close(self) -> None:
        if imap := self._imap:
            self._imap = None
            with suppress(OSError), imap:  # which logs out
                imap.socket().settimeout(1)

    @contextmanager
    def exchange(self) -> Iterator[IMAPClient]:
        """Commands and their answers, which a server that trickles cannot draw out for ever."""

        def cut_off() -> None:
            with suppress(OSError, AttributeError):
                self._imap.socket().shutdown(socket.SHUT_RDWR)

        (timer := threading.Timer(FEED_SECONDS, cut_off)).start()
        try:
            yield self._imap
        except xoauth2.NoToken as error:
            raise FetchFailed(str(error), "passing") from None
        except (OSError, IMAPClientError, UnicodeEncodeError) as error:
            raise self._failure(TimeoutError() if timer.finished.is_set() else error) from None
        finally:
            timer.cancel()

    def _log_in(self, imap: IMAPClient, name: str) -> None:
        account = self._account
        if not account.implicit_tls:
            if imap.has_capability("STARTTLS"):
                imap.starttls(self._tls)
            elif not account.is_local:
                raise FetchFailed(
                    f"{self._server} offers no STARTTLS, so no password was sent. Use imaps://", "lasting"
                )
        if account.token_command:
            answers = xoauth2.answers(name, self._secret)
            imap.sasl_login("XOAUTH2", lambda _: next(answers))
        elif imap.has_capability("AUTH=PLAIN"):  # which, unlike LOGIN, takes any character
            imap.plain_login(name, self._secret)
        else:
            imap.login(f'"{quote(name)}"', self._secret)  # imaplib quotes only the password

    def _no_folder(self, refusal: str) -> str:
        wanted, names = self._account.folder, list[str]()
        with suppress(IMAPClientError):
            names = [name for flags, _, name in self._imap.list_folders() if rb"\Noselect" not in flags]
        if wanted in names or not names:
            advice = "Check the account's rights" if names else self._check_login
            return f'{self._server} does not open the folder "{wanted}" ({refusal}). {advice}'
        inner = (name for name in names if name.casefold().endswith(wanted.casefold().rpartition("/")[2]))
        hint = did_you_mean(next(inner, wanted), names) or f"It has {shorten(', '.join(sorted(names)), 120)}"
        return one_line(f'{self._server} has no folder "{wanted}". {hint}')

    def _failure(self, error: Exception) -> FetchFailed:
        server, words = self._server, self._words(error)
        match error:
            case LoginError() | UnicodeEncodeError() if not isinstance(
                error.__context__, IMAPClientAbortError
            ):
                advice = "It may pass" if "[UNAVAILABLE]" in words else self._check_login
                return FetchFailed(f"{server} refused the login ({words}). {advice}", "lasting")
            case ssl.SSLCertVerificationError(verify_message=words):
                advice = "Check the host name, or name your own authority in SSL_CERT_FILE"
                return FetchFailed(
                    f"the certificate of {server} is not trusted ({words}). {advice}", "lasting"
                )
            case TimeoutError():
                advice = "It may pass" if self._imap else f"Check the host and port. {_SCHEMES}"
                return FetchFailed(f"{server} was silent for too long. {advice}", "unreachable")
            case _ if self._imap:
                return BrokenOff(f"{server} broke off ({words}). It may pass", "passing")
            case ssl.SSLError() | IMAPClientError():
                return FetchFailed(f"{server} did not answer in IMAP ({words}). {_SCHEMES}", "passing")
        advice = "Check the host and port, and that the server is up"
        return FetchFailed(f"{server} cannot be reached ({words}). {advice}", "unreachable")

    def _words(self, error: Exception) -> str:
        """A server's complaint may quote what it was sent."""
        if isinstance(error, UnicodeEncodeError):
            return "it takes only ASCII"
        words = xoauth2.without_secret(getattr(error, "strerror", None) or str(error), self._secret)
        return shorten(one_line(_PRINTED.sub(r"\2", words)), 200).rstrip(".")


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
