"""Lists of feeds: OPML in and out, and plain lists of addresses in."""

import re
from collections.abc import Iterable
from xml.etree import ElementTree

from digest.feeds.address_list import Subscription, listed_addresses, with_scheme
from digest.feeds.links import clean_link, feed_key, without_reader_scheme
from digest.feeds.opml import OWN_TITLE, outlines
from digest.feeds.well_known import known_feed
from digest.model.errors import UsageError
from digest.text.addresses import redacted, without_login
from digest.text.clean import decode, one_line, shorten

_MARKUP = re.compile(r"<(?:(opml|outline)\b|(?:!doctype|html|rss|feed|rdf:RDF|\?xml)[\s>])", re.IGNORECASE)
_FEED_SIGNS = ("rss", "atom", "feed", "xml", "flux")
_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".ico")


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
    for each in outlines(text) if is_opml else listed_addresses(text, _FEED_SIGNS):
        # Unlike an article's link, a feed's address keeps its login and every parameter.
        url, name = with_scheme(without_reader_scheme(one_line(each.url))), one_line(each.name)
        if clean_link(url, "") and not url.lower().endswith(_PICTURES):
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
    ElementTree.SubElement(ElementTree.SubElement(opml, "head"), "title").text = OWN_TITLE
    folders = {"": ElementTree.SubElement(opml, "body")}
    for feed in subscriptions:
        section, name = one_line(feed.section), one_line(feed.name or feed.url)
        if section not in folders:
            folders[section] = ElementTree.SubElement(folders[""], "outline", text=section, title=section)
        kind = "HTML" if feed.is_page else "rss"
        ElementTree.SubElement(folders[section], "outline", type=kind, text=name, title=name, xmlUrl=feed.url)
    ElementTree.indent(opml)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(opml, encoding="unicode")}\n'
