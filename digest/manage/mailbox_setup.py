"""Trying and adding a mailbox. Of all the faces, only the command line may do so."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from digest.manage import probe
from digest.manage.config_file import add_tables
from digest.model.entry import ParsedFeed
from digest.model.errors import DigestError, UsageError
from digest.settings import Feed, Settings
from digest.settings.mailbox_address import mailbox_address, mailbox_scheme, maildir_path
from digest.text.addresses import MAILDIR


def typed_table(settings: Settings, address: str, **keys: str | Path | None) -> dict[str, str]:
    """A mailbox as the config holds it. Typed paths count from here, and the config's from its folder."""

    def for_config(path: Path) -> str:
        counts_alike = Path.cwd().resolve() == settings.file.parent.resolve() or str(path).startswith("~")
        return str(path if counts_alike else path.absolute())

    url = mailbox_address(address)
    if mailbox_scheme(url) == MAILDIR:
        url = f"{MAILDIR}:{for_config(maildir_path(url))}"
    given = {
        key: for_config(value) if isinstance(value, Path) else value for key, value in keys.items() if value
    }
    return {"url": url} | given


def as_feed(settings: Settings, table: Mapping[str, str]) -> Feed:
    """The configured mailbox that a table names, with its login, or else a new one."""
    try:
        typed = Feed.model_validate(table, context=settings.file)
    except ValidationError as error:
        raise UsageError(error.errors()[0]["msg"].removeprefix("Value error, ") + ".") from None
    has_user = bool(typed.imap and typed.imap.username)
    alike = (
        feed
        for feed in settings.feeds
        if feed.key == typed.key or (feed.shown == typed.shown and not has_user)
    )
    return next(alike, typed)


def add(settings: Settings, table: Mapping[str, str]) -> ParsedFeed:
    """Add a mailbox if its login works, and return its latest letters."""
    (tried,) = asyncio.run(probe.check(settings, [as_feed(settings, table)]))
    if tried.error:
        raise DigestError(f"{tried.feed.shown} was not added: {tried.error}{'.' * (tried.error[-1] != '?')}")
    add_tables(settings.file, [table])
    return tried.parsed
