"""From a page's HTML to its article."""

from dataclasses import dataclass, replace

from selectolax.lexbor import LexborHTMLParser

from digest.markup.blocks import Block, as_document
from digest.markup.seen import as_seen, is_hidden
from digest.markup.tree import lineage, parse
from digest.model.document import Document
from digest.model.errors import Unreadable
from digest.pages import onward
from digest.pages.body import body_of, body_of_page
from digest.pages.headline import Headline, find_headline
from digest.pages.narrow import narrow
from digest.pages.state import article_in_state

# In characters. Under the first there is no article; under the second there may be only a notice.
_SHORTEST_ARTICLE = 200
_LONGEST_NOTICE = 500


@dataclass(frozen=True, slots=True)
class Visit:
    """What is known of a page before it is read: its entry's title, and which page of the article it is."""

    url: str = ""
    title: str = ""
    selector: str | None = None
    number: int = 1


@dataclass(frozen=True, slots=True)
class ArticlePage:
    """An article, or a part of one. `instead` is where to look for it when the page has next to no text."""

    document: Document
    address: str = ""
    instead: str | None = None
    next_page: str | None = None


def read_html(html: str, visit: Visit) -> ArticlePage:
    tree = parse(html)
    headline = find_headline(tree, visit.title)
    selected = _selected(tree, visit.selector) if visit.selector else []
    document = as_document(selected) if selected else _extracted(tree, headline, html, visit.title)
    is_bare = len(document.text) < _SHORTEST_ARTICLE and not selected and visit.url
    if is_bare and (target := onward.refresh_target(html, visit.url)):
        return ArticlePage(Document(""), instead=target)
    return ArticlePage(
        replace(document, title=headline.title),
        onward.own_address(tree, visit.url),
        onward.amp_page(tree, visit.url) if is_bare else None,
        onward.next_page(tree, visit.url, visit.number),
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


def _extracted(tree: LexborHTMLParser, headline: Headline, html: str, title: str) -> Document:
    """The narrowed page. Only where that is little are the costlier ways tried."""
    found = as_document(narrow(tree.body, headline) if tree.body else [])
    if len(found.text) < _LONGEST_NOTICE:
        found = _fuller(found, article_in_state(html, [title, headline.title]))
    if len(found.text) < _SHORTEST_ARTICLE:
        found = _fuller(found, as_document(line for line in body_of_page(html) if line.text != headline.text))
    return found


def _fuller(found: Document, other: Document) -> Document:
    return other if len(other.text) > max(2 * len(found.text), _SHORTEST_ARTICLE) else found
