"""The keys of [[editions]] and [[sections]], and what an edition takes, when it is due, and where it goes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, PrivateAttr, SecretStr, model_validator

from digest.model.delivery import Channel
from digest.model.hashing import fingerprint
from digest.settings.config_table import Location, Table
from digest.settings.feed_config import Feed, Taps
from digest.settings.values import Caseless, Duration, MailAddress, Rules, Several, TimeOfDay, Weekday

USUAL_READER = "me"


FileFormat = Literal["html", "md", "txt", "json", "epub"]


Format = Literal[FileFormat, "atom"]


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise ValueError("the name goes into file names, so use up to 60 letters, digits, spaces and hyphens")
    return name


def _reader_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .@+-]{0,59}", name.strip()):
        raise ValueError("the name goes into links, so use up to 60 letters, digits, spaces and . @ + -")
    return name.strip().casefold()


def _language(tag: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*", tag):
        raise ValueError(f'"{tag}" is no language code. Use one such as en, de or pt-BR')
    return tag


def _chat_label(address: str) -> str:
    scheme = address.partition("://")[0] if "://" in address else "chat"
    return f"{scheme}:{fingerprint(address) & 0xFFFFFFFF:08x}"


class Audience(NamedTuple):
    """Whom an edition is for: its reader, and the fingerprints of its recipients and chats."""

    reader: str = USUAL_READER
    addresses: Sequence[int] = ()

    def is_like(self, other: "Audience") -> bool:
        """Whether these are the same people, though some may have come or gone."""
        own, others = set(self.addresses), set(other.addresses)
        if not (own and others):
            return self.reader == other.reader
        return own == others or (self.reader == other.reader and not own.isdisjoint(others))


class Section(Table):
    name: str
    stories: int | None = Field(default=None, ge=0)


class Edition(Table):
    name: Annotated[str, AfterValidator(_file_name)] = "daily"
    reader: Annotated[str, AfterValidator(_reader_name)] = USUAL_READER
    at: Several[TimeOfDay] = Field(default=(time(7),), min_length=1)
    days: Several[Weekday] = Field(default=tuple(range(7)), min_length=1)
    sections: Several[str] = ()
    feeds: Several[str] = Field(default=(), repr=False)
    search: str | None = None
    alert: Duration | None = None
    language: Annotated[str, AfterValidator(_language)] | None = None
    minutes: float = Field(default=8, ge=1, le=1000)
    max_stories: int | None = Field(default=None, ge=0)
    to: Several[MailAddress] = ()
    chat: Several[SecretStr] = ()
    folder: Location = Field(default=Path("out"), validate_default=True)
    formats: Several[Caseless[Format]] = ("html", "md", "json", "atom")
    attach: Several[Caseless[FileFormat]] = ()
    mute: Rules = ()
    boost: Rules = ()

    _serves_owner: bool = PrivateAttr(True)

    @model_validator(mode="after")
    def _alert_makes_sense(self) -> Self:
        if self.alert and not self.search:
            raise ValueError(
                'an alert goes when its `search` matches, so give it one, as in search = "flood"'
            )
        if self.alert and self.model_fields_set & {"at", "days"}:
            raise ValueError("an alert has no set times. Take out `at` and `days`, or `alert`")
        return self

    @property
    def audience(self) -> Audience:
        addresses = (*map(str.casefold, self.to), *self.chats.values())
        return Audience(self.reader, sorted(map(fingerprint, addresses)))

    @property
    def chats(self) -> dict[str, str]:
        """Its Apprise addresses, which are secrets, by labels that can be stored and shown."""
        return {_chat_label(address): address for address in map(SecretStr.get_secret_value, self.chat)}

    @property
    def destinations(self) -> list[tuple[Channel, str]]:
        targets: dict[Channel, Iterable[str]] = {
            "folder": [str(self.folder)] if self.formats else [],
            "mail": dict.fromkeys(self.to),
            "chat": self.chats,
        }
        return [(channel, target) for channel in targets for target in targets[channel]]

    def last_time(self, zone: tzinfo, now: datetime) -> datetime:
        return max(each for each in self._times(zone, now) if each <= now)

    def next_time(self, zone: tzinfo, now: datetime) -> datetime:
        return min(each for each in self._times(zone, now) if each > now)

    def is_resting(self, last_made: datetime | None, now: datetime) -> bool:
        """Whether it is an alert that has gone out too lately to go again."""
        return bool(self.alert and last_made and abs(now - last_made) < self.alert)

    def _times(self, zone: tzinfo, now: datetime) -> Iterator[datetime]:
        """The set times around `now`, in UTC.

        Each local time is one instant: the first of a repeated hour, and an hour on in a skipped one.
        """
        today = now.astimezone(zone).date()
        for day in (today + timedelta(days=offset) for offset in range(-8, 9)):
            if day.weekday() in self.days:
                yield from (datetime.combine(day, at, zone).astimezone(UTC) for at in self.at)

    def note_owner(self, reader: str) -> None:
        """The mailboxes are this reader's. Another's edition takes one only by its name or section."""
        self._serves_owner = self.reader == reader

    def takes(self, feed: Feed, outlet: str | None = None) -> bool:
        """Whether it takes any of a feed's articles, or else those of one `outlet` there."""
        if isinstance(feed, Taps):
            return False
        if not self.sections and not self.feeds:
            return self._serves_owner or not feed.is_mailbox
        offered = feed.sections if outlet is None else [feed.section_of(outlet) or ""]
        wanted = {section.casefold() for section in self.sections}
        return any(name.casefold() in wanted for name in offered) or any(map(feed.goes_by, self.feeds))
