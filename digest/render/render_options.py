"""What shapes a digest's look beside its content."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from email.utils import parseaddr
from pathlib import Path
from typing import Self
from urllib.parse import quote

from digest.model.digest import Digest
from digest.model.taste import Reaction
from digest.render.escaping import web_link
from digest.render.signing import Signer
from digest.render.wording import ENGLISH, Wording
from digest.settings import Edition, Settings


@dataclass(frozen=True, slots=True)
class RenderOptions:
    """The user's folder of overriding templates, the public address of the web pages, and the language.

    A mail has a `signer` for its reader, whom commands must name if they are a `further_reader`.
    Its taps are mailed to the `tap_address`, if there is one.
    Where the pages are `locked` to its reader, a digest is attached instead of linked.
    A web page has `buttons`, which makes an article's form.
    Links must name a `further_edition`, whose language is not the first one's.
    """

    templates: Path | None = None
    site: str | None = None
    signer: Signer | None = None
    further_reader: str | None = None
    buttons: Callable[[int], str] | None = None
    say: Wording = ENGLISH
    locked: bool = False
    tap_address: str | None = None
    further_edition: str | None = None

    @classmethod
    def of(cls, settings: Settings, edition: str | None) -> Self:
        locked = any(settings.has_guests(each) for each in settings.editions if each.name == edition)
        say = Wording(settings.language(edition))
        further = None if say.language == settings.language() else edition
        return cls(
            settings.templates, settings.web.public_url, say=say, locked=locked, further_edition=further
        )

    @classmethod
    def for_mail(cls, settings: Settings, edition: Edition, key: str) -> Self:
        further = None if edition.reader == settings.reader() else edition.reader
        address = parseaddr(settings.taps.address)[1] if settings.taps else None
        usual = cls.of(settings, edition.name)
        return replace(usual, signer=Signer(key, edition.reader), further_reader=further, tap_address=address)

    @property
    def has_taps(self) -> bool:
        return bool(self.signer and (self.site or self.tap_address))

    def tap_link(self, article: int, reaction: Reaction) -> str | None:
        assert self.signer
        if not self.tap_address:
            return web_link(self.link(f"{self.signer.path(article)}/{reaction}"))
        return (
            f"mailto:{quote(self.tap_address, '@')}?subject={quote(self.signer.subject(article, reaction))}"
        )

    def digest_link(self, digest: Digest) -> str | None:
        """None for a notice, which has no page."""
        return self.open_link(f"digests/{quote(digest.edition)}/{digest.number}") if digest.stories else None

    def article_link(self, article: int) -> str | None:
        query = f"?edition={quote(self.further_edition)}" if self.further_edition else ""
        return self.open_link(f"articles/{article}{query}")

    def open_link(self, path: str) -> str | None:
        """Only if the reader can open it."""
        return None if self.locked else self.link(path)

    def link(self, path: str) -> str | None:
        return self.site and f"{self.site.rstrip('/')}/{path}"
