"""A page's title, and the heading that shows it."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest.text.clean import one_line

# Titles differ from the headline at one end, by the site's name or a kicker.
_END = 25
_MOST_HEADINGS = 100
_LONGEST = 500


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
    named = [(text, node) for text, node in first if _shares_an_end(text.casefold(), titles)] or [
        (text, node) for text, node in _headings(tree, "h2") if len(text) > 15 and text.casefold() in titles
    ]
    if not (candidates := named or first):
        return Headline(None, "", title)
    text, node = max(candidates, key=lambda heading: len(heading[0]))
    # A short heading that agrees with the title may be the site's name.
    is_title = not title or (named and 2 * len(text) > len(title))
    return Headline(node, text, text if is_title else title)


def _headings(tree: LexborHTMLParser, tag: str) -> list[tuple[str, LexborNode]]:
    """One that was left open holds the whole page."""
    found = ((one_line(node.text()), node) for node in tree.tags(tag)[:_MOST_HEADINGS])
    return [(text, node) for text, node in found if 0 < len(text) < _LONGEST]


def _shares_an_end(text: str, titles: str) -> bool:
    return len(text) > 10 and (text[:_END] in titles or text[-_END:] in titles)
