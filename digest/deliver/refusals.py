"""What a mail server's refusal means: which step is to be mended, and whether to try again."""

import re
import smtplib
import ssl

from digest.model.errors import SendFailed
from digest.settings.xoauth2 import without_secret
from digest.text.clean import one_line

_ADVICE = {
    "connect": 'Check [smtp] host and port, and that the server is up. A silent one may want security "tls"',
    "TLS": 'Check [smtp] security ("starttls" on port 587, "tls" on 465) and the server\'s certificate',
    "login": "Check [smtp] username and password (many providers want an app password)",
    "token": "Check that the token of [smtp] token_command is for this account, and that it may use SMTP",
    "sender": "Set [smtp] sender to an address that this account may use, and check that it has a login",
    "recipient": "Check the address in `to`",
    "message": "Ask the server's operator why",
}
_NO_LOGIN = (530, 534, 535, 538)
# RFC 5321 4.5.3.1.10: at RCPT this stands for "too many recipients", and is to be taken as temporary.
_TOO_MANY = 552
_BAD_MAILBOX = (501, 550, 551, 553, 556)
# RFC 3463 and 7505: the enhanced codes for a bad destination, and those that say nothing more.
_ENHANCED = re.compile(r"\d+ (5\.\d+\.\d+)\b")
_BAD_DESTINATION = ("5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.0.0", "5.5.0")
_ABOUT_US = re.compile(
    r"\b(?:sender|relay|client|auth|log ?in|helo|ehlo|ip\b|rdns|reverse|ptr|spf|spam|block|"
    r"blacklist|listed|banned|policy|prohibit|denied|tls|starttls|encrypt|quota|limit|too many|rcpthosts)",
    re.IGNORECASE,
)


class Unconfirmed(SendFailed):
    """The server had the whole mail and gave no answer, so it may well have arrived."""


def failure(error: Exception, step: str, server: str, secret: str = "") -> SendFailed:
    """Name the step, the server's own words, and what to do."""
    code, words = _reply(error)
    words = without_secret(words, secret) if secret else words
    if step == "confirmation":
        if not code:
            return Unconfirmed(f"{server} did not confirm the mail. It may have arrived.")
        step = "message"
    passing = 400 <= code < 500 or (step, code) in (("recipient", _TOO_MANY), ("message", 0))
    if isinstance(error, ssl.SSLError):
        step = "TLS"
    elif isinstance(error, smtplib.SMTPNotSupportedError) and step == "login":
        step = "TLS"  # servers offer a login only on a secure connection
    elif code in _NO_LOGIN and step != "token":
        step = "login"
    elif step == "recipient" and code and not passing and not _is_about_recipient(code, words):
        step = "sender"  # many servers wait for the recipient before they refuse the client
    advice = "It may pass" if passing else f"{_ADVICE[step]}, then run `digest test-mail`"
    return SendFailed(
        f"{server} failed at the {step} step ({words}). {advice}.",
        final=step == "recipient" and code >= 500 and not passing,
    )


def _is_about_recipient(code: int, words: str) -> bool:
    """In doubt it is not: trying again costs little, and giving up loses a digest."""
    enhanced = found[1] if (found := _ENHANCED.match(words)) else None
    if enhanced == "5.1.1":
        return "sender" not in _prose(words).lower()
    return (
        code in _BAD_MAILBOX and enhanced in (None, *_BAD_DESTINATION) and not _ABOUT_US.search(_prose(words))
    )


def _prose(words: str) -> str:
    """A reply without the addresses that it quotes."""
    return " ".join(word for word in words.split() if "@" not in word and "://" not in word)


def _reply(error: Exception) -> tuple[int, str]:
    if not isinstance(error, smtplib.SMTPResponseException):
        words = getattr(error, "verify_message", None) or getattr(error, "strerror", None) or str(error)
        return 0, one_line(words)
    said = (
        error.smtp_error.decode(errors="replace") if isinstance(error.smtp_error, bytes) else error.smtp_error
    )
    return error.smtp_code, one_line(f"{error.smtp_code} {said}")
