"""What makes a sentence unfit for a summary, whatever it is about."""

import re
from collections.abc import Set

from digest.summarizers.phrases import BYLINES, CREDITS, POINTERS, PROMPTS, PROMPTS_WITHIN
from digest.text.sentences import CLOSERS, STOPS


def _any_of(phrases: str) -> str:
    return "(?:" + "|".join(phrase.strip() for phrase in re.split(r"[;\n]", phrases) if phrase.strip()) + ")"


_END = r"(?:(?![\w-])|(?<=[\u3040-\u9fff'’]))"
_PROMPT = re.compile(rf"\W*{_any_of(PROMPTS)}{_END}")
_PROMPT_WITHIN = re.compile(_any_of(PROMPTS_WITHIN))
_CREDIT = re.compile(
    rf"(?:^\W*|[(\[|/] ?|\. ){_any_of(CREDITS)}s? ?[:：/|]|©|\((?:left|right|centre|center|above)\)"
)
_BYLINE = re.compile(
    rf"\W*(?i:{_any_of(BYLINES)}):? (?:[A-ZÀ-ÞА-Я][\w.'’-]*,? ?(?:and |und |et |y |& )?){{1,8}}+(?![a-z])"
)
_POINTERS = {language: re.compile(rf"\W*{_any_of(words)}{_END}") for language, words in POINTERS.items()}
_CITATIONS = re.compile(r"(?:\[\w{1,3}\])+$")
_LONGEST_BYLINE = 120


def is_furniture(sentence: str) -> bool:
    """Whether it is a byline, caption, credit or prompt rather than part of the article."""
    lower = sentence.lower()
    return bool(
        _PROMPT.match(lower)
        or _PROMPT_WITHIN.search(lower)
        or _CREDIT.search(lower)
        or (len(sentence) < _LONGEST_BYLINE and _BYLINE.match(sentence))
    )


def is_headline(terms: list[str], title: Set[str]) -> bool:
    """Whether it says what the title says and no more."""
    own = set(terms)
    shared = len(own & title)
    return shared >= max(2, 0.85 * len(own), 0.5 * len(title))


def is_finished(sentence: str) -> bool:
    """Whether it ends as a sentence does, unlike a heading, a table row or a line that was cut off."""
    bare = (_CITATIONS.sub("", sentence) if sentence[-1] == "]" else sentence).rstrip(CLOSERS + " \xa0")
    return bare != "" and bare[-1] in STOPS and not bare.endswith(("...", "…"))


def is_torn(sentence: str) -> bool:
    """Whether it is half a quotation or parenthesis, or begins in mid-sentence."""
    count = sentence.count
    return bool(
        sum(map(count, '"“”„')) % 2
        or count("«") != count("»")
        or count("(") != count(")")
        or count("「") != count("」")
        or (sentence[0].islower() and sentence.partition(" ")[0].islower())
        or sentence[0] in ",;:.|"
    )


def points_back(sentence: str, language: str) -> bool:
    """Whether it opens with a word, such as "He" or "But", that needs the sentence before it."""
    return language in _POINTERS and bool(_POINTERS[language].match(sentence[:60].lower()))
