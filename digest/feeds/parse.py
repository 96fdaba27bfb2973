"""From the bytes that a server sent to a feed's entries."""

import re
import zlib

from feedparser.encodings import convert_to_utf8
from ftfy import fix_encoding

from digest.feeds.json_feed import parse_json_feed
from digest.feeds.links import clean_link
from digest.feeds.xml_feed import parse_xml_feed
from digest.markup.tree import refresh_target
from digest.model.entry import ParsedFeed
from digest.model.errors import Unreadable
from digest.model.limits import FEED_MEGABYTES

FIND_IT = "; `digest feeds add` finds a site's feed"
_MAX_BYTES = FEED_MEGABYTES * 1_000_000
_LONGEST_STUB = 10_000

_ROOT = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | (?P<page> <(?:head|title|meta|script|main|article|div|p|h[12]|pre|textarea)[\s>] )
      | (?P<feed> <(?:[\w.-]{1,40}:)?(?:rss|feed|rdf|channel|entry(?=\s+xmlns))[\s>/] )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class Forwarded(Unreadable):
    """A page in place of the feed, which sends its visitor on at once."""

    def __init__(self, cause: str, to: str = "") -> None:
        super().__init__(cause)
        self.to = to  # unpickling sets it after the call


def parse_feed(body: bytes, url: str, content_type: str | None = None) -> ParsedFeed:
    """Read RSS, Atom or JSON Feed that came from `url`; anything else is Unreadable."""
    body = _unpacked(body).lstrip()
    text = _decoded(body, content_type)
    if not text:
        raise Unreadable("the answer is empty")
    if text.startswith(("{", "[")):
        return parse_json_feed(_decoded(body, None), url)  # JSON is Unicode, whatever the server says
    root = next((found for found in _ROOT.finditer(text) if found.lastgroup), None)
    if root is None or root["page"]:
        cause, moved = _why_no_feed(text, root is not None), refresh_target(text[:_LONGEST_STUB], url)
        raise Forwarded(cause, moved) if moved and clean_link(moved, "") else Unreadable(cause)
    # What precedes the root goes: declarations, which can be bombs, and servers' warnings and wrappers.
    return parse_xml_feed(text[: root.start()], text[root.start() :], url)


def _unpacked(body: bytes) -> bytes:
    """Some servers send gzip without saying so."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, _MAX_BYTES + 1)
        except zlib.error:
            raise Unreadable("the answer is a damaged gzip file") from None
    if len(body) > _MAX_BYTES:
        raise Unreadable(f"the feed is over {FEED_MEGABYTES} MB")
    return body


def _decoded(body: bytes, content_type: str | None) -> str:
    """feedparser's own first step, taken ahead so that the guards see what it will parse."""
    found: dict[str, object] = {}
    body = body[:60].replace(b'"utf-16"', b'"utf-8"') + body[60:]  # legible, so it is false
    converted = convert_to_utf8({"content-type": content_type or "application/xml"}, body, found)
    text: str = converted.decode(errors="replace").partition("?>")[2]  # it puts a declaration in front
    if found.get("bozo") and found["encoding"] != "utf-8":
        # One stray byte makes it take a whole UTF-8 feed for something else.
        text = "<".join(map(fix_encoding, text.split("<")))
    return text.replace("\0", "").lstrip("\ufeff \t\r\n")


def _why_no_feed(text: str, is_page: bool) -> str:
    start = text[:4096]
    if "<opml" in start.lower():
        return "this is a list of feeds (OPML), not a feed; `digest feeds import` reads it"
    if is_page or "<html" in start.lower():
        return "this is a web page, not a feed" + FIND_IT
    if start.startswith("%PDF"):
        return "this is a PDF file, not a feed"
    return "this is XML, but not a feed" if start.startswith("<") else "this is not a feed"
