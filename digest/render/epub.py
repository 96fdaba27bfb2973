"""A digest as an EPUB 3 book: a chapter for each section, followed by the full text of its told stories."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC
from functools import partial
from io import BytesIO
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from digest.markup.writing import as_html
from digest.model.digest import Digest
from digest.model.document import Document, Span
from digest.render.escaping import web_link
from digest.render.items import has_no_page
from digest.render.render_options import RenderOptions
from digest.render.templating import fill
from digest.render.view import arrange

_CONTAINER = """<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/content.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""
_PARTS_OF_ADDRESS = re.compile(r"(https?://[^/?#]*)(.*)", re.IGNORECASE)
_PICTURE_FORMATS = {b"\xff\xd8\xff": "jpeg", b"\x89PN": "png", b"GIF": "gif"}

Pictures = Callable[[tuple[str, ...]], Mapping[str, bytes]]
"""Gives the files at those of these addresses that a book is to have."""


def book(
    digest: Digest,
    options: RenderOptions,
    documents: Mapping[int, Document],
    pictures: Pictures | None = None,
) -> bytes:
    """`documents` are the texts of the told stories, and of the letters that have no page, by their ids."""
    page = arrange(digest, options)
    leads = [
        item.lead
        for item in page.items
        if item.lead.id in documents
        and (has_no_page(item.lead) or (item.lead.text_source != "teaser" and not item.is_whole))
    ]
    # A letter's pictures tell its sender who reads it, and when.
    roles = (role for lead in leads if lead.kind != "newsletter" for role in documents[lead.id].structure)
    wanted = dict.fromkeys(span.address for role in roles for span in role.spans if span.kind == "picture")
    loaded = pictures(tuple(wanted)) if pictures and wanted else {}
    names = {
        address: f"picture-{number}.{_PICTURE_FORMATS[file[:3]]}"
        for number, (address, file) in enumerate(loaded.items())
        if file[:3] in _PICTURE_FORMATS
    }

    def address(span: Span) -> str | None:
        return (
            names.get(span.address)
            if span.kind == "picture"
            else (url := web_link(span.address)) and _strict(url)
        )

    texts = {lead.id: partial(as_html, documents[lead.id], address) for lead in leads}

    def filled(template: str, **values: object) -> str:
        return fill(template, options, page=page, texts=texts, strict=_strict, **values)

    chapters = {"contents.xhtml": filled("epub-contents.xml")}
    for section in page.contents:
        chapters[f"{section.anchor}.xhtml"] = filled("epub-section.xml", section=section)
        for item in section.items + section.further:
            if item.lead.id in texts:
                chapters[f"{item.anchor}.xhtml"] = filled("epub-story.xml", section=section, item=item)
    uid, made = urn(digest.uid), digest.made.astimezone(UTC)
    files: dict[str, str | bytes] = {
        "content.opf": filled(
            "epub-package.xml", chapters=list(chapters), pictures=names.values(), id=uid, made=made
        ),
        "style.css": filled("epub.css"),
        **chapters,
        **{name: loaded[address] for address, name in names.items()},
    }
    with ZipFile(packed := BytesIO(), "w") as archive:
        # A reader recognizes the format by these very first bytes, so they are not compressed.
        archive.writestr(ZipInfo("mimetype"), "application/epub+zip", ZIP_STORED)
        archive.writestr(ZipInfo("META-INF/container.xml"), _CONTAINER, ZIP_DEFLATED)
        for name, content in files.items():
            archive.writestr(ZipInfo(f"book/{name}"), content, ZIP_DEFLATED)
    return packed.getvalue()


def urn(name: str) -> str:
    """The lasting id of a book, a feed or its entry."""
    return uuid5(NAMESPACE_URL, f"digest:{name}").urn


def _strict(url: str) -> str:
    """An address as RFC 3986 wants it. Browsers forgive much that a book's checker does not."""
    parts = _PARTS_OF_ADDRESS.fullmatch(re.sub(r"%(?![\da-fA-F]{2})", "%25", url))
    assert parts
    site, rest = parts.groups()
    return site + "#".join(quote(part, safe="%/?:@!$&'()*+,;=") for part in rest.split("#", 1))
