"""The keys of [[feeds]], and what identifies a feed."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PrivateAttr, SecretStr, ValidationInfo, model_validator

from digest.model.document import Recipe
from digest.settings.config_table import Command, Guarded, from_config_folder
from digest.settings.mailbox_address import (
    ImapAccount,
    imap_account,
    mailbox_address,
    mailbox_scheme,
    maildir_path,
)
from digest.settings.values import Duration, MailAddress, Rules, web_address
from digest.text.addresses import MAILDIR, host, origin, redacted, tokens_in, without_login


def _header(value: SecretStr) -> SecretStr:
    if not value.get_secret_value().isprintable():
        raise ValueError("a header must stand on one line")
    return value


def _source_address(written: str) -> str:
    return mailbox_address(written) if mailbox_scheme(written) else web_address(written)


def _sender_key(name: str) -> str:
    """Keys of the config come in any case, and with - as _."""
    return " ".join(name.casefold().replace("-", "_").split())


def feed_key(url: str, username: str | None) -> str:
    """Two accounts on one mail server have the same folders, so there the user is part of it."""
    if not (scheme := mailbox_scheme(url)):
        return without_login(url)
    address = mailbox_address(url)
    if scheme == MAILDIR:
        return address
    return without_login(address).replace("://", f"://{username or imap_account(address).username}@", 1)


class Feed(Guarded):
    url: Annotated[str, AfterValidator(_source_address)] = Field(repr=False)
    name: str | None = None
    section: str | None = None
    weight: float = Field(default=1, gt=0, le=100)
    scrape: Annotated[bool | str, Field(union_mode="left_to_right")] = False
    full_text: bool = True
    transcribe: bool = False
    selector: str | None = None
    every: Duration | None = None
    paused: bool = False
    public_only: bool = False
    username: str | None = None
    token_command: Command | None = None
    senders: dict[Annotated[str, AfterValidator(_sender_key)], str] = Field(default_factory=dict)
    headers: dict[
        Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")], Annotated[SecretStr, AfterValidator(_header)]
    ] = Field(default_factory=dict)
    summary: Recipe | None = None
    mute: Rules = ()
    boost: Rules = ()

    _maildir: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _keys_suit_the_source(self, info: ValidationInfo) -> Self:
        scheme = mailbox_scheme(self.url)
        foreign = {"scrape", "selector", "headers", "transcribe"} if scheme else {"senders", "token_command"}
        if scheme == MAILDIR:
            foreign |= {"username", "password", "password_file", "token_command"}
            self._maildir = self._maildir or from_config_folder(maildir_path(self.url), info)
        if wrong := sorted(key for key in foreign if getattr(self, key)):
            source = "a Maildir" if scheme == MAILDIR else "an IMAP folder" if scheme else "a web address"
            raise ValueError(f'"{wrong[0]}" does not apply to {source}. Take it out')
        return self

    @property
    def is_mailbox(self) -> bool:
        return mailbox_scheme(self.url) is not None

    @property
    def maildir(self) -> Path | None:
        return self._maildir

    @cached_property
    def imap(self) -> ImapAccount | None:
        if self.maildir or not self.is_mailbox:
            return None
        account = imap_account(self.url)
        username, password = self.username or account.username, self.secret or account.password
        return replace(account, username=username, password=password, token_command=self.token_command)

    @cached_property
    def key(self) -> str:
        """What identifies the feed, also after its password has changed."""
        return feed_key(self.url, self.username)

    @cached_property
    def shown(self) -> str:
        """Its address, fit for logs, digests and exports."""
        return redacted(self.url)

    @cached_property
    def tokens(self) -> frozenset[str]:
        """The secrets in its address, which its entries may repeat."""
        return tokens_in(self.url)

    def outlet(self, title: str | None) -> str:
        """What readers know it as, given the title that the feed gives itself."""
        return self.name or title or host(self.url)

    @property
    def sections(self) -> tuple[str, ...]:
        """Its own, and those of its senders."""
        return tuple(filter(None, (self.section, *self.senders.values())))

    def section_of(self, outlet: str) -> str | None:
        return self.senders.get(_sender_key(outlet), self.section)

    def goes_by(self, name: str) -> bool:
        return (
            name in (self.url, self.key, self.shown) or name.casefold() == (self.name or self.url).casefold()
        )


class Taps(Feed):
    """The mailbox that taps by mail arrive in. It is polled like any other, and gives no articles."""

    address: MailAddress
    url: Annotated[str, AfterValidator(mailbox_address)] = Field(repr=False)
    name: str | None = "Taps"
    every: Duration | None = timedelta(minutes=15)


def trusted_origins(feeds: Iterable[Feed]) -> frozenset[tuple[str, int]]:
    """The hosts and ports that may be private, because the user has named them."""
    return frozenset(origin(feed.url) for feed in feeds if not (feed.is_mailbox or feed.public_only))
