"""The rules that make an entry of an item's fields, in any feed format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from digest.feeds import aggregators, kinds, posts
from digest.feeds.field_text import opening, title_text
from digest.feeds.links import clean_link, leads_elsewhere
from digest.feeds.outlets import outlet_name
from digest.feeds.pictures import pictures
from digest.model.entry import Discussion, Enclosure, Entry, ParsedFeed
from digest.text.clean import one_line, shorten

_MAX_CATEGORIES = 30
_MAX_FILES = 10
_MAX_LABEL = 120
_MAX_AUTHORS = 100
_ADDRESS_AND_NAME = re.compile(r"\S+@\S+ ?\((.+)\)|(.+?) ?[(<]\S+@\S+[)>]")


@dataclass(frozen=True, slots=True)
class RawEntry:
    """An item's fields as its feed wrote them. `links` and `images` are candidates, best first.

    `external` is what a link blog's post is about. `source` may be no more than the feed's own name,
    while `outlet` is sure.
    """

    base: str
    title: str
    links: Iterable[str | None]
    external: str = ""
    guid: str = ""
    published: datetime | None = None
    authors: Sequence[str] = ()
    categories: Sequence[str] = ()
    images: Iterable[str] = ()
    teaser: str = ""
    content: str = ""
    enclosures: Sequence[Enclosure] = ()
    transcripts: Sequence[Enclosure] = ()
    source: str = ""
    source_url: str | None = None
    outlet: str = ""
    discussion: Discussion = field(default_factory=Discussion)


def make_feed(title: str, site: str, raws: Iterable[RawEntry]) -> ParsedFeed:
    """`site` is the address of the feed's home page."""
    title = title_text(title)
    entries = tuple(_titled(kinds.with_kind(_entry(raw, site), title)) for raw in raws)
    return ParsedFeed(outlet_name(title, site) or None, entries)


def _entry(raw: RawEntry, site: str) -> Entry:
    base, teaser, content = raw.base, _storable(raw.teaser), _storable(raw.content)
    if not raw.title:
        teaser = posts.as_written(teaser, raw.guid)
    enclosures, enclosed_images = [], []
    for file in map(kinds.with_type, _files(raw.enclosures, base)):
        if file.type.startswith("image"):
            enclosed_images.append(file.url)
        else:
            enclosures.append(file)
    external = clean_link(raw.external or aggregators.submitted_link(content or teaser), base)
    url = _first_link(raw.links, base) or external or (enclosures[0].url if enclosures else None)
    authors = dict.fromkeys(filter(None, map(_author, raw.authors[:_MAX_AUTHORS])))
    in_text = (picture["src"] for picture in pictures(content or teaser))
    entry = Entry(
        title=title_text(raw.title),
        url=url,
        guid=one_line(raw.guid) or None,
        published=raw.published,
        author=", ".join(authors) or None,
        categories=tuple(dict.fromkeys(filter(None, map(_label, raw.categories))))[:_MAX_CATEGORIES],
        image=_first_link([*raw.images, *enclosed_images], base) or _first_link(in_text, url or base),
        teaser=teaser,
        content=content,
        linked=aggregators.article_elsewhere(url, external) if url else None,
        enclosures=tuple(enclosures),
        transcripts=_files(raw.transcripts, base),
    )
    entry = replace(entry, discussion=aggregators.discussion(entry, raw.discussion))
    if raw.outlet:
        return aggregators.credited(entry, _label(raw.outlet), "")
    if raw.source and (source := _label(raw.source)):
        home = clean_link(raw.source_url, "") or ""
        # It names someone other than the feed's own site.
        if (home and leads_elsewhere(home, site)) or aggregators.without_name(entry.title, source):
            return aggregators.credited(entry, source, home)
    return entry


def _titled(entry: Entry) -> Entry:
    if entry.title:
        return entry
    title = opening(entry.teaser) or opening(entry.content) or shorten(entry.url or "Untitled", _MAX_LABEL)
    return replace(entry, title=title)


def _files(listed: Sequence[Enclosure], base: str) -> tuple[Enclosure, ...]:
    files: dict[str, Enclosure] = {}
    for file in listed[:_MAX_FILES]:
        if url := clean_link(file.url, base):
            files.setdefault(url, replace(file, url=url, type=one_line(file.type[:_MAX_LABEL]).lower()))
    return tuple(files.values())


def _first_link(candidates: Iterable[str | None], base: str) -> str | None:
    return next((link for href in candidates if (link := clean_link(href, base))), None)


def _author(written: str) -> str:
    """The name in "address (Name)" or "Name <address>"."""
    author = title_text(written)
    found = _ADDRESS_AND_NAME.fullmatch(author) if "@" in author else None
    return (found[1] or found[2]).strip('" ') if found else author


def _label(text: str) -> str:
    return shorten(title_text(text), _MAX_LABEL)


def _storable(html: str) -> str:
    """Without NUL and lone surrogates, which databases refuse."""
    return html.encode(errors="ignore").decode().replace("\0", "")
