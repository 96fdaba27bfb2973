"""Entries that pass on another site's article: news searches, link blogs, and sites that vote on links."""

import re
from base64 import urlsafe_b64decode
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from digest.feeds.field_text import parse_count, resolved, rough_text
from digest.feeds.links import canonical, clean_link, is_picture, leads_elsewhere
from digest.feeds.outlets import outlet_name
from digest.model.entry import Discussion, Entry

# Reddit lists its own discussion page, and names the article only in a link that reads "[link]".
_SUBMITTED = re.compile(r'<a href="([^"<>]+)">\[link\]</a>')
_THREAD = re.compile(
    r'<a href="([^"<>]+)">\[?(?:\d+ )?comments?\]?</a>|Comments URL: <a href="([^"<>]+)"', re.I
)
_OWN_COMMENTS = re.compile(
    r"#.*(?:comment|respond|disqus|komment)|[?&]comments=|^https?://[^/]*/?$", re.IGNORECASE
)
_POINTS = re.compile(
    r"\b(?:points|score): (\d[\d,]*)|\b(\d[\d,]*) (?:points?|upvotes?)\b(?!:)", re.IGNORECASE
)
_COMMENTS = re.compile(r"\bcomments: (\d[\d,]*)|\b(\d[\d,]*) comments?\b(?!:| URL)", re.IGNORECASE)
_LONGEST_NOTE = 1500

_FORWARDER = re.compile(
    r"/(?:url|l|r|ck|go|out|away|exit|link|track|redir(?:ect)?|\w*click)(?:\.\w+)?/?$|^(?:out|l|go)\.[^/]+/",
    re.IGNORECASE,
)
_TARGETS = ("url", "u", "q", "to", "target", "dest", "destination", "link", "redirect", "uddg")
_PACKED = re.compile(r"news\.google\.com/(?:[\w/]*/)?articles/([\w-]{20,})")
_PACKED_ADDRESS = re.compile(rb"https?://[!-~]+")
_CITATION = re.compile(r"<(a|font)\b[^<>]*>[^<]*</\1>")


def submitted_link(html: str) -> str | None:
    found = _SUBMITTED.search(html) if "[comments]</a>" in html else None
    return resolved(found[1]) if found else None


def article_elsewhere(url: str, external: str | None) -> str | None:
    """The article that an entry stands for, if its own link leads to a post about it or to a wrapper."""
    if external and leads_elsewhere(external, url):
        return None if is_picture(external) or "//v.redd.it/" in external else external
    return _wrapped(url)


def discussion(entry: Entry, declared: Discussion) -> Discussion:
    """Complete what an entry declares from its text. The comments under an article are no discussion."""
    html = entry.content or entry.teaser
    thread = _THREAD.search(html[-_LONGEST_NOTE:]) if "omment" in html[-_LONGEST_NOTE:] else None
    url = declared.url or (clean_link(resolved(thread[1] or thread[2]), entry.url or "") if thread else None)
    if not url or _OWN_COMMENTS.search(url):
        return Discussion(comments=declared.comments)
    is_own_page = entry.url and canonical(url).startswith(canonical(entry.linked or entry.url))
    note = (
        rough_text(html[-_LONGEST_NOTE:]) if thread or (len(html) < _LONGEST_NOTE and not is_own_page) else ""
    )
    comments = _figure(_COMMENTS, note) if declared.comments is None else declared.comments
    return Discussion(None if is_own_page else url, _figure(_POINTS, note), comments)


def credited(entry: Entry, name: str, home: str) -> Entry:
    """The entry under its real publisher, without a teaser that only repeats linked headlines."""
    only_cites = len(entry.teaser) < 20_000 and not any(
        map(str.isalnum, rough_text(_CITATION.sub("", entry.teaser)))
    )
    return replace(
        entry,
        headline=without_name(entry.title, name),
        teaser="" if only_cites else entry.teaser,
        outlet=outlet_name(name, home),
    )


def without_name(title: str, name: str) -> str | None:
    """The rest of a title that ends in " - Name"."""
    endings = (f" {dash} {name}" for dash in "-–—|")
    return next((title.removesuffix(ending) for ending in endings if title.endswith(ending)), None)


def _figure(pattern: re.Pattern[str], note: str) -> int | None:
    """The last one, because the figures follow whatever the submitter wrote."""
    found = pattern.findall(note)
    return parse_count("".join(found[-1])) if found else None


def _wrapped(url: str) -> str | None:
    """Where a link forwards to, if the link itself says so."""
    if packed := _PACKED.search(url):
        found = _PACKED_ADDRESS.search(urlsafe_b64decode(packed[1] + "A" * (-len(packed[1]) % 4)))
        return clean_link(found[0].decode(), "") if found else None
    if "=http" not in url or not _FORWARDER.search((parts := urlsplit(url)).netloc + parts.path):
        return None
    targets = (clean_link(value, "") for name, value in parse_qsl(parts.query) if name.lower() in _TARGETS)
    target = next(filter(None, targets), None)
    return target and (_wrapped(target) or target)
