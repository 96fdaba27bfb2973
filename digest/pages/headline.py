"""A page's title, and the heading that shows it."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest.markup.blocks import flattened
from digest.text.clean import one_line

# Titles differ from the headline at one end, by the site's name or a kicker.
_END = 25
_MOST_HEADINGS = 100


@dataclass(frozen=True, slots=True)
class Headline:
    """`text` is that of `node`, and `title` what the page calls itself."""

    node: LexborNode | None
    text: str
    title: str


def find_headline(tree: LexborHTMLParser, entry_title: str) -> Headline:
    """The heading that agrees with the page's or the entry's title, or else the longest <h1>."""
    title_tag = tree.head.css_first("title") if tree.head else None
    title = one_line(title_tag.text()) if title_tag else ""
    titles = f"{title}\n{entry_title}".casefold()
    first = _headings(tree, "h1")
    named = [(text, node) for text, node in first if _shares_an_end(one_line(text).casefold(), titles)] or [
        (text, node) for text, node in _headings(tree, "h2") if len(text) > 15 and text.casefold() in titles
    ]
    if not (candidates := named or first):
        return Headline(None, "", title)
    text, node = max(candidates, key=lambda heading: len(heading[0]))
    # A short heading that agrees with the title may be the site's name.
    is_title = not title or (named and 2 * len(text) > len(title))
    return Headline(node, text, one_line(text) if is_title else title)


def _headings(tree: LexborHTMLParser, tag: str) -> list[tuple[str, LexborNode]]:
    return [(text, node) for node in tree.tags(tag)[:_MOST_HEADINGS] if (text := _main_line(node))]


def _main_line(heading: LexborNode) -> str:
    """A heading may hold a kicker too, or, left open, the whole page."""
    return max((block.text for block in flattened(heading)[:3]), key=len, default="")


def _shares_an_end(text: str, titles: str) -> bool:
    return len(text) > 10 and (text[:_END] in titles or text[-_END:] in titles)
