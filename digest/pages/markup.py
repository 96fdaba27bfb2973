"""The plain text of a feed's HTML."""

import re

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from digest.errors import UsageError
from digest.text.clean import paragraphs

_BLOCK = re.compile(r"(?=</?(?:p|div|br|li|h[1-6]|tr|blockquote|pre)\b)", re.IGNORECASE)


def plain_text(markup: str) -> str:
    """A teaser or content, in HTML or plain text, as one paragraph a line."""
    if _BLOCK.search(markup):
        markup = _BLOCK.sub("\n", " ".join(markup.split()))
    tree = LexborHTMLParser(markup)
    tree.strip_tags(["script", "style", "figcaption"])
    return paragraphs(tree.text())


def check_selector(selector: str) -> None:
    """Refuse what is no CSS selector."""
    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        raise UsageError(f'"{selector}" is no CSS selector. Write one such as "div.article-body".') from None
