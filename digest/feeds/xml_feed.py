"""RSS and Atom: from XML to entries.

feedparser trusts entities and garbles what is not well-formed, so the XML is made ready for it first.
"""

import re
from collections import Counter
from dataclasses import replace
from html import escape
from io import BytesIO
from string import digits
from typing import Any
from xml.parsers import expat

import feedparser
from feedparser import FeedParserDict

from digest.feeds.dates import parse_date
from digest.feeds.entries import RawEntry, make_feed
from digest.feeds.field_text import REFERENCE, parse_count, parse_duration, plain_or_html, resolved
from digest.feeds.links import clean_link
from digest.model.entry import Discussion, Enclosure, ParsedFeed
from digest.model.errors import Unreadable
from digest.model.limits import FEED_MEGABYTES

_DATES = ("published", "updated", "created", "prism_publicationdate")
_FULL_TEXTS = ("encoded", "full-text", "yandex_full-text")
_BLURBS = ("itunes:summary", "media:description")
# feedparser keeps only an entry's last transcript, takes a picture's caption for the entry's text, cuts an
# author's address apart, and joins an id to xml:base. Under a numbered name, it passes each on as it is.
_SECOND_LOOK = re.compile(
    r"""<(?P<name> podcast:transcript | media:(?:subtitle|description|title) | itunes:(?:summary|author)
                 | (?:author|dc:creator)(?=>(?:<!\[CDATA\[)?[^<]*@) | id(?=>[^:<]+<)
                 | image(?=>\s*http) )
        (?P<attributes> \s[^<>]*? )?
        (?: /> | > (?P<text> (?: [^<]+ | <!\[CDATA\[.*?\]\]> )*+ ) </(?P=name)> )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# It fails on an element with the name of one of its own lists.
_CLASHING = re.compile(r"(</?)(authors|links)(?=[\s/>])")

_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')""")
_FORBIDDEN = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {9, 10, 13})
_PIECE = re.compile(
    rf"""<!\[CDATA\[ .*? (?:\]\]>|\Z) | <!--.*?(?:-->|\Z)
       | <(?P<bound> /?(?:atom:)?(?:item|entry) | /(?:atom:)?(?:channel|feed|rss|rdf:rdf) ) (?=[\s>])
       | (?P<sign> (?-x:{REFERENCE.pattern}) | & | <(?![/?]?[^\W\d][^<>]*>) )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def parse_xml_feed(prolog: str, xml: str, url: str) -> ParsedFeed:
    """Read a feed from its root element on."""
    xml, whole = _mended(_with_entities(xml, prolog))
    # Given bytes, feedparser first tries them as a file name. Given `url`, it would join ids to it.
    source = BytesIO(_SECOND_LOOK.sub(_numbered, _CLASHING.sub(r"\1other-\2", xml)).encode())
    parsed = feedparser.parse(source, sanitize_html=False, resolve_relative_uris=False)
    feed = parsed.feed
    if not parsed.entries and not whole:
        raise Unreadable("the feed breaks off before its first entry")
    if not (parsed.entries or parsed.version or feed):
        raise Unreadable("this is XML, but not a feed")
    inherited = _authors(feed) if parsed.version.startswith("atom") else []
    language = _language(feed.get("language"))
    entries = (_entry(item, url, inherited, language) for item in parsed.entries)
    made = make_feed(feed.get("title", ""), clean_link(feed.get("link"), url) or url, entries)
    moved_to = _text(feed, "itunes_new-feed-url")
    return replace(made, whole=whole, moved_to=moved_to if clean_link(moved_to, "") else None)


def _with_entities(xml: str, prolog: str) -> str:
    """Expand the feed's own entities, one level deep, once the result is known to fit."""
    entities = {name: double or single for name, double, single in _ENTITY.findall(prolog)}
    if not entities:
        return xml
    uses = Counter(reference[1] for reference in REFERENCE.finditer(xml))
    if len(xml) + sum(len(value) * uses[name] for name, value in entities.items()) > FEED_MEGABYTES * 10**6:
        raise Unreadable(f"the feed is over {FEED_MEGABYTES} MB once its entities are expanded")
    return REFERENCE.sub(lambda reference: entities.get(reference[1], reference[0]), xml)


def _mended(xml: str) -> tuple[str, bool]:
    """The XML with each stray "&" and "<" as text, and whether it is whole. Half an entry is left out."""
    try:
        expat.ParserCreate().Parse(xml, True)
    except expat.ExpatError:
        xml = _PIECE.sub(lambda piece: escape(resolved(piece[0])) if piece["sign"] else piece[0], xml)
    else:
        return xml, True
    xml = xml.translate(_FORBIDDEN)
    last = next((piece for piece in reversed(list(_PIECE.finditer(xml))) if piece["bound"]), None)
    if last is None:
        return xml, False
    if not last["bound"].startswith("/"):
        return xml[: last.start()], False
    return xml[: last.end()] + ">", not last["bound"].lower().endswith(("item", "entry"))


def _numbered(element: re.Match[str]) -> str:
    name = f"{element['name'].lower().replace(':', '.')}-{element.start()}"
    # Of an element that it does not know, feedparser keeps the attributes or else the text.
    is_file = name.startswith(("podcast", "media.subtitle"))
    return (
        f"<{name}{element['attributes'] or ''}/>" if is_file else f"<{name}>{element['text'] or ''}</{name}>"
    )


def _second_look(item: FeedParserDict, *names: str) -> list[Any]:
    return [
        value
        for name in names
        for key, value in item.items()
        if value and key.rstrip(digits) == name.replace(":", ".") + "-"
    ]


def _entry(item: FeedParserDict, base: str, feed_authors: list[str], language: str) -> RawEntry:
    source, links = item.get("source", {}), item.get("links", [])
    pages = sorted(
        (link for link in links if link["rel"] == "alternate"), key=lambda link: "html" not in link["type"]
    )
    files = [link for link in links if link["rel"] == "enclosure"] + item.get("media_content", [])
    files += [item["enc_enclosure"]] if isinstance(item.get("enc_enclosure"), dict) else []
    blurbs = [*_second_look(item, *_BLURBS), item.get("subtitle", "")]
    contents = [*map(_html, item.get("content", [])), *(_text(item, name) for name in _FULL_TEXTS)]
    return RawEntry(
        base=base,
        title=item.get("title") or _text(item, "itunes_title"),
        # Most guids that claim to be permalinks are mere numbers, so only a whole address counts.
        links=[
            *(link.get("href") for link in pages),
            _text(item, "feedburner_origlink"),
            clean_link(_text(item, "link"), ""),
        ],
        guid=_text(item, "id") or "".join(_second_look(item, "id")),
        published=next(filter(None, (parse_date(_text(item, name)) for name in _DATES)), None),
        authors=_authors(item) or _authors(source) or feed_authors,
        categories=[tag["label"] or tag["term"] or "" for tag in item.get("tags", [])],
        images=[
            *(picture.get("url", "") for picture in item.get("media_thumbnail", [])),
            item.get("image", {}).get("href", ""),
            *_second_look(item, "image"),
            _text(item, "news_image"),
            "" if item.get("authors") else _text(item, "href"),  # <image><url>, or else an author's page
        ],
        teaser=_html(item.get("summary_detail", {})) or plain_or_html(blurbs[0]),
        content=max(contents, key=len),
        enclosures=[_enclosure(item, file) for file in files],
        transcripts=_transcripts(item, language),
        source=source.get("title", ""),
        source_url=source.get("href") or source.get("link"),
        outlet=_text(item, "news_source"),
        discussion=Discussion(
            clean_link(_text(item, "comments"), base),
            comments=parse_count(_text(item, "slash_comments") or _text(item, "thr_total")),
        ),
    )


def _authors(owner: FeedParserDict) -> list[str]:
    names = [author.get("name") or author.get("email") for author in owner.get("authors", [])]
    named = [*filter(None, names), *_second_look(owner, "dc:creator")]
    return named or _second_look(owner, "author") or _second_look(owner, "itunes:author")


def _enclosure(item: FeedParserDict, file: dict[str, str]) -> Enclosure:
    duration = parse_duration(file.get("duration", "")) or parse_duration(_text(item, "itunes_duration"))
    url = file.get("href") or file.get("url") or file.get("resource", "")
    return Enclosure(url, file.get("type") or file.get("medium", ""), duration)


def _transcripts(item: FeedParserDict, language: str) -> list[Enclosure]:
    """Those in the feed's language, if there are any. One that names no language is in it."""
    offered = _second_look(item, "podcast:transcript", "media:subtitle")
    own = [each for each in offered if _language(each.get("language") or each.get("lang")) in ("", language)]
    return [
        Enclosure(each.get("url") or each.get("href", ""), each.get("type", "")) for each in own or offered
    ]


def _language(tag: str | None) -> str:
    return (tag or "").strip().lower()[:2]


def _html(detail: dict[str, str]) -> str:
    kind, text = detail.get("type", ""), detail.get("value", "")
    if "html" in kind:
        return text
    return plain_or_html(text, keep_lines=False) if kind == "text/plain" else ""


def _text(owner: FeedParserDict, name: str) -> str:
    """An element's text. In a feed that is still ill-formed, feedparser leaves its ampersands escaped."""
    value = dict.get(owner, name)  # feedparser's own `get` may answer with another element
    return value.replace("&amp;", "&") if isinstance(value, str) else ""
