"""Articles as rows of weighted terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from digest.model.article import Article
from digest.stories.counting import count_terms
from digest.stories.sparse import Floats, Indices, Mask, unit, with_values
from digest.text.sentences import fragments
from digest.text.words import terms

# In bytes of UTF-8, which measure what is said more evenly across scripts than characters do.
_OPENING = 550
_READ = 1900
_DATED = 800
# Rarity is reckoned as if this many unrelated articles were there too, so that it means something among two.
_UNSEEN = 60
# Among more than a few articles, a term that only one has is as likely a quirk as a sign of another event.
_UNIQUE, _FEW = 0.5, 10
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class Vectors:
    """What is compared, with a row for each article.

    Rows are scaled to length one (those of `title` to sum nearly to one) and then lose the terms that no
    other article has. `length` counts distinct terms, `peers` the articles in the same language, and
    `weekdays` has a bit for each day that the opening names.
    """

    whole: csr_array
    opening: csr_array
    names: csr_array
    numbers: csr_array
    title: csr_array
    has_names: Mask
    length: Indices
    peers: Indices
    site: Indices
    weekdays: Indices


def vectorize(articles: Sequence[Article]) -> Vectors:
    """Weigh each article's terms by place, count and rarity."""
    sites: dict[str, int] = {}
    site = [sites.setdefault(_site(article), len(sites)) for article in articles]
    counts, is_name, is_number = count_terms(_parts(articles, site))
    title = 3 * counts[0::3]
    opening = title + 2 * counts[1::3]
    whole = opening + counts[2::3]
    del counts

    languages = Counter(article.language for article in articles)
    peers = np.array([languages[article.language] for article in articles], np.int32)
    users = np.bincount(whole.indices, minlength=whole.shape[1])
    rarity, shared = _rarity(whole, users, peers), users > 1
    for matrix in (title, opening, whole):
        matrix.sort_indices()
        matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
    title = with_values(title, title.data / np.repeat(title.sum(axis=1) + 1, np.diff(title.indptr)))
    return Vectors(
        whole=unit(whole)[:, shared],
        opening=unit(opening)[:, shared],
        names=unit(whole[:, is_name])[:, shared[is_name]],
        numbers=unit(whole[:, is_number])[:, shared[is_number]],
        title=title[:, shared],
        has_names=whole @ is_name > 0,
        length=np.diff(whole.indptr),
        peers=peers,
        site=np.array(site),
        weekdays=np.array([_weekdays(article.text[:_DATED]) for article in articles]),
    )


def _site(article: Article) -> str:
    """Where it was published, whichever feed led there."""
    if article.kind == "newsletter" and not article.url:
        return article.outlet
    return (article.url or article.feed).partition("//")[2].partition("/")[0].lower().removeprefix("www.")


def _parts(articles: Sequence[Article], sites: Sequence[int]) -> Iterator[tuple[str, str]]:
    """Each article's title, opening and further text, with its language."""
    texts = [_start(article.text, _READ) for article in articles]
    uses = Counter((site, each) for site, text in zip(sites, texts, strict=True) for each in fragments(text))
    repeating = {site for (site, _), count in uses.items() if count > 1}
    for article, site, whole in zip(articles, sites, texts, strict=True):
        repeats = [each for each in fragments(whole) if uses[site, each] > 1] if site in repeating else ()
        text = _without(article, whole, repeats) if repeats else whole
        opening = _start(text, _OPENING)
        for part in (article.title, opening, text[len(opening) :]):
            yield part, article.language


def _without(article: Article, text: str, repeats: list[str]) -> str:
    """What a site repeats makes its articles look alike. It stays if it is about the title."""
    title = set(terms(article.title, article.language))
    if len(title.intersection(terms("\n".join(repeats), article.language))) < max(3, len(title) / 2):
        for fragment in sorted(repeats, reverse=True):
            text = text.replace(fragment, "")
    return text


def _start(text: str, size: int) -> str:
    """About the first `size` bytes, with the last word whole."""
    cut = len(text[:size].encode()[:size].decode(errors="ignore"))
    return text[: max(cut, text.find(" ", cut, cut + 20))]


def _rarity(counts: csr_array, users: Indices, peers: Indices) -> Floats:
    """Inverse document frequency within a language, or a minority's everyday words would look rare."""
    among = users.astype(np.int32)
    np.maximum.at(among, counts.indices, np.repeat(peers, np.diff(counts.indptr)))
    unique = _UNIQUE + (1 - _UNIQUE) * _FEW / (among + _FEW)
    rarity: Floats = np.log((among + _UNSEEN) / users.clip(1)) * np.where(users == 1, unique, 1)
    return rarity.astype(np.float32)


def _weekdays(text: str) -> int:
    return sum(1 << number for number, day in enumerate(_WEEKDAYS) if day in text)
