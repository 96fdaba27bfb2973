"""The whole config: its top-level keys, and the checks and look-ups that span its tables."""

import dataclasses
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from digest.model.document import Recipe
from digest.model.errors import UsageError, did_you_mean
from digest.model.hashing import fingerprint
from digest.settings.config_table import Location, Table, config_folder, from_config_folder
from digest.settings.connections import Fetch, Smtp, Web
from digest.settings.edition_config import USUAL_READER, Audience, Edition, Section
from digest.settings.feed_config import Feed, Taps, trusted_origins
from digest.settings.values import Age, Caseless, Rules, Several, Zone, database_url, machine_zone
from digest.text import translation
from digest.text.addresses import redacted


class Settings(Table):
    timezone: Zone = Field(default_factory=machine_zone)
    database: str = Field(default="sqlite:///digest.db", repr=False, validate_default=True)
    engine: Caseless[Literal["local", "procrastinate"]] = "local"
    keep: Age | None = None
    images: bool = False
    speech_model: str | Path = "Systran/faster-whisper-small"
    templates: Location | None = None
    mute: Rules = ()
    boost: Rules = ()
    fetch: Fetch = Fetch()
    summary: Recipe = Recipe()
    smtp: Smtp = Smtp()
    web: Web = Web()
    taps: Taps | None = None
    feeds: Several[Feed] = ()
    sections: Several[Section] = ()
    editions: Several[Edition] = ()

    _file: Path = PrivateAttr(Path("digest.toml"))
    _numbered: dict[str, tuple[int, str]] = PrivateAttr(default_factory=dict)

    def model_post_init(self, context: Path | None) -> None:
        self._file = context or self._file
        for edition in self.editions:
            edition.note_owner(self.readers[0])

    @field_validator("speech_model")
    @classmethod
    def _locate_speech_model(cls, model: str | Path, info: ValidationInfo) -> str | Path:
        is_on_hub = isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/[\w.-]+", model)
        return model if is_on_hub else from_config_folder(Path(model), info)

    @field_validator("database")
    @classmethod
    def _locate_database(cls, url: str, info: ValidationInfo) -> str:
        return database_url(url, config_folder(info))

    @field_validator("feeds")
    @classmethod
    def _each_feed_once(cls, feeds: tuple[Feed, ...]) -> tuple[Feed, ...]:
        first: dict[str, Feed] = {}
        for feed in feeds:
            if first.setdefault(feed.key, feed) != feed:
                raise ValueError(f"{feed.shown} is listed twice, with different settings. Keep one")
        return tuple(first.values())

    @model_validator(mode="after")
    def _editions_make_sense(self) -> Self:
        if twice := _named_twice(self.editions):
            raise ValueError(f'two editions are named "{twice}". Give each [[editions]] its own name')
        if self.engine == "procrastinate" and self.database.startswith("sqlite"):
            raise ValueError('engine = "procrastinate" needs database = "postgresql://…"')

        for edition in self.editions if self.feeds else ():
            for name in edition.sections:
                self._require_section(
                    name, f'edition "{edition.name}" has the section "{name}", but no feed does.'
                )
            for name in edition.feeds:
                if not any(feed.goes_by(name) for feed in self.feeds):
                    hint = self._feed_like(name) or "Take it out of the edition's `feeds`."
                    raise ValueError(
                        f'edition "{edition.name}" names a missing feed, "{redacted(name)}". {hint}'
                    )
        # A language model can translate the stories into a language that has no labels.
        for edition in self.editions:
            if edition.language and not (self.has_model or translation.has_labels(edition.language)):
                raise ValueError(
                    f'edition "{edition.name}" has the language "{edition.language}", '
                    f"for which Digest has no labels. Choose one of {', '.join(translation.offered())}"
                )
        return self

    @model_validator(mode="after")
    def _sections_make_sense(self) -> Self:
        if twice := _named_twice(self.sections):
            raise ValueError(f'two [[sections]] are named "{twice}". Keep one')
        for section in self.sections if self.feeds else ():
            self._require_section(section.name, f'[[sections]] has "{section.name}", but no feed is in it.')
        return self

    def _require_section(self, wanted: str, otherwise: str) -> None:
        used = [name for feed in self.feeds for name in feed.sections]
        if wanted.casefold() not in map(str.casefold, used):
            raise ValueError(
                f"{otherwise} {did_you_mean(wanted, used) or 'Put a feed in it, or take it out.'}"
            )

    @cached_property
    def polled(self) -> tuple[Feed, ...]:
        """The feeds, and the mailbox for taps unless it is one of them."""
        if not self.taps or any(feed.key == self.taps.key for feed in self.feeds):
            return self.feeds
        return (*self.feeds, self.taps)

    @cached_property
    def section_names(self) -> tuple[str, ...]:
        """In a digest's order: those of [[sections]], then the others as the feeds name them."""
        first: dict[str, str] = {}
        for name in (
            *(each.name for each in self.sections),
            *(name for feed in self.feeds for name in feed.sections),
        ):
            first.setdefault(name.casefold(), name)
        return tuple(first.values())

    @property
    def file(self) -> Path:
        return self._file

    @property
    def numbered(self) -> dict[str, tuple[int, str]]:
        """The feeds' secrets that come from the environment."""
        return self._numbered

    @property
    def audiences(self) -> dict[str, Audience]:
        return {edition.name: edition.audience for edition in self.editions}

    @cached_property
    def signature(self) -> int:
        """Changes with whatever the archive keeps of the feeds and editions."""
        feeds = [
            (each.key, each.name, each.section, each.senders, each.every, each.paused) for each in self.polled
        ]
        editions = [(each.name, each.sections, each.feeds, each.audience) for each in self.editions]
        return fingerprint(repr((self.fetch.every, feeds, editions)))

    @cached_property
    def origins(self) -> frozenset[tuple[str, int]]:
        return trusted_origins(self.feeds)

    @property
    def timed_editions(self) -> list[Edition]:
        return [edition for edition in self.editions if not edition.alert]

    def feed(self, name: str) -> Feed:
        """The one feed with this address or name."""
        named = [feed for feed in self.feeds if feed.goes_by(name)]
        found = [feed for feed in named if name in (feed.url, feed.key)] or named
        if len(found) > 1:
            addresses = ", ".join(feed.shown for feed in found)
            raise UsageError(
                f'{len(found)} feeds go by "{redacted(name)}". Give the whole address: {addresses}'
            )
        if not found:
            raise UsageError(
                f'no feed has the address or name "{redacted(name)}". {self._feed_like(name)}'.strip()
            )
        return found[0]

    def _feed_like(self, name: str) -> str:
        return did_you_mean(name, (feed.name or feed.shown for feed in self.feeds))

    def has_guests(self, edition: Edition) -> bool:
        """Whether it goes to anyone but the default reader's first address, who has the pages' password."""
        owner = next((to for each in self.editions if each.reader == self.reader() for to in each.to), None)
        return bool(self.web.secret) and (edition.reader != self.reader() or bool({*edition.to} - {owner}))

    def edition(self, name: str) -> Edition:
        if found := next((each for each in self.editions if each.name.casefold() == name.casefold()), None):
            return found
        names = ", ".join(edition.name for edition in self.editions)
        raise UsageError(f'There is no edition "{name}". The config has: {names}.')

    @cached_property
    def readers(self) -> tuple[str, ...]:
        """The default one first: "me", or else the first edition's."""
        names = dict.fromkeys(edition.reader for edition in self.editions) or [USUAL_READER]
        return tuple(sorted(names, key=lambda name: name != USUAL_READER))

    def reader(self, name: str | None = None) -> str:
        """The reader of this name, or the default one."""
        if (wanted := (name or self.readers[0]).strip().casefold()) in self.readers:
            return wanted
        hint = did_you_mean(wanted, self.readers) or "Set it as the `reader` of an edition."
        raise UsageError(f'No edition has the reader "{name}". {hint}')

    def language(self, edition: str | None = None) -> str:
        """Of the labels: that of the edition of this name, or else of the first one."""
        named = [each for each in self.editions if each.name.casefold() == (edition or "").casefold()]
        return translation.nearest(next((each.language for each in named or self.editions), None) or "en")

    @property
    def has_model(self) -> bool:
        return any(self.recipe(feed).model for feed in (None, *self.feeds))

    def recipe(self, feed: Feed | None) -> Recipe:
        return feed.summary if feed and feed.summary else self.summary


KEYS = {
    "": list(Settings.model_fields),
    "[fetch]": list(Fetch.model_fields),
    "[summary]": [field.name for field in dataclasses.fields(Recipe)],
    "[smtp]": list(Smtp.model_fields),
    "[web]": list(Web.model_fields),
    "[taps]": ["address", "url", "username", "password", "password_file", "token_command", "every"],
    "[[feeds]]": list(Feed.model_fields),
    "[[sections]]": list(Section.model_fields),
    "[[editions]]": list(Edition.model_fields),
}
"""By table, as it is headed in the file."""


def _named_twice(tables: Sequence[Edition | Section]) -> str | None:
    names = [table.name.casefold() for table in tables]
    return next((name for name in names if names.count(name) > 1), None)
