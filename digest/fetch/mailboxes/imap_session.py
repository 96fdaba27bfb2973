"""A connection to an IMAP server: made secure, logged in, and with its failures put into words."""

import re
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from email.utils import quote

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from digest.model.errors import FetchFailed, did_you_mean
from digest.model.limits import FEED_SECONDS
from digest.settings import xoauth2
from digest.settings.mailbox_address import ImapAccount
from digest.text.clean import one_line, shorten
from digest.tls import tls_context

_SCHEMES = "Port 993 takes imaps://, and port 143 imap://"
# imaplib puts what a server said into its errors as Python would print it.
_PRINTED = re.compile(r"""\bb(['"])(.*)\1""")


class Refused(FetchFailed):
    """The server said no to one command."""


class HungUp(FetchFailed):
    """The server closed the connection."""


class ImapSession:
    """The folder is opened with EXAMINE, so no command can change it."""

    def __init__(self, account: ImapAccount, timeout: timedelta) -> None:
        self._account, self._seconds = account, timeout.total_seconds()
        self._server, self._secret = f"{account.host}:{account.port}", ""
        self._imap: IMAPClient | None = None
        self._check_login = (
            "Check that the token is for this account and allows IMAP"
            if account.token_command
            else "Check username and password (many providers want an app password, or a token_command)"
        )

    def open(self) -> tuple[int, int]:
        """Connect, anew if need be. Returns the folder's UIDVALIDITY and its number of mails."""
        self.close()
        account = self._account
        if not account.username or not (account.password or account.token_command):
            raise FetchFailed(
                "the mailbox needs a login. Give it a username, and a password or token_command", "lasting"
            )
        with self._explained():
            self._secret = (
                xoauth2.token(account.token_command) if account.token_command else account.password or ""
            )
            self._imap = IMAPClient(
                account.host,
                account.port,
                ssl=account.implicit_tls,
                ssl_context=tls_context(),
                timeout=self._seconds,
            )
        self._log_in(account.username)
        # Some servers open no folder for a client that has not named itself (RFC 2971).
        with suppress(Refused), self.exchange() as imap:
            imap.id_({"name": "Digest"})
        try:
            with self.exchange() as imap:
                folder = imap.select_folder(account.folder, readonly=True)
        except Refused as refusal:
            raise FetchFailed(self._no_folder(refusal), "lasting") from None
        return folder.get(b"UIDVALIDITY", 0), folder.get(b"EXISTS", 0)

    def close(self) -> None:
        if imap := self._imap:
            self._imap = None
            with suppress(OSError), imap:  # which logs out
                imap.socket().settimeout(1)

    @contextmanager
    def exchange(self) -> Iterator[IMAPClient]:
        """A command and its answer, which a server that trickles cannot draw out for ever."""
        imap = self._imap
        assert imap

        def cut_off() -> None:
            with suppress(OSError):
                imap.socket().shutdown(socket.SHUT_RDWR)

        (timer := threading.Timer(FEED_SECONDS, cut_off)).start()
        try:
            with self._explained():
                yield imap
        except HungUp:
            if not timer.finished.is_set():
                raise
            raise FetchFailed(f"{self._server} took over {FEED_SECONDS:g} s to answer", "passing") from None
        finally:
            timer.cancel()

    def _log_in(self, name: str) -> None:
        account = self._account
        with self.exchange() as imap:
            if not account.implicit_tls and imap.has_capability("STARTTLS"):
                imap.starttls(tls_context())
            elif not (account.implicit_tls or account.is_local):
                raise FetchFailed(
                    f"{self._server} offers no STARTTLS, so no password was sent. Use imaps://", "lasting"
                )
        try:
            with self.exchange() as imap:
                if account.token_command:
                    answers = xoauth2.answers(name, self._secret)
                    imap.sasl_login("XOAUTH2", lambda _: next(answers))
                elif imap.has_capability("AUTH=PLAIN"):  # which, unlike LOGIN, takes any character
                    imap.plain_login(name, self._secret)
                else:
                    imap.login(f'"{quote(name)}"', self._secret)  # imaplib quotes only the password
        except Refused as refusal:
            advice = "It may pass" if "[UNAVAILABLE]" in str(refusal) else self._check_login
            raise FetchFailed(f"{self._server} refused the login ({refusal}). {advice}", "lasting") from None

    def _no_folder(self, refusal: Refused) -> str:
        wanted, names = self._account.folder, list[str]()
        with suppress(Refused), self.exchange() as imap:
            names = [name for flags, _, name in imap.list_folders() if rb"\Noselect" not in flags]
        if wanted in names or not names:
            advice = "Check the account's rights" if names else self._check_login
            return f'{self._server} does not open the folder "{wanted}" ({refusal}). {advice}'
        inner = (name for name in names if name.casefold().endswith(wanted.casefold().rpartition("/")[2]))
        hint = did_you_mean(next(inner, wanted), names) or f"It has {shorten(', '.join(sorted(names)), 120)}"
        return one_line(f'{self._server} has no folder "{wanted}". {hint}')

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except xoauth2.NoToken as error:
            raise FetchFailed(str(error), "passing") from None
        except UnicodeEncodeError:
            raise Refused("it takes only ASCII", "lasting") from None
        except (OSError, IMAPClientError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> FetchFailed:
        server, words = (
            self._server,
            xoauth2.without_secret(getattr(error, "strerror", None) or str(error), self._secret),
        )
        words = shorten(one_line(said[2] if (said := _PRINTED.search(words)) else words), 200).rstrip(".")
        if isinstance(error, ssl.SSLCertVerificationError):
            advice = "Check the host name, or name your own authority in SSL_CERT_FILE"
            return FetchFailed(
                f"the certificate of {server} is not trusted ({error.verify_message}). {advice}", "lasting"
            )
        if isinstance(error, TimeoutError):
            advice = "It may pass" if self._imap else f"Check the host and port. {_SCHEMES}"
            return FetchFailed(f"{server} was silent for {self._seconds:g} s. {advice}", "unreachable")
        if self._imap and isinstance(error, OSError | IMAPClientAbortError):
            return HungUp(f"{server} dropped the connection ({words}). It may pass", "passing")
        if self._imap:
            return Refused(words, "passing")
        if isinstance(error, ssl.SSLError | IMAPClientError):
            return FetchFailed(f"{server} did not answer in IMAP ({words}). {_SCHEMES}", "passing")
        advice = "Check the host and port, and that the server is up"
        return FetchFailed(f"{server} cannot be reached ({words}). {advice}", "unreachable")
