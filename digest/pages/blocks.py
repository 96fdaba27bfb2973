"""From nested HTML to a flat run of paragraphs and headings."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from digest.text.sentences import CLOSERS, STOPS

UNSEEN = frozenset(
    {"script", "style", "svg", "noscript", "template", "iframe", "object", "video", "audio", "canvas"}
    | {"select", "textarea", "button", "figcaption", "rt", "rp", "annotation", "title", "noembed", "noframes"}
)
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = (
    HEADINGS
    | {"p", "br", "hr", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "caption", "blockquote", "pre"}
    | {"div", "section", "article", "main", "header", "footer", "aside", "nav", "figure", "form", "center"}
    | {"address", "details", "summary", "dialog", "fieldset", "menu"}
)
PHRASES = frozenset({"a", "b", "strong", "i", "em", "u", "code", "sub", "sup"})

_MAX_DEPTH = 500
# Tags that nest: all but those that are void, hold no markup, close themselves or may be left open.
_NESTING = re.compile(
    r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|option|[bh]r|img|input|link|meta|source|wbr|area|col|script|style)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)


class Block(NamedTuple):
    """A paragraph or heading, and the share of it that lies in links."""

    text: str
    heading: bool
    linked: float

    @property
    def is_link(self) -> bool:
        return self.linked > 0.8

    @property
    def is_sentence(self) -> bool:
        return self.text.rstrip(CLOSERS + " ")[-1:] in STOPS


def parse(html: str) -> LexborHTMLParser:
    """Parse as a browser with scripts does, to which a <noscript> is no markup."""
    tree = LexborHTMLParser(_shallow(html), options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    # Their bulk would slow every later walk.
    tree.strip_tags(["script", "style", "svg"])
    return tree


def _shallow(html: str) -> str:
    """Drop the tags that nest absurdly deep, because parsing takes time in the square of the depth."""
    if len(html) < 200_000 or html.count("<") < 15_000:
        return html
    depth = 0

    def kept(tag: re.Match[str]) -> str:
        nonlocal depth
        before, depth = depth, max(depth - 1, 0) if tag[1] else depth + 1
        return tag[0] if max(before, depth) <= _MAX_DEPTH else " "

    return _NESTING.sub(kept, html)


def blocks(root: LexborNode, skip: Callable[[LexborNode], bool] | None = None) -> Iterator[Block]:
    """The visible text inside an element, without the elements to `skip`."""
    pieces: list[str] = []
    linked = open_links = 0
    heading = False
    # A stack of our own, for pages nest deeper than Python recurses.
    entered: list[tuple[str | None, LexborNode | None]] = [("div", None)]
    node = root.first_child
    while entered:
        if node is None:
            tag, node = entered.pop()
            open_links -= tag == "a"
            opens_heading = False
        elif (text := node.text_content) is not None:
            if pieces or not text.isspace():
                pieces.append(text)
                linked += len(text.strip()) if open_links else 0
            node = node.next
            continue
        else:
            tag, child = node.tag, node.first_child
            if child is None or tag in UNSEEN or (skip and tag not in PHRASES and skip(node)):
                node, opens_heading = node.next, False
            else:
                entered.append((tag, node.next))
                open_links += tag == "a"
                node, opens_heading = child, tag in HEADINGS
        if tag in BLOCKS:
            if pieces:
                if text := "".join(pieces).strip():
                    text = " ".join(text.split()) if "\n" in text or "  " in text else text
                    yield Block(text, heading, linked / len(text))
                pieces, linked = [], 0
            heading = opens_heading
        elif tag in ("td", "th"):
            pieces.append(" ")
