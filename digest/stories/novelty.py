"""Whether a sentence or an article tells the reader anything new."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from digest.model.article import Article
from digest.stories.inputs import EarlierStory
from digest.text.sentences import fragments
from digest.text.words import terms

_PARAPHRASE = 0.6
# Stricter, because passing over a sentence costs less than passing over an article.
_CLOSE_PARAPHRASE = 0.75
# A copy may have short lines of its own (in bytes), and this share of longer ones.
_BYLINE = 40
_PLUGS = 0.1


@dataclass(frozen=True, slots=True)
class Known:
    """The fragments and terms of the sentences that the reader got, and the fragments of their articles.

    `leads` are the ids of the articles that led those stories.
    """

    said: Set[str]
    terms: Set[str]
    printed: Set[str]
    leads: tuple[int, ...]


def known_from(stories: Sequence[EarlierStory]) -> Known:
    said = [("\n".join(told.sentences), told.articles[0]) for told in stories]
    printed = [text for told in stories for a in told.articles for text in (a.title, a.text, *a.summary)]
    return Known(
        fragments("\n".join(text for text, _ in said)),
        {term for text, lead in said for term in terms(text, lead.language)},
        fragments("\n".join(printed)),
        tuple(dict.fromkeys(lead.id for _, lead in said)),
    )


def repeats(sentence: str, language: str, had: Set[str], share: float = _PARAPHRASE) -> bool:
    """Whether most of its terms, and all of its numbers, are among those that the reader has `had`."""
    own = set(terms(sentence, language))
    new = own - had
    return len(new) <= (1 - share) * len(own) and not any(term[0].isdigit() for term in new)


def is_stale(article: Article, known: Known) -> bool:
    """Whether it only reprints the known articles, or rewords what the reader got from them."""

    def is_new(fragment: str) -> bool:
        return fragment not in known.printed and not repeats(
            fragment, article.language, known.terms, _CLOSE_PARAPHRASE
        )

    gist = fragments("\n".join(article.summary) or article.title)
    if not gist or any(map(is_new, gist)):
        return False
    body = fragments(article.text)
    news = [fragment for fragment in body if len(fragment.encode()) > _BYLINE and is_new(fragment)]
    return len(news) <= _PLUGS * len(body)
