"""The addresses of mailboxes."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import unquote, urlsplit

from digest.model.errors import UsageError
from digest.settings.xoauth2 import TokenCommand
from digest.text.addresses import MAILDIR, origin, redacted

_SCHEME = re.compile(rf"\s*(imaps?(?=://)|{MAILDIR}(?=:))", re.IGNORECASE)
# What is left of a password with a slash in it. A folder may have an @ in its name, but no host after it.
_STRAY_LOGIN = re.compile(r".*@[\w-]+(\.[\w-]+)+(:\d+)?/")


@dataclass(frozen=True, slots=True)
class ImapAccount:
    host: str
    port: int
    implicit_tls: bool
    folder: str
    username: str | None
    password: str | None = field(repr=False)
    token_command: TokenCommand | None = None

    @property
    def is_local(self) -> bool:
        """Whether the connection never leaves this machine, and so may do without TLS."""
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def mailbox_scheme(address: str) -> str | None:
    return found[1].lower() if (found := _SCHEME.match(address)) else None


def mailbox_address(written: str) -> str:
    """Refuse an address with a mailbox's scheme that names none."""
    address = (mailbox_scheme(written) or "") + ":" + written.strip().partition(":")[2]
    if not mailbox_scheme(written):
        raise UsageError("a mailbox's address begins with imaps://, imap:// or maildir:")
    if mailbox_scheme(address) != MAILDIR:
        imap_account(address)
    elif not maildir_path(address).parts or not address.isprintable():
        raise UsageError('"maildir:" needs a path. Write it like maildir:Mail/Newsletters')
    return address


def maildir_path(address: str) -> Path:
    return Path(address.partition(":")[2].strip().removeprefix("//"))


def imap_account(address: str) -> ImapAccount:
    """All after the host is the folder's name, which may hold "#" and "?"."""
    try:
        parts = urlsplit(address)
        rest = address.partition("://")[2][len(parts.netloc) :]
        folder, is_tls = unquote(rest).strip("/") or "INBOX", parts.scheme == "imaps"
        is_valid = (parts.hostname or "").encode("idna") and parts.port != 0 and " " not in parts.netloc
        if (
            is_valid
            and unquote(address).isprintable()
            and rest[:1] in ("", "/")
            and not _STRAY_LOGIN.match(rest)
        ):
            username, password = (
                unquote(part) if part else None for part in (parts.username, parts.password)
            )
            return ImapAccount(*origin(address), is_tls, folder, username, password)
    except ValueError:
        pass
    shown = redacted(f"{mailbox_scheme(address)}://{address.partition('://')[2].rpartition('@')[2]}")
    raise UsageError(
        f'"{shown}" is no IMAP address. Write it like imaps://mail.example.org/Newsletters, '
        "with username and password as keys of their own"
    )
