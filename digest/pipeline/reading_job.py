"""From an entry, a page or a transcript to a summarized reading. All of it runs in workers.

Heavy libraries are imported late, so that only the workers load them.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from digest.feeds.field_text import title_text
from digest.feeds.links import canonical, clean_link, leads_elsewhere
from digest.model.article import Reading, TextSource, Unread
from digest.model.document import Document, Recipe, Span
from digest.model.errors import Unreadable
from digest.model.hashing import fingerprint
from digest.pages.completeness import feed_text
from digest.pages.repeats import is_boilerplate
from digest.text.addresses import MASK, host, tokens_in, without_tokens
from digest.text.clean import shorten
from digest.text.words import words

TEASER_LENGTH = 1500
WALL = "the page is a consent wall, paywall or bot check"
PREVIEW = "the rest is behind a paywall"


class Download(NamedTuple):
    url: str
    body: bytes
    content_type: str | None


@dataclass(frozen=True, slots=True)
class PagesRead:
    """What the pages so far have given, how many they were, and the address to ask next, if any.

    With no `pages`, a reading is a few words that stand only if that address has nothing better.
    """

    reading: Reading | None = None
    pages: int = 0
    onward: str | None = None


@dataclass(frozen=True, slots=True)
class ReadingJob:
    """An article to read, with its feed's recipe and selector, and the text that its site repeats.

    `private_feeds` are the addresses whose tokens must stay out of its links.
    """

    unread: Unread
    recipe: Recipe
    selector: str | None = None
    repeats: Set[str] = frozenset()
    private_feeds: Sequence[str] = ()

    def from_full_text(self) -> Reading | None:
        """Read it from its feed, if that carries all of it."""
        own = feed_text(self.unread.entry)
        return self._reading(self._with_safe_addresses(own.document), "feed") if own.complete else None

    def from_feed(self, note: str | None = None) -> Reading:
        """Read it from whatever its feed has. `note` says why that stands in for the page."""
        own = feed_text(self.unread.entry)
        note = note or (PREVIEW if own.is_preview else None)
        is_article = own.complete or (bool(self.unread.entry.content) and not note)
        document = self._with_safe_addresses(own.document)
        return replace(self._reading(document, "feed" if is_article else "teaser"), note=note)

    def from_page(self, download: Download, so_far: PagesRead) -> PagesRead:
        from digest.pages.extract import PageVisit
        from digest.pages.walls import is_wall
        from digest.pipeline.file_formats import read_page

        entry, number = self.unread.entry, so_far.pages + 1
        page = read_page(
            download.body, download.content_type, PageVisit(download.url, entry.title, self.selector, number)
        )
        onward = clean_link(page.next_page, download.url)
        document = self._with_safe_addresses(page.document, download.url)
        if so_far.reading and so_far.pages:
            return PagesRead(self._continued(so_far.reading, document), number, onward)
        instead, own = clean_link(page.instead, download.url), feed_text(entry)
        teaser = own.teaser or own.document.text
        if not page.document.text or is_wall(page.document, entry.title, teaser):
            fault = WALL if page.document.text else "the page has no article text"
        elif (1 if page.is_preview else 2) * len(page.document.text) < len(own.document.text):
            fault = "the page has less text than the feed"
        else:
            mark = page_mark(page.address, document, entry.title)
            reading = self._reading(document, "page", teaser or page.description, mark)
            if page.is_preview and reading.text_source == "page":
                reading = replace(reading, text_source="teaser", note=PREVIEW)
            if leads_elsewhere(page.address, download.url):
                reading = replace(reading, syndicated=(host(page.address), host(download.url)))
            return PagesRead(reading, 0, instead) if instead else PagesRead(reading, number, onward)
        if not instead:
            raise Unreadable(fault)
        return replace(so_far, onward=instead)

    def from_transcript(self, download: Download) -> Reading:
        from digest.pipeline.file_formats import read_transcript

        document = read_transcript(download.body, download.content_type, self.unread.entry.title)
        return self._reading(document, "transcript", feed_text(self.unread.entry).document.text)

    def _reading(
        self, document: Document, source: TextSource, teaser: str = "", page: int | None = None
    ) -> Reading:
        unread, teaser = self.unread, shorten(teaser, TEASER_LENGTH)
        reading = Reading(
            unread.article,
            unread.feed,
            unread.entry.title or title_text(document.title),
            document.text,
            teaser,
            source,
            structure=document.structure,
            page=page,
        )
        return summarized(reading, self.recipe, self.repeats)

    def _with_safe_addresses(self, document: Document, page: str = "") -> Document:
        """With only the links and pictures that have a web address, made absolute, which holds no token."""
        base = page or self.unread.entry.url or ""
        secrets = {MASK}.union(*map(tokens_in, self.private_feeds))

        def safe(spans: Sequence[Span]) -> Iterator[Span]:
            for span in spans:
                if span.kind not in ("link", "picture"):
                    yield span
                elif address := clean_link(span.address, base):
                    address = reduce(without_tokens, self.private_feeds, address)
                    if not any(secret in address for secret in secrets):
                        yield span._replace(address=address)

        roles = (
            role._replace(spans=tuple(safe(role.spans))) if role.spans else role
            for role in document.structure
        )
        return replace(document, structure=tuple(roles))

    def _continued(self, reading: Reading, following: Document) -> Reading:
        from digest.pages.extract import continued

        whole = continued(reading.document, following)
        return summarized(
            replace(reading, text=whole.text, structure=whole.structure), self.recipe, self.repeats
        )


def summarized(reading: Reading, recipe: Recipe, repeats: Set[str]) -> Reading:
    """Give a reading its summary, free of what its site repeats. A page with nothing else is a wall."""
    from digest.summarizers import summarize

    if reading.text_source == "page" and is_boilerplate(reading.text, repeats):
        reading = replace(
            reading, text=reading.teaser, structure=(), teaser="", text_source="teaser", note=WALL, page=None
        )
    summary = summarize(reading.document, recipe, avoid=repeats, teaser=reading.teaser)
    return replace(
        reading,
        text_source=reading.text_source if reading.text else "none",
        language=summary.language,
        summary=summary.sentences,
        topics=summary.topics,
        line=summary.line,
        more_items=summary.more_items,
        sureness=summary.sureness,
        line_sureness=summary.line_sureness,
    )


def page_mark(address: str, page: Document, entry_title: str) -> int | None:
    """What two entries have in common if they lead to one page.

    A merge must lose nothing, so the page must also begin alike, and be about its entry.
    """
    from digest.pages.onward import is_home_page

    opening = f"{page.title}\n{page.text[:2000]}".casefold()
    named = [word in opening for word in words(entry_title.casefold()) if len(word.encode()) > 3]
    if is_home_page(address) or 3 * sum(named) < max(len(named), 1):
        return None
    return fingerprint(f"{canonical(address)}\n{page.title}\n{page.text[:300]}")
