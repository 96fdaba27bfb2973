"""Telling an article from the consent wall, paywall or bot check in front of it."""

from digest.records import Document
from digest.text.language import detect
from digest.text.words import terms


def is_wall(page: Document, title: str, teaser: str) -> bool:
    """Whether a page shows something else than the article that an entry announced."""
    if len(page.text) > 1500 or not teaser:
        return False
    language = detect(teaser)
    promised = set(terms(f"{title} {teaser}", language))
    return len(promised.intersection(terms(page.text, language))) < 0.15 * len(promised)
