"""Lists of feeds: OPML in and out, and plain lists of addresses in.

Exports are often ill-formed, with bare ampersands, and quotes or tags within values. An XML parser
loses feeds there, even when it recovers, so the tags are matched one by one.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from digest.feeds.address_list import Subscription, listed_addresses, with_scheme
from digest.feeds.field_text import resolved
from digest.feeds.links import clean_link, feed_key, is_picture, without_reader_scheme
from digest.feeds.outlets import outlet_name
from digest.feeds.well_known import known_feed
from digest.model.errors import UsageError
from digest.text.addresses import redacted, without_login
from digest.text.clean import decode, one_line, shorten

_MARKUP = re.compile(r"<(?:(opml|outline)\b|(?:!doctype|html|rss|feed|rdf:RDF|\?xml)[\s>])", re.IGNORECASE)
_FEED_SIGNS = ("rss", "atom", "feed", "xml", "flux")

_OWN_TITLE = "Digest feeds"
"""In our own exports, names and sections are the user's choice and need no tidying."""
_DEEPEST = 50
_OUTLINE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(/?)(outline\b(?:[^<]++|<(?!/?(?:outline|body|opml)\b|!--))*+)",
    re.IGNORECASE | re.DOTALL,
)
# A quote ends a value only before another attribute or the end of the tag.
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-]) ([\w:.-]++) \s*=\s*
        (?: (["']) (.{0,8000}?) \2 (?= \s*+ (?: [\w:.-]++\s*= | /?> | \Z ) ) | ([^\s"'<>]+) )""",
    re.VERBOSE | re.DOTALL,
)


def read_subscriptions(body: bytes) -> tuple[list[Subscription], list[str]]:
    """The distinct feeds of an OPML file or a list of addresses, and the names of what is no feed."""
    text = decode(body)
    is_opml = any(markup := _MARKUP.findall(text))
    if markup and not is_opml and "\0" not in text:
        raise UsageError(
            "this is a page or a feed, not a list of feeds. Use `digest feeds add` with its address."
        )
    found: dict[str, Subscription] = {}
    skipped = []
    # An export is taken whole: its reader has polled each spelling as a feed of its own.
    key = without_login if is_opml else feed_key
    for each in _outlines(text) if is_opml else listed_addresses(text, _FEED_SIGNS):
        # Unlike an article's link, a feed's address keeps its login and every parameter.
        url, name = with_scheme(without_reader_scheme(one_line(each.url))), one_line(each.name)
        if (link := clean_link(url, "")) and not is_picture(link):
            feed = (not is_opml and known_feed(url)) or url.replace(" ", "%20")
            found.setdefault(
                key(feed),
                Subscription(feed, name if name != url else "", one_line(each.section), each.is_page),
            )
        else:
            skipped.append(shorten(redacted(url or name), 100))
    if not found:
        raise UsageError(
            "no feed addresses found. Give an OPML file, or a list with an address on each line."
        )
    return list(found.values()), list(filter(None, skipped))


def write_opml(subscriptions: Iterable[Subscription]) -> str:
    """OPML 2.0, with a folder for each section."""
    opml = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(opml, "head"), "title").text = _OWN_TITLE
    folders = {"": ElementTree.SubElement(opml, "body")}
    for feed in subscriptions:
        section, name = one_line(feed.section), one_line(feed.name or feed.url)
        if section not in folders:
            folders[section] = ElementTree.SubElement(folders[""], "outline", text=section, title=section)
        kind = "HTML" if feed.is_page else "rss"
        ElementTree.SubElement(folders[section], "outline", type=kind, text=name, title=name, xmlUrl=feed.url)
    ElementTree.indent(opml)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(opml, encoding="unicode")}\n'


@dataclass(slots=True)
class _Folder:
    name: str
    feeds: int = 0


def _outlines(opml: str) -> Iterator[Subscription]:
    """Every outline that is no folder."""
    found = []
    folders: list[_Folder] = []
    for closing, tag in _OUTLINE.findall(opml):
        if closing or not tag:
            folders = folders[:-1] if closing else folders
            continue
        values = {name.lower(): resolved(quoted or bare) for name, _, quoted, bare in _ATTRIBUTE.findall(tag)}
        name = values.get("title") or values.get("text", "")
        is_feed = values.get("type", "").lower() in ("rss", "atom")
        address = values.get("xmlurl") or (values.get("url", "") if is_feed else "")
        is_open = not tag.rstrip().endswith("/>")
        if address or "htmlurl" in values or "url" in values or (is_feed and not is_open):
            found.append((address, name, values, folders))
            for folder in folders:
                folder.feeds += 1
            name = ""
        if is_open:
            folders = [*folders[-_DEEPEST:], _Folder(name)]
    is_ours = f"<title>{_OWN_TITLE}</title>" in opml
    for address, name, values, around in found:
        section = around[-1].name if around else ""
        if not is_ours:
            section = _section(name, around) or _category(values)
            site = clean_link(values.get("htmlurl") or address, "") or ""
            name = name if name == address else outlet_name(one_line(name), site)
        # FreshRSS calls a page that it scrapes "HTML+XPath".
        yield Subscription(address, name, section, is_page=values.get("type", "").lower().startswith("html"))


def _section(feed_name: str, around: list[_Folder]) -> str:
    """The innermost folder, but for one that only wraps this feed under the feed's own name."""
    own = feed_name.strip().casefold()
    names = (each.name for each in reversed(around) if each.feeds > 1 or each.name.strip().casefold() != own)
    return next(filter(None, names), "")


def _category(values: dict[str, str]) -> str:
    """The last step of the first path in a list such as "/Sport/Sailing,/Local"."""
    return values.get("category", "").partition(",")[0].strip(" /").rpartition("/")[2]
