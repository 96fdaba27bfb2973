"""Sending mail over SMTP, one recipient at a time."""

import re
import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from select import select
from typing import Any, Self

from digest.deliver.message import Letter, build, envelope
from digest.deliver.refusals import failure
from digest.model.errors import SendFailed
from digest.settings import Smtp, xoauth2
from digest.tls import tls_context

TIMEOUT = 30
# RFC 5321 4.5.3.2.6. To give up sooner is to send again what the server is already delivering.
DATA_TIMEOUT = 600
# Before a repeated mail's last line, a server gets this long to hang up. Then it surely has no copy.
_SETTLING = 1
_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_FULL_NAME = re.compile(
    r"(?!localhost\b)([a-z\d][a-z\d-]*\.)+(?!local(domain)?$)[a-z][a-z\d-]*", re.IGNORECASE
)


class Mailer:
    """Reuses its connections, from any thread. Once connecting has failed, the rest fail at once."""

    def __init__(self, settings: Smtp) -> None:
        self._settings = settings
        local = settings.host in ("localhost", "127.0.0.1", "::1") and not settings.username
        self._security = settings.security or (
            "tls" if settings.port == 465 else "none" if local else "starttls"
        )
        self._port = settings.port or _PORTS[self._security]
        self._idle: list[smtplib.SMTP] = []
        self._down: SendFailed | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._idle:
            with suppress(OSError), closing(self._idle.pop()) as server:  # a failed QUIT takes no mail back
                server.quit()

    def send(self, letter: Letter, recipient: str, *, again: bool = False) -> None:
        username = self._settings.username or ""
        sender = self._settings.sender or (username if "@" in username else envelope(recipient))
        message = build(letter, sender, recipient)
        server = self._reused() or self._connect()
        with _closed_on_failure(server):
            self._hand_over(server, message, envelope(sender), envelope(recipient), again)
        self._idle.append(server)

    def _hand_over(
        self, server: smtplib.SMTP, message: bytes, sender: str, recipient: str, again: bool
    ) -> None:
        options = () if (sender + recipient).isascii() else ("SMTPUTF8", "BODY=8BITMIME")
        with self._step("sender" if recipient.isascii() else "recipient"):
            _expect(server.mail(sender, options), 250)
        with self._step("recipient"):
            _expect(server.rcpt(recipient), 250, 251)
        assert server.sock
        server.sock.settimeout(DATA_TIMEOUT)
        with self._step("message"):
            _expect(server.docmd("DATA"), 354)
            server.send(message.removesuffix(b"\r\n").replace(b"\n.", b"\n..") + b"\r\n")
            if again and select([server.sock], [], [], _SETTLING)[0]:
                raise smtplib.SMTPResponseException(*server.getreply())
        with self._step("confirmation"):
            _expect(server.docmd("."), 250)
        server.sock.settimeout(TIMEOUT)

    def _reused(self) -> smtplib.SMTP | None:
        """An idle connection, unless the server has hung up meanwhile."""
        with suppress(IndexError, OSError), _closed_on_failure(server := self._idle.pop()):
            _expect(server.rset(), 250)
            return server
        return None

    def _connect(self) -> smtplib.SMTP:
        if self._down:
            raise self._down
        try:
            secret = self._secret()
            with self._step("connect"):
                server = self._open()
            with _closed_on_failure(server):
                self._greet(server, secret)
        except SendFailed as error:
            self._down = error
            raise
        return server

    def _secret(self) -> str:
        if command := self._settings.token_command:
            try:
                return xoauth2.token(command)
            except xoauth2.NoToken as error:
                raise SendFailed(f"The login step failed: {error}.") from None
        if self._settings.username and not self._settings.secret:
            raise SendFailed(
                "The login step needs a password. Set [smtp] password, or DIGEST_SMTP__PASSWORD."
            )
        return self._settings.secret or ""

    def _open(self) -> smtplib.SMTP:
        # Without a name of our own, smtplib asks the DNS for one, which can take long.
        options: dict[str, Any] = {"local_hostname": "localhost", "timeout": TIMEOUT}
        if self._security == "tls":
            return smtplib.SMTP_SSL(self._settings.host, self._port, context=tls_context(), **options)
        return smtplib.SMTP(self._settings.host, self._port, **options)

    def _greet(self, server: smtplib.SMTP, secret: str) -> None:
        assert server.sock
        with self._step("connect"):
            # Or a mail's last line would wait 40 ms for the server to acknowledge the ones before.
            server.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            server.local_hostname = _own_name(server.sock)
            server.ehlo_or_helo_if_needed()
        if self._security == "starttls":
            with self._step("TLS"):
                server.starttls(context=tls_context())
                server.ehlo()
        if username := self._settings.username:
            step, log_in = ("token", _present_token) if self._settings.token_command else ("login", _log_in)
            with self._step(step, secret):
                log_in(server, username, secret)

    @contextmanager
    def _step(self, step: str, secret: str = "") -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            raise failure(error, step, f"{self._settings.host}:{self._port}", secret) from None


@contextmanager
def _closed_on_failure(server: smtplib.SMTP) -> Iterator[None]:
    try:
        yield
    except BaseException:
        server.close()
        raise


def _own_name(connection: socket.socket) -> str:
    """RFC 5321 4.1.1.1: the machine's full domain name, or else its address."""
    if _FULL_NAME.fullmatch(name := socket.gethostname()):
        return name
    address = connection.getsockname()[0].partition("%")[0]
    return f"[IPv6:{address}]" if ":" in address else f"[{address}]"


def _log_in(server: smtplib.SMTP, username: str, password: str) -> None:
    def encoded(text: str) -> str:
        return b64encode(text.encode()).decode()

    # smtplib encodes logins as ASCII, where RFC 4616 says UTF-8.
    if (username + password).isascii() or not server.has_extn("auth"):
        server.login(username, password)
    elif "PLAIN" in server.esmtp_features["auth"].upper().split():
        _expect(server.docmd("AUTH PLAIN", encoded(f"\0{username}\0{password}")), 235)
    else:
        _expect(server.docmd("AUTH LOGIN"), 334)
        _expect(server.docmd(encoded(username)), 334)
        _expect(server.docmd(encoded(password)), 235)


def _present_token(server: smtplib.SMTP, username: str, token: str) -> None:
    """Sent after the challenge, where a server must take a line as long as Microsoft's tokens (RFC 4954)."""
    answers, reply = xoauth2.answers(username, token), server.docmd("AUTH XOAUTH2")
    for answer in islice(answers, 2):
        if reply[0] == 334:
            reply = server.docmd(b64encode(answer).decode())
    _expect(reply, 235)


def _expect(reply: tuple[int, bytes], *codes: int) -> None:
    if reply[0] not in codes:
        raise smtplib.SMTPResponseException(*reply)
