"""Finding the list of articles on a page that has no feed.

Links that are set alike form a list. A list is one of articles if its links read and look like headlines,
lead to addresses such as articles have, and stand in the body of the page.
"""

import re
from collections import Counter, defaultdict
from statistics import fmean
from string import digits
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest.feeds.dates import parse_date
from digest.feeds.entries import RawEntry, make_feed
from digest.feeds.links import canonical, leads_elsewhere
from digest.feeds.page_links import MOST_LINKS, PageLink, base_address, page_links, text_of, titled
from digest.feeds.pictures import pictures
from digest.markup.tree import attribute, lineage, parse
from digest.model.entry import ParsedFeed
from digest.model.errors import Unreadable
from digest.text.clean import decode
from digest.text.words import words

_LEAST_SCORE = 2.0
_WITHIN_OF_BEST = 2.0
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav(?:bar|igation)?|(?:sub|mega)?menu|footer|breadcrumbs?|pagination|dropdown)(?![a-z])"
)
_NO_ARTICLE = re.compile(
    r"""/(?:tags?|topics?|categor(?:y|ies)|authors?|people|profiles?|users?|staff|page|search|feed|rss|forums?
          |log-?in|sign-?(?:in|up)|subscribe|account|cart|privacy[\w-]*|terms[\w-]*|contact(?:-us)?|sharer?)
        (?:[/?.]|$)
      | [?&](?:page|paged|offset|tag|cat|category|author|replytocom)=
      | \.(?:jpe?g|png|gif|webp|svg|zip|xml)$""",
    re.IGNORECASE | re.VERBOSE,
)
_ARTICLE = re.compile(r"(?:[^\W_]+[-_]){3}[^/]*/?$|\d{4}|/(?=[a-z]*\d)[a-z\d]{8,}/?$", re.IGNORECASE)
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d+ ?\w+ ago\b|\b\d\d?[./]\d\d?[./]\d\d\b")


def parse_link_list(body: bytes, url: str, content_type: str | None, selector: str | None) -> ParsedFeed:
    """A page's articles as a feed: those that `selector` matches, or else the ones that it seems to list."""
    page = parse(decode(body, content_type))
    base = base_address(page, url)
    listed = _selected(page, selector, base) if selector else _found(page, url, base)
    if not listed and selector:
        raise Unreadable(
            f'the selector "{selector}" matches no link. If the page was redesigned, mend `scrape`'
        )
    if not listed:
        raise Unreadable(
            "the page shows no list of articles. If it has one, set `scrape` to a selector for its links"
        )
    name = page.css_first('meta[property="og:site_name"][content]')
    title = attribute(name, "content") if name else "".join(map(text_of, page.css("title")[:1]))
    return make_feed(title, url, (_entry(each, base) for each in listed))


def _selected(page: LexborHTMLParser, selector: str, base: str) -> list[PageLink]:
    """A selector may match the links, something within them, or a card around each."""
    found = []
    for node in page.css(selector)[:MOST_LINKS]:
        anchors = [each for each in lineage(node) if each.tag == "a"] or node.css("a[href]")
        found += sorted(page_links(anchors, base), key=_prominence)[-1:]
    return _distinct(titled(found))


def _found(page: LexborHTMLParser, url: str, base: str) -> list[PageLink]:
    own, half = canonical(url), len(page.body.text() if page.body else "") / 2
    furniture = {
        node.mem_id for node in page.css("nav, footer, [class], [id], [role]") if _is_furniture(node, half)
    }
    links = [
        link
        for link in page_links(page.css("a[href]"), base)
        if not f"{own}/".startswith(f"{link.key}/")
        and not _NO_ARTICLE.search(link.key)
        and furniture.isdisjoint(node.mem_id for node in link.path)
    ]
    lists = defaultdict(list)
    for link in links:
        lists[link.style].append(link)
    scored = []
    for members in map(titled, lists.values()):
        scores = [_score(each, url) for each in members]
        size = len({each.key for each in members})
        scored.append((fmean(scores or [0]) + (0.5 if size > 2 else -1), size, members))
    best = max((score for score, size, _ in scored if size > 2), default=0)
    bar = max(_LEAST_SCORE, best - _WITHIN_OF_BEST)
    sure = [each for score, size, members in scored if score >= bar and size > 1 for each in members]
    # The top story is set apart, but its address is like the others'.
    shapes = Counter(_shape(each) for each in sure)
    alike = [
        each
        for score, _, members in scored
        for each in members
        if score >= _LEAST_SCORE - 1 and shapes[_shape(each)] > 2
    ]
    order = {link.key: place for place, link in reversed(list(enumerate(links)))}
    return sorted(_distinct(_without_asides(sure + alike)), key=lambda each: order[each.key])


def _without_asides(listed: list[PageLink]) -> list[PageLink]:
    """Without links such as "Comments", which have borrowed the headline of another link in their card."""
    linked = {node.mem_id for each in listed if each.title == each.label for node in each.path}
    return [each for each in listed if each.title == each.label or each.card.mem_id not in linked]


def _score(link: PageLink, page_url: str) -> float:
    length, around = len(words(link.title)), text_of(link.card)
    parent = link.path[1]
    in_prose = parent.tag == "p" and not link.is_heading and len(text_of(parent)) > 2 * len(link.label) + 30
    is_dated = link.card.css_first("time") is not None or _DATE.search(around.replace(link.title, ""))
    return (
        (1.5 if length >= 6 else 1 if length >= 4 else 0 if length == 3 else -1)
        + link.has_headline
        + bool(_ARTICLE.search(link.key.partition("/")[2]))
        + bool(is_dated)
        + 0.5 * (link.card.css_first("img, picture") is not None)
        - 1.5 * leads_elsewhere(link.url, page_url)
        - 3 * in_prose
    )


def _distinct(listed: list[PageLink]) -> list[PageLink]:
    best: dict[str, PageLink] = {}
    for each in listed:
        best[each.key] = max(best.get(each.key, each), each, key=_prominence)
    return list(best.values())


def _prominence(link: PageLink) -> tuple[bool, bool]:
    return link.is_heading, len(link.label.split()) > 3


def _shape(link: PageLink) -> tuple[str, int, str]:
    """Its host, its depth, and its first folder unless that is a number."""
    parts = urlsplit(link.url)
    folders = parts.path.strip("/").split("/")[:-1]
    return parts.netloc, len(folders), "".join(folders[:1]).strip(digits)


def _entry(link: PageLink, base: str) -> RawEntry:
    time = link.card.css_first("time[datetime]")
    published = parse_date(attribute(time, "datetime")) if time else None
    images = [picture["src"] for picture in pictures(link.card.html or "")]
    return RawEntry(base, link.title, [link.url], published=published, images=images)


def _is_furniture(node: LexborNode, half_the_text: float) -> bool:
    """Names such as "has-menu" are also given to all of a page."""
    if node.tag in ("nav", "footer"):
        return True
    names = " ".join(attribute(node, name) for name in ("class", "id", "role")).lower()
    return bool(_FURNITURE.search(names)) and len(node.text()) < half_the_text
