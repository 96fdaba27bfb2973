"""Finding a site's feed from one of its pages."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest.feeds.links import clean_link, leads_elsewhere, without_reader_scheme
from digest.feeds.page_links import base_address
from digest.feeds.well_known import channel_feed
from digest.markup.tree import attribute, refresh_target
from digest.text.clean import decode

_MAX_ANCHORS = 5
_FEED_TYPES = ("rss+xml", "atom+xml", "rdf+xml", "feed+json", "/xml")
_FEED_WORD = re.compile(r"\b(?:rss2?|atom|feeds?|rdf|xml)\b", re.IGNORECASE)
_USUAL_PATHS = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")


def feed_links(body: bytes, url: str, content_type: str | None) -> list[str]:
    """The addresses at which the page's site may have a feed, best first."""
    page = LexborHTMLParser(html := decode(body, content_type))
    base = base_address(page, url)
    alternates = filter(_advertises_feed, page.css("link[rel~=alternate i]"))
    advertised = _addresses([*page.css("link[rel~=feed i]"), *alternates], base)
    anchors = _addresses(filter(_looks_like_feed, page.css("a[href]")), base)
    # A blogroll links to other sites' feeds.
    anchors.sort(key=lambda link: leads_elsewhere(link, url))
    named = [
        *advertised,
        channel_feed(html, url),
        clean_link(refresh_target(html, url), ""),
        *anchors[:_MAX_ANCHORS],
    ]
    return list(dict.fromkeys(filter(None, [*named, *_usual_addresses(url)])))


def _advertises_feed(link: LexborNode) -> bool:
    kind = attribute(link, "type").lower().partition(";")[0]
    # Plain JSON is more often a site's programming interface than its feed.
    return kind.endswith(_FEED_TYPES) or (kind.endswith("/json") and _looks_like_feed(link))


def _looks_like_feed(node: LexborNode) -> bool:
    href = attribute(node, "href")
    label = f"{node.text()} {attribute(node, 'title')} {attribute(node, 'aria-label')}"
    # A headline may have "feed" in its words and in its address.
    is_other = href.startswith("#") or len(label.split()) > 5 or "sitemap" in href
    return not is_other and bool(_FEED_WORD.search(f"{href} {label}"))


def _addresses(nodes: Iterable[LexborNode], base: str) -> list[str]:
    """The nodes' distinct targets, comment feeds last."""
    ranked = sorted(nodes, key=lambda node: "comment" in (node.html or "").lower())
    links = (clean_link(without_reader_scheme(attribute(node, "href")), base) for node in ranked)
    return list(dict.fromkeys(filter(None, links)))


def _usual_addresses(url: str) -> Iterator[str]:
    section = urlsplit(url).path.rstrip("/")
    own = (
        [section + path for path in ("/feed", "/index.xml", ".rss")] if section and "." not in section else []
    )
    return filter(None, (clean_link(path, url) for path in (*own, *_USUAL_PATHS)))
