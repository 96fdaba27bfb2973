"""Parsing HTML, and finding one's way in the result."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urldefrag

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError
from w3lib.html import get_meta_refresh

from digest.model.errors import UsageError

UNSEEN = frozenset(
    {"script", "style", "svg", "noscript", "template", "iframe", "object", "video", "audio", "canvas"}
    | {"select", "textarea", "button", "figcaption", "rt", "rp", "annotation", "title", "noembed", "noframes"}
)
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BOXES = frozenset(
    {"div", "section", "article", "main", "header", "footer", "aside", "nav", "figure", "form", "center"}
    | {"address", "details", "summary", "dialog", "fieldset", "menu", "dl", "dt", "dd"}
)
"""The blocks that say nothing of their text."""
BLOCKS = BOXES | HEADINGS | {"p", "br", "hr", "li", "ul", "ol", "tr", "table", "caption", "blockquote", "pre"}
PHRASES = frozenset({"a", "b", "strong", "i", "em", "u", "code", "sub", "sup", "img"})
_LONGEST_WAIT = 15


def parse(html: str) -> LexborHTMLParser:
    """Parse as a browser with scripts does, to which a <noscript> is no markup."""
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    # Their bulk would slow every later walk.
    tree.strip_tags(["script", "style", "svg"])
    return tree


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """An element and its ancestors."""
    while node is not None:
        yield node
        node = node.parent


def following(node: LexborNode) -> Iterator[LexborNode]:
    """What comes after a node, within its parent."""
    while after := node.next:
        yield (node := after)


def attribute(node: LexborNode, name: str) -> str:
    return node.attrs.get(name) or ""


def refresh_target(html: str, url: str) -> str | None:
    """Where a meta refresh soon sends the visitor."""
    with suppress(ValueError):
        seconds, target = get_meta_refresh(html, url, ignore_tags=("script",))
        if target and (seconds or 0) <= _LONGEST_WAIT and urldefrag(target).url != urldefrag(url).url:
            return target
    return None


def check_selector(selector: str) -> None:
    """Refuse what is no CSS selector."""
    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        raise UsageError(f'"{selector}" is no CSS selector. Write one such as "div.article-body".') from None
