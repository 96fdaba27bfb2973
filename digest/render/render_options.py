"""What shapes a digest's look beside its content."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from urllib.parse import quote

from digest.model.digest import Digest
from digest.model.taste import Reaction
from digest.render.signing import Signer
from digest.render.wording import ENGLISH, Wording
from digest.settings import Edition, Settings


@dataclass(frozen=True, slots=True)
class RenderOptions:
    """The user's folder of overriding templates, the public address of the web pages, and the language.

    A mail has a `signer` for its reader, whom commands must name if they are a `further_reader`.
    Where the pages are `locked` to its reader, a digest is attached instead of linked.
    A web page has `buttons`, which makes an article's form.
    """

    templates: Path | None = None
    site: str | None = None
    signer: Signer | None = None
    further_reader: str | None = None
    buttons: Callable[[int], str] | None = None
    say: Wording = ENGLISH
    locked: bool = False

    @classmethod
    def of(cls, settings: Settings, edition: str | None) -> Self:
        locked = any(settings.has_guests(each) for each in settings.editions if each.name == edition)
        say = Wording(settings.language(edition))
        return cls(settings.templates, settings.web.public_url, say=say, locked=locked)

    @classmethod
    def for_mail(cls, settings: Settings, edition: Edition, key: str) -> Self:
        further = None if edition.reader == settings.reader() else edition.reader
        return replace(
            cls.of(settings, edition.name), signer=Signer(key, edition.reader), further_reader=further
        )

    def tap_link(self, article: int, reaction: Reaction) -> str | None:
        return self._link(f"{self.signer.path(article)}/{reaction}") if self.signer else None

    def edition_link(self, edition: str) -> str | None:
        return self._link(f"digests/{quote(edition)}")

    def atom_link(self, edition: str) -> str | None:
        return self._link(f"digests/{quote(edition)}.atom")

    def digest_link(self, digest: Digest) -> str | None:
        """None for a notice, which has no page."""
        has_page = digest.stories and not self.locked
        return self._link(f"digests/{quote(digest.edition)}/{digest.number}") if has_page else None

    def article_link(self, article: int) -> str | None:
        return None if self.locked else self._link(f"articles/{article}")

    def _link(self, path: str) -> str | None:
        return self.site and f"{self.site.rstrip('/')}/{path}"
