"""Merging and ranking the phrases that a text keeps coming back to."""

from collections.abc import Sequence
from functools import cache
from math import log1p
from unicodedata import normalize

from digest.summarizers.judge.network import fitted
from digest.summarizers.split_text import SplitText
from digest.summarizers.topics.phrases import noun_phrases
from digest.text.words import terms

Stems = frozenset[str]

_MOST_TOPICS = 30
_MOST_SENTENCES = 12
_SHORT_TEXT = 5
_REPEAT_LOSS = 0.8
_LONGEST_TOPIC = 50
_SEARCHED = 7000
# Fine in a phrase, but alone they say nothing of an article.
_VAGUE_ALONE = """
    man men woman women boy girl child person night home house scene block street avenue office area city
    officials authorities report reports statement incident case connection information use
"""
_VAGUE = frozenset(_VAGUE_ALONE.split())


def find_topics(text: SplitText, summary: Sequence[str]) -> tuple[str, ...]:
    """The topics, best first. The title and the summary supply them, and the text ranks them."""
    body = text.sentences[text.has_standfirst :]
    is_short = len(body) <= _SHORT_TEXT
    # Every so many sentences stand for a long text, and for the title of one that has none.
    sample = body[:: 1 + sum(map(len, body)) // _SEARCHED]
    more = () if text.title and not is_short else sample[:: 1 + len(sample) // _MOST_SENTENCES]
    searched = _plain(" ".join(["", text.title, *sample]))

    @cache
    def uses(phrase: str) -> int:
        return searched.count(" " * phrase.isascii() + _plain(phrase).removesuffix("s" * phrase.islower()))

    vocabulary = fitted().vocabulary
    phrases: dict[Stems, str] = {}
    weights: dict[Stems, float] = {}
    for phrase in dict.fromkeys(noun_phrases(dict.fromkeys([*summary[:_MOST_SENTENCES], *more]), text.core)):
        # Drop the words before the part that recurs: "sturdy night ferry" is about the night ferry.
        while " " in phrase and not (is_short or _is_name(phrase)) and uses(phrase) < 2:
            phrase = phrase.partition(" ")[2]
        # "US" and "WHO" read as stop words, and "U.S." as two words.
        own = frozenset([_plain(phrase)] if phrase.isupper() else terms(phrase, text.language))
        if not own or own in phrases or phrase in _VAGUE or not 1 < len(phrase) <= _LONGEST_TOPIC:
            continue
        rarity = float(vocabulary.rarity[vocabulary.entries(phrase.split(), text.language)].max())
        in_title = len(own & text.core.title_terms) / len(own)
        recurs = uses(phrase) > 1 if _is_name(phrase) else uses(phrase) * rarity >= 1.5
        if is_short or len(own) > 1 or in_title or recurs:
            frequency = (log1p(uses(phrase)) + log1p(uses(max(phrase.split(), key=len)))) / 2
            form = (1.2 if _is_name(phrase) else 1) * (1.6 if len(own) > 1 else 1)
            phrases[own], weights[own] = phrase, (frequency + 1.5 * in_title) * form * (0.25 + rarity)
    return tuple(phrases[own] for own in _ranked(_merged(weights, phrases))[:_MOST_TOPICS])


def _merged(weights: dict[Stems, float], phrases: dict[Stems, str]) -> dict[Stems, float]:
    """Take "Okafor" for another mention of "Ada Okafor", and "ferry" for one of "night ferry"."""
    merged = dict(weights)
    for part in (own for own in weights if len(own) == 1):
        for whole in weights:
            if part < whole and _is_name(phrases[whole]) == _is_name(phrases[part]):
                merged[whole] = max(merged[whole], merged.pop(part))
                break
    return merged


def _ranked(weights: dict[Stems, float]) -> list[Stems]:
    """Sort by weight, less a loss for sharing words with a better topic."""
    covered: set[str] = set()
    left = {}
    for own in sorted(weights, key=weights.__getitem__, reverse=True):
        left[own] = weights[own] * (1 - _REPEAT_LOSS * len(own & covered) / len(own))
        covered |= own
    return sorted(left, key=left.__getitem__, reverse=True)


def _plain(passage: str) -> str:
    return normalize("NFC", passage).lower().replace(".", "")


def _is_name(phrase: str) -> bool:
    return not phrase.rpartition(" ")[2].islower()
