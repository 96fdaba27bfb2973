"""The links of a web page, each with what the page shows around it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest.feeds.links import canonical, clean_link
from digest.markup.tree import attribute, lineage
from digest.text.clean import one_line

HEADINGS = "h1, h2, h3, h4, h5, h6"
MOST_LINKS = 5000
_DEEPEST = 60
_CARD_DEPTH = 6
_LONGEST_LABEL = 18
_LONGEST_TITLE = 200
_TITLE = f'{HEADINGS}, [class*="title" i], [class*="headline" i], [class*="heading" i]'


@dataclass(frozen=True, slots=True)
class PageLink:
    """`path` is the link's element with its ancestors. `key` is the same for all links to one page.

    `card` is what the page shows with it, and `title` is its `label` or else its card's headline.
    """

    url: str
    key: str
    label: str
    is_heading: bool
    path: tuple[LexborNode, ...]
    card: LexborNode
    title: str = ""

    @property
    def style(self) -> tuple[str, ...]:
        """What the links of one list have in common."""
        return (*(node.tag or "" for node in self.path), *map(_first_class, self.path[:2]))

    @property
    def has_headline(self) -> bool:
        """Whether its title is set as one, in the link or beside it."""
        return self.is_heading or (self.title != self.label and self.card.css_first(HEADINGS) is not None)


def base_address(page: LexborHTMLParser, url: str) -> str:
    declared = page.css_first("base[href]")
    return (declared and clean_link(declared.attributes["href"], url)) or url


def page_links(anchors: list[LexborNode], base: str) -> Iterator[PageLink]:
    for anchor in anchors[:MOST_LINKS]:
        href = attribute(anchor, "href").strip()
        if href.startswith("#") or not (url := clean_link(href, base)):
            continue
        path = tuple(node for node in islice(lineage(anchor), _DEEPEST) if node.is_element_node)
        inner = next(filter(None, map(text_of, anchor.css(HEADINGS) + anchor.css(_TITLE))), "")
        label = inner or _headline_in(anchor) or attribute(anchor, "aria-label") or attribute(anchor, "title")
        is_heading = bool(inner) or (bool(text_of(anchor)) and any(map(_is_title, path[:3])))
        yield PageLink(url, canonical(url), one_line(label), is_heading, path, anchor)


def titled(links: list[PageLink]) -> list[PageLink]:
    """The links of a list, each in the largest element that holds none of the others, and with a title."""
    targets = {(node.mem_id, link.key) for link in links for node in link.path[:_CARD_DEPTH]}
    holders = Counter(node for node, _ in targets)
    labels = Counter(label for label, _ in {(link.label, link.key) for link in links})
    found = []
    for link in links:
        own = [
            node for node in link.path[: _CARD_DEPTH if len(links) > 1 else 3] if holders[node.mem_id] == 1
        ]
        # A label that several links share, such as "Read more", is no title.
        is_title = link.label and (link.is_heading or labels[link.label] == 1)
        if title := link.label if is_title else _headline(own[-1]):
            found.append(replace(link, card=own[-1], title=title))
    return found


def _headline(node: LexborNode) -> str:
    titles = [*map(text_of, node.css(HEADINGS) + node.css(_TITLE))]
    titles += [one_line(attribute(picture, "alt")) for picture in node.css("img[alt]")]
    return next((title for title in titles if 0 < len(title) <= _LONGEST_TITLE), "")


def text_of(node: LexborNode) -> str:
    return one_line(node.text(separator=" ")[:2000]).replace(" ,", ",").replace(" ’", "’")


def _headline_in(anchor: LexborNode) -> str:
    """A link around a whole card also holds a label, a date and a teaser, each in an element of its own."""
    pieces, pending = [], [anchor]
    while pending:
        if (node := pending.pop(0)).text(deep=False).strip():
            pieces.append(text_of(node))
        else:
            pending += node.iter()
    return max(pieces, key=_likeness_to_headline, default="")


def _likeness_to_headline(text: str) -> float:
    """Its letters, of which few count in a teaser, which ends as a sentence does."""
    letters = sum(map(str.isalpha, text))
    return min(letters, _LONGEST_LABEL) if text.endswith((".", "…")) else letters


def _is_title(node: LexborNode) -> bool:
    return node.tag in HEADINGS.split(", ") or any(
        map(attribute(node, "class").lower().count, ("title", "headline", "heading"))
    )


def _first_class(node: LexborNode) -> str:
    return "".join(filter(str.isalpha, attribute(node, "class").strip().partition(" ")[0]))
