"""A page of hits with each story's reports folded into one, what was perhaps meant, and related articles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain, islice
from string import ascii_lowercase

from digest.archive.highlight import excerpt
from digest.archive.results import Findings, Hit
from digest.model.article import Article
from digest.store import articles, index, story_links, vocabulary
from digest.store.database import Transaction
from digest.store.index import Spelling
from digest.store.matches import Matches, newest_first
from digest.store.ranking import Ranking
from digest.store.selection import Selection
from digest.text.folding import TOKEN, fold, tokens
from digest.text.query import Phrase, asked, parse
from digest.text.stop_words import stop_words

_CHUNK = 100
_MOST_WORDS = 12
_LIKENESS, _LEAST = 0.25, 1.3
"""A related article has this share of the article's own score, and more than one rare word could earn."""
_MOST_CORRECTED, _MOST_GUESSES = 4, 8
_ALPHABET = 48


def find(
    tx: Transaction, typed: str, selection: Selection, page: range, *, by_date: bool, folded: bool
) -> Findings:
    """The articles with every telling word and then, where those are few, the best with some."""
    languages = vocabulary.languages(tx) if typed else []
    matches = Matches(tx, replace(selection, query=selection.query and asked(typed, languages)))
    total, partial = matches.count(), matches.partial()
    if by_date:
        partial = list(newest_first(tx, set(partial)))
    ordered = chain(matches.newest_first() if by_date else matches.best_first(), partial)
    stories = _by_story(tx, matches, partial, ordered) if folded else ([id_] for id_ in ordered)
    shown = list(islice(stories, page.start, page.stop))
    loaded = {each.id: each for each in articles.load(tx, list(chain(*shown)))}
    hits = tuple(hit(typed, *(loaded[id_] for id_ in story), partial=story[0] in partial) for story in shown)
    mended = typed if total else _mended(tx, typed)
    is_better = mended != typed and Matches(tx, replace(selection, query=asked(mended, languages))).count()
    return Findings(hits, bool(hits and next(stories, None)), total, mended if is_better else None)


def related(tx: Transaction, article: Article) -> list[int]:
    """The articles of its time that a search for its commonest words finds."""
    words = Counter(tokens(" ".join((*(article.title, *article.topics) * 2, article.text))))
    small = set(map(fold, stop_words(article.language)))
    telling = [word for word, _ in words.most_common() if word not in small][:_MOST_WORDS]
    ranking = Ranking(tx, [[Spelling(Phrase((word,), any_form=True))] for word in telling], near=article.id)
    scores = ranking.best(ranking.with_some())
    own = scores.pop(article.id, max(scores.values(), default=0))
    return [id_ for id_, score in scores.items() if score >= max(_LIKENESS * own, _LEAST)]


def slips(word: str) -> set[str]:
    """The words that are one letter more, less, changed or swapped. A script's letters lie close together."""
    last = max(map(ord, word))
    letters = ascii_lowercase if word.isascii() else list(map(chr, range(last - _ALPHABET, last + _ALPHABET)))
    found = set()
    for head, tail in ((word[:place], word[place:]) for place in range(len(word) + 1)):
        found |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        found |= {head + letter + rest for letter in letters for rest in (tail, tail[1:])}
    return found - {word}


def _by_story(
    tx: Transaction, matches: Matches, partial: Sequence[int], ordered: Iterator[int]
) -> Iterator[list[int]]:
    """Each story's first hit, followed by its other reports that were found."""
    seen = set[int]()
    while chunk := list(islice(ordered, _CHUNK)):
        beside = story_links.beside(tx, chunk)
        found = matches.of(set(chain(*beside.values()))).union(partial)
        for id_ in chunk:
            if id_ not in seen:
                story = [id_, *sorted(found.intersection(beside[id_]) - seen)]
                seen.update(story)
                yield story


def _mended(tx: Transaction, typed: str) -> str:
    """With a slip mended in each word that no article has in any form."""
    phrases = [each for each in parse(typed).phrases if not each.prefix]
    words = {word for each in phrases for word in each.words if 3 <= len(word) <= 30}
    better = {}
    for word in sorted(words - vocabulary.known(tx, words))[:_MOST_CORRECTED]:
        if not index.count(tx, vocabulary.spellings(tx, [Phrase((word,), any_form=True)])):
            # People seldom get the first letter wrong.
            guesses = sorted((each[0] != word[0], each) for each in vocabulary.known(tx, slips(word)))
            likely = [guess for _, guess in guesses[:_MOST_GUESSES]]
            better[word] = max(
                likely, key=lambda each: index.count(tx, [Spelling(Phrase((each,)))]), default=""
            )
    return TOKEN.sub(lambda word: better.get(fold(word[0]).lower()) or word[0], typed)


def hit(typed: str, article: Article, *others: Article, partial: bool = False) -> Hit:
    found = excerpt("\n".join((article.title, *article.summary)), article.text, typed, article.language)
    values = {field.name: getattr(article, field.name) for field in fields(Article)}
    return Hit(**values, excerpt=found, others=others, partial=partial)
