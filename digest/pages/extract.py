"""From a page's HTML to its article."""

import re
from dataclasses import dataclass, replace
from html import unescape
from itertools import islice

from selectolax.lexbor import LexborHTMLParser

from digest.markup.blocks import Block, as_document
from digest.markup.paywall import cut_at_paywall
from digest.markup.seen import as_seen, is_hidden
from digest.markup.tree import attribute, lineage, parse, refresh_target
from digest.model.document import Document
from digest.model.errors import Unreadable
from digest.pages import onward
from digest.pages.body import body_of, pulled
from digest.pages.container import find_container
from digest.pages.headline import Headline, find_headline
from digest.pages.narrow import narrow
from digest.pages.state import article_in_state
from digest.text.clean import one_line

# In characters. Under the first there is no article; under the second there may be only a notice.
_SHORTEST_ARTICLE = 200
_LONGEST_NOTICE = 500
# Of saved pages that call themselves paid, the cut ones have under 900 characters, the whole over 2,000.
_LONGEST_OPENING = 1200
_PAID = re.compile(r'"isAccessibleForFree"\s*:\s*"?[Ff]alse')
_PAYWALL_WITHIN = 3


@dataclass(frozen=True, slots=True)
class PageVisit:
    """What is known of a page before it is read: its entry's title, and which page of the article it is."""

    url: str = ""
    title: str = ""
    selector: str | None = None
    number: int = 1


@dataclass(frozen=True, slots=True)
class ArticlePage:
    """An article, or a part of one. `instead` is where to look for it when the page has next to no text.

    A preview ends at a paywall. `description` is the publisher's own line about the article.
    """

    document: Document
    address: str = ""
    instead: str | None = None
    next_page: str | None = None
    is_preview: bool = False
    description: str = ""


def read_html(html: str, visit: PageVisit) -> ArticlePage:
    tree = parse(html)
    headline = find_headline(tree, visit.title)
    found, is_cut = _selected(tree, visit.selector) if visit.selector else [], False
    is_selected = bool(found)
    if tree.body and not is_selected:
        container = find_container(tree.body, headline.node)
        *_, surroundings = islice(lineage(container.node), _PAYWALL_WITHIN)
        is_cut = cut_at_paywall(surroundings, holding="a, button")
        found = narrow(container, headline)
    document = (
        as_document(found) if is_selected else _or_fuller(as_document(found), headline, html, visit.title)
    )
    is_bare = len(document.text) < _SHORTEST_ARTICLE and not is_selected and visit.url
    if is_bare and (target := refresh_target(html, visit.url)):
        return ArticlePage(Document(""), instead=target)
    may_be_cut = len(document.text) < _LONGEST_OPENING or document.text.endswith(("…", "..."))
    description = tree.css_first('meta[property="og:description"]')
    return ArticlePage(
        replace(document, title=headline.title),
        onward.own_address(tree, visit.url),
        onward.amp_page(tree, visit.url) if is_bare else None,
        onward.next_page(tree, visit.url, visit.number),
        is_cut or (may_be_cut and _PAID.search(html) is not None),
        # Many sites escape it twice.
        one_line(unescape(attribute(description, "content"))) if description else "",
    )


def continued(begun: Document, following: Document) -> Document:
    """An article with its next page, less the lines that each of its pages has."""
    seen = set(begun.text.split("\n"))
    new = [line for line in following.lines if line[0] not in seen]
    if not new:
        raise Unreadable("it has nothing new")
    return as_document((Block(*line) for line in begun.lines + new), begun.title)


def _selected(tree: LexborHTMLParser, selector: str) -> list[Block]:
    """The body of the selector's matches, each once where they nest."""
    matches = tree.css(selector)
    ids = {match.mem_id for match in matches}
    outermost = [match for match in matches if ids.isdisjoint(each.mem_id for each in lineage(match.parent))]
    for match in outermost:
        as_seen(match, is_hidden)
    return body_of(*outermost)


def _or_fuller(found: Document, headline: Headline, html: str, title: str) -> Document:
    """Only where the container gave little are the costlier ways tried."""
    if len(found.text) < _LONGEST_NOTICE:
        found = _fuller(found, article_in_state(html, [title, headline.title]))
    if len(found.text) < _SHORTEST_ARTICLE:
        found = _fuller(found, as_document(line for line in pulled(html) if line.text != headline.text))
    return found


def _fuller(found: Document, other: Document) -> Document:
    return other if len(other.text) > max(2 * len(found.text), _SHORTEST_ARTICLE) else found
