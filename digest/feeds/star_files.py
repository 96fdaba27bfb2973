"""The articles that someone has starred elsewhere: JSON exports, bookmarks, and lists of addresses."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from digest.feeds.address_list import listed_addresses, with_scheme
from digest.feeds.entries import RawEntry, make_feed
from digest.feeds.field_text import parse_count, title_text
from digest.feeds.json_feed import json_entry
from digest.feeds.links import canonical, clean_link
from digest.markup.tree import parse
from digest.model.entry import Entry
from digest.model.errors import UsageError
from digest.text.addresses import redacted
from digest.text.clean import decode, one_line, shorten
from digest.text.json_values import first, json_values

log = logging.getLogger(__name__)

MEGABYTES = 100
_REMARKS = re.compile(r"^(?:```|//|#).*", re.MULTILINE)
_JSON = re.compile(r'\{|\[\s*[\]{"]')


def read_stars(body: bytes) -> list[Entry]:
    """A file's distinct articles, with any title and outlet that it gives. What is skipped is logged."""
    if len(body) > MEGABYTES * 1_000_000:
        raise UsageError(f"The file is over the limit of {MEGABYTES} MB. Export fewer stars at a time.")
    found: dict[str, Entry] = {}
    for raw, outlet in _listed(decode(body).strip()):
        if url := next(filter(None, (clean_link(link, "") for link in raw.links)), None):
            (entry,) = make_feed("", url, [raw]).entries
            title, outlet = title_text(raw.title), title_text(outlet)
            own = replace(entry, url=url, guid=None, linked=None, title=title, outlet=outlet)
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
            yield json_entry(item), first(item, "feed.title", "origin.title", "outlet")
    elif text.startswith("<") and (page := parse(text)).css_first("opml, rss, feed, channel"):
        raise UsageError("This is a feed or a list of feeds. Add those with `digest feeds add` or `import`.")
    elif text.startswith("<") and (bookmarks := page.css("a[href]")):
        yield from ((RawEntry("", each.text(), [each.attributes["href"]]), "") for each in bookmarks)
    else:
        for each in listed_addresses(text, ("url", "link", "address")):
            yield RawEntry("", each.name, [with_scheme(each.url)]), ""


def _items(text: str) -> Iterator[dict[str, Any]]:
    """Those of one export, or of several in a row, as JSON Lines or a script that turns pages writes them."""
    count, total, has_more = 0, 0, ""
    for _, value in json_values(text):
        answer = value if isinstance(value, dict) else {"entries": value}
        listed = answer.get("entries", answer.get("items", [value]))
        total, has_more = parse_count(first(answer, "total")) or 0, first(answer, "continuation")
        for item in listed if isinstance(listed, list) else ():
            count += 1
            if isinstance(item, str):
                yield {"url": item}
            elif isinstance(item, dict) and item.get("starred") is not False:
                yield item
    if count < total:
        log.warning(f"The file has {count:,} of your {total:,} stars. Export the next with `offset={count}`.")
    elif has_more:
        log.warning("The file has only one page of your stars. Export the next, by its `continuation`.")
