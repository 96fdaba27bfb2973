"""The stricter rules for a sentence that is lifted from the middle of a text."""

import re
from collections.abc import Sequence
from unicodedata import category

from digest.summarizers.flaws import is_torn
from digest.summarizers.gist.survey import Survey
from digest.summarizers.phrases import ADVERTS, ASIDES, CHATTER, any_of
from digest.summarizers.soundness import is_content, leans
from digest.summarizers.split_text import SplitText
from digest.summarizers.word_classes import word_class
from digest.text.sentences import CLOSERS
from digest.text.words import words

_CHATTER = re.compile(rf"\W*+{any_of(CHATTER)}\b")
_ASIDE = re.compile(rf"\b{any_of(ASIDES)}\b")
_ADVERT = re.compile(rf"\b{any_of(ADVERTS)}\b")
_ADVERT_SENTENCES = 6
_LONGEST = 110
_CLAUSE = re.compile(r"\b(?:is|are|was|were|has|have|had)\b|['’](?:s|re|ve|m|ll|t)\b|[a-z]{3}s [a-z]")

_PERSON = re.compile(r"\b(?:he|she|him|his|her)\b")
_GROUP = re.compile(r"\b(?:they|them|their)\b")
_PLURAL = re.compile(r"[a-z]{2}s\b(?<!was|his|has)| [A-Z]|\b(?:people|children|\w*men|\w+one|team|and)\b")
_NAMED = re.compile(
    r"(?<!\b(?:in|at))(?<!\bthe) [A-Z][a-z]|\b(?:man|woman|boy|girl|mother|father|\w+-old|who)\b"
)
_THING = re.compile(
    r"\b(?:this|these|those(?! (?:who|with|that|in|of|looking)\b)|such(?! as\b)|the (?:same|latter|other)"
    r"|another|(?:do|doing|did) (?:so|that)|(?:of|for|to|with|about|in|on|at|like|from) that)\b"
    r"(?! (?:week|month|year|morning|summer|winter|spring|autumn|fall|season|weekend|time|release|version"
    r"|update|study|paper|report|century)\b)"
)
_BARE_PRONOUN = re.compile(
    r"\W*+(?:(?:[\w'’-]+ ){0,3}[\w'’-]+, )?(?:(?:if|when|while|because|although|though|once|since|as|now|I"
    r"|we|you|think|hope|guess|mean|all|of|what|why|how)\b ){0,3}"
    r"(?:they|their|them|its|that(?=['’]s| is| was)"
    r"|it(?!(?:['’]s| is| was) (?:[\w-]+ ){1,3}(?:to|that)\b| turns out| seems))\b",
    re.IGNORECASE,
)
_ALSO = re.compile(
    r"[^,]*, (?:however|though|for (?:example|instance)|too|meanwhile)[,.]"
    r"|(?:I|We|You) (?:then\b|(?:\w+ ){1,2}(?:it|them)\b)|The first(?=,| is| was)"
)
_AFTER_LONE_WORD = {"D": ("the", "a", "an", "it"), "Z": ("the", "a", "an", "it"), "J": ("for", "to")}


def is_sound(survey: Survey, index: int) -> bool:
    """Whether it is whole and says something: no question, greeting, advert or talk about the piece."""
    text = survey.text
    sentence = text.sentences[index]
    lower = sentence.lower()
    if sentence.rstrip(CLOSERS)[-1:] in "?？؟" or survey.length[index] > _LONGEST:
        return False
    # A line that opens with a pictograph is a notice, not part of the argument.
    if category(sentence[0]) == "So" or (not survey.is_unpunctuated and is_torn(sentence)):
        return False
    if text.language == "en" and not survey.is_unpunctuated and _is_no_clause(lower):
        return False
    return is_content(text, index) and not is_chatter(text, index)


def is_chatter(text: SplitText, index: int) -> bool:
    """Whether it greets, thanks, sells, or speaks of the piece and not of its subject."""
    lower = text.sentences[index].lower()
    return bool(_CHATTER.match(lower) or _ASIDE.search(lower)) or _is_in_advert(text, index)


def _is_no_clause(lower_case: str) -> bool:
    """Whether it lacks a subject or a verb. Many verbs pass for nouns, so any sign of one will do."""
    first, _, rest = lower_case.partition(" ")
    if "," not in rest and rest.partition(" ")[0] in _AFTER_LONE_WORD.get(word_class(first), ()):
        return True
    return not _CLAUSE.search(lower_case) and not any(
        word_class(word) in "VZDM" for word in words(lower_case)
    )


def needs_context(text: SplitText, index: int) -> bool:
    """Whether it points at something in the sentence before, by its first word or by a later one."""
    if leans(text, index):
        return True
    if text.language != "en" or text.places[index] == 0:
        return False
    sentence = text.sentences[index]
    if text.is_chat:
        sentence = sentence.partition(": ")[2] or sentence
    for pronoun, noun in ((_PERSON, _NAMED), (_GROUP, _PLURAL)):
        if (found := pronoun.search(sentence)) and not noun.search(sentence, 0, found.start()):
            return True
    thing = _THING.search(sentence)
    # Late in a sentence, such a word most often points at the sentence's own start.
    is_early = thing is not None and thing.start() < max(60, len(sentence) // 2)
    return is_early or bool(_BARE_PRONOUN.match(sentence) or _ALSO.match(sentence))


def names_stranger(survey: Survey, index: int, picked: Sequence[int]) -> bool:
    """Whether it calls someone by half of a name that neither the title nor a pick has."""
    table = survey.text.table
    # German nouns all have capitals.
    if table.language == "de":
        return False
    halves = table.of_sentence(index)[survey.is_half_name[table.span(index)]]
    return any(
        not survey.title_stems[half] and not any(half in table.of_sentence(other) for other in picked)
        for half in halves
    )


def _is_in_advert(text: SplitText, index: int) -> bool:
    """A sponsor's message fills its paragraph or the lines after its colon, and in speech runs on."""
    earlier = range(max(0, index - _ADVERT_SENTENCES), min(index + 2, len(text.sentences)))
    near = (text.sentences[other] for other in earlier if text.line_of[other] == text.line_of[index])
    openers = (
        text.sentences[other] for other in earlier if other < index and text.sentences[other][-1] == ":"
    )
    return bool(_ADVERT.search(" ".join([*openers, *near]).lower()))
