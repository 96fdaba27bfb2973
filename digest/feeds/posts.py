"""Short posts, which are shown whole and as plain text."""

import re
from dataclasses import replace
from html import escape

from digest.feeds.field_text import as_html, plain_or_html, resolved, rough_text
from digest.feeds.links import clean_link, leads_elsewhere
from digest.model.entry import Entry

_QUOTES_A_POST = "[contains quote post or other embedded content]"
_BREAK_BEFORE_ADDRESS = re.compile(r"(?:</p>\s*<p>|(?:<br ?/?>\s*)+)(?=(?:<(?:a|span) [^<>]*>)*https?://)")
_WORDED_LINK = re.compile(r'<a [^<>]*?href="([^"<>]+)"[^<>]*>[^<@#][^<]*</a>')


def as_written(text: str, guid: str) -> str:
    """A post as HTML. It is plain text at Bluesky, whose ids begin with at://, and where it has no tags."""
    text = text.replace(_QUOTES_A_POST, "").strip()
    return as_html(text) if guid.startswith("at://") else plain_or_html(text)


def with_link(entry: Entry) -> Entry:
    """A post with the address that it recommends among its words, since a line without words is dropped."""
    if entry.kind != "post":
        return entry
    html = _BREAK_BEFORE_ADDRESS.sub(" ", entry.content)
    for anchor in _WORDED_LINK.finditer("" if "://" in rough_text(html) else html):
        if (link := clean_link(resolved(anchor[1]), "")) and leads_elsewhere(link, entry.url or ""):
            return replace(entry, content=html.replace(anchor[0], f"{anchor[0]} ({escape(link)})", 1))
    return replace(entry, content=html)
