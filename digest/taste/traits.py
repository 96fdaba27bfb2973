"""The traits by which articles are compared: words, topics, categories, outlet and author.

A trait is a word's bare stem, or a mark for its kind and a name in lower case.
"""

from digest.model.article import Article
from digest.model.taste import TraitKind
from digest.text.words import terms

CHARACTERS = 2500
"""So much of a text is read."""
MARKS: dict[TraitKind, str] = {"topic": "*", "category": "#", "outlet": "@", "author": "~"}
_KINDS = {mark: kind for kind, mark in MARKS.items()}
_CATEGORIES = 12
# What blog software fills in when the writer has not.
_UNSAID = frozenset({"", "uncategorized", "uncategorised", "admin"})


def traits(article: Article) -> list[str]:
    """Each as often as it occurs, with the title's words twice and the categories' three times."""
    named = _labels(article)
    categories = [name.replace("_", " ") for trait, name in named.items() if kind_of(trait) == "category"]
    text = article.text[:CHARACTERS] or " ".join(article.summary)
    found = terms(" ".join([text, *[article.title] * 2, *categories * 3]), article.language)
    return [*(term for term in found if not term.isdigit()), *named]


def _labels(article: Article) -> dict[str, str]:
    """The traits that are no words, each as the article writes it."""
    names = article.topics, article.categories[:_CATEGORIES], [article.outlet], [article.author or ""]
    return {
        mark + name.casefold(): name
        for mark, own in zip(MARKS.values(), names, strict=True)
        for name in own
        if name.casefold() not in _UNSAID
    }


def kind_of(trait: str) -> TraitKind:
    return _KINDS.get(trait[0], "word")


def is_about(article: Article, name: str) -> bool:
    own = set(terms(name.replace("_", " "), article.language))
    return bool(own) and own.issubset(traits(article))
