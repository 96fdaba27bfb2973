"""From a page's bytes to its article."""

import trafilatura

from digest.errors import Unreadable
from digest.records import Document
from digest.text.clean import decode, paragraphs


def read_page(
    body: bytes, content_type: str | None, *, title: str = "", selector: str | None = None
) -> Document:
    """The article on a page, given its entry's title and its feed's CSS selector where known."""
    text = trafilatura.extract(decode(body, content_type), fast=True, include_comments=False)
    if not text:
        raise Unreadable("the page has no article text")
    return Document(paragraphs(text), title)
