"""Items in JSON: those of JSON Feed, of RSS written as JSON, and of other readers' exports."""

import json
from collections.abc import Sequence

from digest.feeds.dates import parse_date
from digest.feeds.entries import RawEntry, make_feed
from digest.feeds.field_text import as_html, parse_duration, plain_or_html
from digest.feeds.links import clean_link
from digest.model.entry import Enclosure, ParsedFeed
from digest.model.errors import Unreadable
from digest.text.json_values import first, texts, values_at

# JSON Feed's names come first. Miniflux has its own; FreshRSS and Feedly have Google Reader's.
_LINKS = ("url", "canonicalUrl", "canonical.href", "alternate.href", "link", "originId")
_DATES = ("date_published", "date_modified", "pubDate", "published_at", "published")
_AUTHORS = ("authors.name", "author.name", "author")
_CONTENTS = ("content_html", "fullContent", "content", "content.content", "summary.content")


def parse_json_feed(text: str, url: str) -> ParsedFeed:
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise Unreadable("this is broken JSON, or a feed that breaks off") from None
    signs = ("rss.channel", "items.content_html", "items.content_text", "items.date_published")
    if not isinstance(feed, dict) or not (
        "jsonfeed.org" in first(feed, "version") or values_at(feed, *signs)
    ):
        raise Unreadable("this is JSON, but not a JSON Feed")
    items = (item for item in values_at(feed, "items", "rss.channel.item") if isinstance(item, dict))
    entries = (json_entry(item, url, texts(feed, *_AUTHORS)) for item in items)
    site = clean_link(first(feed, "home_page_url"), url) or url
    return make_feed(first(feed, "title", "rss.channel.title"), site, entries)


def json_entry(item: object, base: str = "", feed_authors: Sequence[str] = ()) -> RawEntry:
    guid = first(item, "id", "guid")
    labels = texts(item, "tags", "keywords", "categories")
    return RawEntry(
        base=base,
        title=first(item, "title"),
        links=[*texts(item, *_LINKS), clean_link(guid, "")],
        external=first(item, "external_url"),
        guid=guid,
        published=next(filter(None, map(parse_date, texts(item, *_DATES))), None),
        authors=texts(item, *_AUTHORS) or feed_authors,
        categories=[label for label in labels if not label.startswith("user/")],  # folders and states
        images=texts(item, "image", "banner_image"),
        teaser=plain_or_html(first(item, "summary", "description")),
        content=first(item, *_CONTENTS) or as_html(first(item, "content_text", "text")),
        enclosures=[
            Enclosure(
                first(file, "url"),
                first(file, "mime_type"),
                parse_duration(first(file, "duration_in_seconds")),
            )
            for file in values_at(item, "attachments")
        ],
    )
