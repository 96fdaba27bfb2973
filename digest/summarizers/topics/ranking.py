"""Merging and ranking the phrases of a summary."""

from collections.abc import Sequence
from math import log1p

from digest.summarizers.text import Text
from digest.summarizers.topics.untagged import names_and_repeats
from digest.text.words import terms

_MOST_TOPICS = 30
_MOST_SENTENCES = 12
_SHORT_TEXT = 5
_REPEAT_LOSS = 0.8
_LONGEST_TOPIC = 50


def find_topics(text: Text, summary: Sequence[str]) -> tuple[str, ...]:
    """The topics, best first. Tagging is slow, so the summary supplies them and the text only ranks them."""
    passages = text.sentences if len(text.sentences) <= _SHORT_TEXT else summary[:_MOST_SENTENCES]
    if len(passages) < 2 and not _is_title_case(text.title):
        passages = [*passages, text.title[:300]]
    phrases: dict[frozenset[str], str] = {}
    for phrase in dict.fromkeys(_phrases(text, passages)):
        if 1 < len(phrase) <= _LONGEST_TOPIC and (
            own := frozenset(terms(phrase, text.language) or _acronym(phrase))
        ):
            phrases.setdefault(own, phrase)
    weights = {own: _weight(text, own, phrase) for own, phrase in phrases.items()}
    # "Okafor" is another mention of "Ada Okafor", and "ferry" of "night ferry".
    for part in [own for own in phrases if len(own) == 1]:
        if whole := next(
            (own for own in phrases if part < own and _is_name(phrases[own]) == _is_name(phrases[part])), None
        ):
            weights[whole] = max(weights[whole], weights.pop(part))
    covered: set[str] = set()
    for own in sorted(weights, key=weights.__getitem__, reverse=True):
        weights[own] *= 1 - _REPEAT_LOSS * len(own & covered) / len(own)
        covered |= own
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    return tuple(phrases[own] for own in ranked[:_MOST_TOPICS])


def _phrases(text: Text, passages: Sequence[str]) -> list[str]:
    if text.language != "en":
        return [phrase for passage in passages for phrase in names_and_repeats(passage, text)]
    from digest.summarizers.topics.english import noun_phrases

    return noun_phrases(passages)


def _weight(text: Text, own: frozenset[str], phrase: str) -> float:
    counts = [text.opening_counts[term] for term in own]
    frequency = (log1p(min(counts)) + log1p(max(counts))) / 2
    in_title = len(own & text.title_terms) / len(own)
    return (frequency + in_title) * (1.4 if _is_name(phrase) else 1) * (1.3 if len(own) > 1 else 1)


def _acronym(phrase: str) -> list[str]:
    """Keep "US" and "WHO", which read as stop words in lower case."""
    return [phrase.replace(".", "").lower()] if phrase.isupper() else []


def _is_name(phrase: str) -> bool:
    return not phrase.rpartition(" ")[2].islower()


def _is_title_case(title: str) -> bool:
    return not any(word.islower() and len(word) > 4 for word in title.split())
