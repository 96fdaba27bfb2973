"""The articles that someone has starred elsewhere: JSON exports, bookmarks, and lists of addresses."""

import json
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from digest.feeds.address_list import listed_addresses, with_scheme
from digest.feeds.dates import parse_date
from digest.feeds.entries import RawEntry, make_feed
from digest.feeds.field_text import as_html, title_text
from digest.feeds.links import canonical, clean_link
from digest.markup.tree import parse
from digest.model.entry import Entry, Publisher
from digest.model.errors import UsageError
from digest.text.addresses import host, redacted
from digest.text.clean import decode, one_line, shorten

log = logging.getLogger(__name__)

MEGABYTES = 100
_REMARKS = re.compile(r"^(?:```|//|#).*", re.MULTILINE)
_JSON = re.compile(r'\{|\[\s*[\]{"]')


def read_stars(body: bytes) -> list[Entry]:
    """A file's distinct articles, with their outlets. A missing title is empty. What is skipped is logged."""
    if len(body) > MEGABYTES * 1_000_000:
        raise UsageError(f"The file is over the limit of {MEGABYTES} MB. Export fewer stars at a time.")
    found: dict[str, Entry] = {}
    for raw, outlet in _listed(decode(body).strip()):
        if url := next(filter(None, (clean_link(link, "") for link in raw.links)), None):
            (entry,) = make_feed("", url, [raw]).entries
            publisher = Publisher(title_text(outlet) or host(url).removeprefix("www."))
            own = replace(entry, url=url, linked=None, title=title_text(raw.title), publisher=publisher)
            found.setdefault(canonical(url), own)
        else:
            named = redacted(one_line(raw.title or next(filter(None, raw.links), "")))
            log.warning('Skipped "%s": it has no http(s) address.', shorten(named, 100))
    if not found:
        raise UsageError(
            "No starred articles found. Give the JSON of Miniflux, FreshRSS or Feedly, "
            "a file of bookmarks, or a list with an address on each line."
        )
    return list(found.values())


def _listed(text: str) -> Iterator[tuple[RawEntry, str]]:
    if _JSON.match(bare := _REMARKS.sub("", text).strip()):
        for item in _items(bare):
            yield _exported(item), _first(item, "feed.title", "origin.title", "outlet")
    elif text.startswith("<") and (page := parse(text)).css_first("opml, rss, feed, channel"):
        raise UsageError("This is a feed or a list of feeds. Add those with `digest feeds add` or `import`.")
    elif text.startswith("<") and (bookmarks := page.css("a[href]")):
        yield from ((RawEntry("", each.text(), [each.attributes["href"]]), "") for each in bookmarks)
    else:
        for each in listed_addresses(text, ("url", "link", "address")):
            yield RawEntry("", each.name, [with_scheme(each.address)]), ""


def _items(text: str) -> Iterator[dict[str, Any]]:
    """Those of one export, or of several in a row, as JSON Lines or a script that turns pages writes them."""
    decoder, position, total, count = json.JSONDecoder(strict=False), 0, 0, 0
    while position < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"The JSON is broken or breaks off ({error}). Export it again.") from None
        while text[position : position + 1].isspace():
            position += 1
        answer = value if isinstance(value, dict) else {"entries": value}
        listed = answer.get("entries", answer.get("items", [value]))
        total = answer["total"] if isinstance(answer.get("total"), int) else total
        for item in listed if isinstance(listed, list) else ():
            count += 1
            if isinstance(item, str):
                yield {"url": item}
            elif isinstance(item, dict) and item.get("starred") is not False:
                yield item
        if answer.get("continuation") and position == len(text):
            log.warning("The file has only one page of your stars. Export the next, by its `continuation`.")
    if count < total:
        log.warning(f"The file has {count:,} of your {total:,} stars. Export the next with `offset={count}`.")


def _exported(item: dict[str, Any]) -> RawEntry:
    """Miniflux has its own names; FreshRSS and Feedly have Google Reader's."""
    labels = [item.get(key) for key in ("tags", "keywords", "categories")]
    names = [name for some in labels if isinstance(some, list) for name in some if isinstance(name, str)]
    links = ("url", "canonicalUrl", "canonical.href", "alternate.href", "link", "originId")
    return RawEntry(
        base="",
        title=_first(item, "title"),
        links=[_first(item, path) for path in links],
        published=_moment(item.get("published_at", item.get("published"))),
        authors=[_first(item, "author")],
        categories=[name for name in names if not name.startswith("user/")],  # folders and states
        content=_first(item, "fullContent", "content", "content.content", "summary.content")
        or as_html(_first(item, "text")),
    )


def _first(item: dict[str, Any], *paths: str) -> str:
    """The first text at one of these dotted paths, on which a list stands for its first member."""
    for path in paths:
        value: Any = item
        for key in path.split("."):
            value = value[0] if isinstance(value, list) and value else value
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, str) and value.strip():
            return value
    return ""


def _moment(value: object) -> datetime | None:
    return parse_date(str(int(value)) if isinstance(value, float) and 0 < value < 1e14 else str(value))
