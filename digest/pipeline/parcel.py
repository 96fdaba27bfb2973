"""One digest, rendered once for all who get it."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial

from digest.deliver import chat, folder
from digest.deliver.mail import Mailer
from digest.deliver.message import Attachment, Letter
from digest.model.delivery import Delivery
from digest.model.digest import Digest
from digest.model.document import Document
from digest.pipeline import pictures
from digest.render import formats
from digest.render.mail_bodies import mail_bodies
from digest.render.render_options import RenderOptions
from digest.render.subject import subject
from digest.runtime.context import Context
from digest.settings import Edition
from digest.store import digests, ownership, readings


class Parcel:
    def __init__(self, context: Context, edition: Edition, digest: Digest) -> None:
        self._context, self._edition, self._digest = context, edition, digest
        self._options = RenderOptions.of(context.settings, edition.name)
        self._pictures = cache(partial(pictures.download, context)) if context.settings.images else None

    def send(self, delivery: Delivery, mailer: Mailer) -> str | None:
        """Return where it went, or None if the edition no longer has that destination."""
        edition = self._edition
        if delivery.channel == "folder" and edition.formats:
            folder.write(edition.folder, self._files())
            return str(edition.folder)
        if (delivery.channel, delivery.target) not in edition.destinations:
            return None
        if delivery.channel == "mail":
            mailer.send(self._letter, delivery.target, again=delivery.attempts > 1)
        else:
            chat.send(edition.chats[delivery.target], partial(formats.chat, self._digest, self._options))
        return delivery.target

    @cached_property
    def _letter(self) -> Letter:
        digest, bodies = self._digest, mail_bodies(self._digest, self._mail_options())
        # A book has the whole digest too, and a Kindle makes a document of each attachment.
        lacks_whole = bodies.needs_attachment and "epub" not in self._edition.attach
        attached = dict.fromkeys([*self._edition.attach, *(["html"] if lacks_whole else [])])
        stem = digest.as_issue("").stem
        attachments = (
            Attachment(f"{stem}.{name}", formats.MEDIA_TYPES[name], self._file(name)) for name in attached
        )
        return Letter(
            digest.edition,
            digest.uid,
            digest.made,
            subject(digest, self._options.say),
            bodies.plain,
            bodies.html,
            tuple(attachments),
        )

    def _mail_options(self) -> RenderOptions:
        """The files, which others may see, get no signed links."""
        settings, key = self._context.settings, ""
        if settings.web.public_url or settings.taps:
            with self._context.database.writing() as tx:
                key = ownership.provide_link_key(tx)
        return RenderOptions.for_mail(settings, self._edition, key)

    def _file(self, name: str) -> bytes:
        return formats.file(name, self._digest, self._options, self._documents, self._pictures)

    def _documents(self, ids: Sequence[int]) -> dict[int, Document]:
        with self._context.database.reading() as tx:
            return {each.article: each.document for each in readings.by_ids(tx, ids) if each.text}

    def _files(self) -> Iterator[tuple[str, bytes]]:
        digest, edition, settings = self._digest, self._edition, self._context.settings
        neighbours = [each.name for each in settings.editions if each.folder == edition.folder]
        with self._context.database.reading() as tx:
            issues = digests.back_issues(tx, neighbours)
            history = digests.history(tx, edition.name) if "atom" in edition.formats else None
        this = next(issue for issue in issues if issue.uid == digest.uid)
        dated = [name for name in edition.formats if name != "atom"]
        for name in dated:
            yield f"{this.stem}.{name}", (content := self._file(name))
            if this == next(issue for issue in issues if issue.edition == edition.name):
                yield f"latest.{name}", content
        if history:
            yield f"{edition.name}.atom", formats.atom(history, self._options).encode()
        if dated:
            yield "index.html", formats.index(issues, dated, self._options).encode()
