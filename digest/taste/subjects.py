"""A reader's examples as named subjects. Each example is in one, so what is shown is all that ranks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log

from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from digest.model.article import Article
from digest.model.taste import Example, Preference, TraitKind
from digest.taste.leanings import vectors
from digest.taste.traits import traits
from digest.text.words import terms

_ONE_SUBJECT = 0.055
_IN_A_NAME = 3
_CONTENT: dict[TraitKind, float] = {"word": 1, "category": 0.1, "topic": 0.2, "author": 0, "outlet": 0}


def subjects(
    examples: Sequence[Example], taught_by: Mapping[int, Article], usual: Sequence[Article]
) -> Iterator[Preference]:
    """The wanted ones first, and of those the largest. What the `usual` articles have too tells nothing."""
    described = [*(each.traits for each in examples), *(traits(a) for a in usual if a.id not in taught_by)]
    rows = vectors(described, _CONTENT)[: len(examples)]
    users = Counter(trait for each in described for trait in set(each))
    rarity = {trait: log((len(described) + 10) / count) for trait, count in users.items()}
    distances = squareform(1 / (1 + (rows @ rows.T).toarray()), checks=False)
    numbers = (
        fcluster(linkage(distances, "average"), 1 / (1 + _ONE_SUBJECT), "distance") if len(distances) else [0]
    )
    found = defaultdict(list)
    for example, number in zip(examples, numbers, strict=False):
        found[example.wanted, number].append(example)
    for own in sorted(found.values(), key=lambda own: (not own[0].wanted, -len(own))):
        articles = [taught_by[each.article] for each in own]
        name = _name(articles, [set(each.traits) for each in own], rarity) if len(own) > 1 else ""
        name = name or articles[0].title or articles[0].outlet
        yield Preference(name, own[0].wanted, {each.id: each.title for each in articles})


def _name(articles: Sequence[Article], described: Sequence[set[str]], rarity: Mapping[str, float]) -> str:
    """The categories, topics and topics' last words that most of the articles have, and few others."""
    stems = {
        name: stems
        for article in articles
        for topic in (*article.categories, *article.topics)
        for name in (topic, *topic.split()[-1:])
        if (stems := set(terms(name, article.language)))
    }

    def fit(name: str) -> float:
        return sum(stems[name] <= each for each in described) ** 2 * max(
            rarity.get(stem, 0) for stem in stems[name]
        )

    names: list[str] = []
    for name in sorted(stems, key=fit, reverse=True):
        if len(names) < _IN_A_NAME and all(stems[name].isdisjoint(stems[other]) for other in names):
            names.append(name)
    return ", ".join(names)
