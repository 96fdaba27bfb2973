"""English noun phrases, by NLTK's back-off taggers and chunk grammar."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from digest.summarizers.lexicon import lexicon
from digest.summarizers.topics.lean_import import hidden
from digest.text.stop_words import stop_words

# NLTK imports these, where installed, for parts that we never use, and they take most of its time to load.
with hidden("numpy", "scipy", "sklearn"):
    from nltk import RegexpParser, RegexpTagger, SequentialBackoffTagger, Tree, UnigramTagger

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\w+(?:(?:[-.&]|['’](?=\w{3}))\w+)*|['’]\w+|\S")
_START = "¶"
_GRAMMAR = """
    TOPIC: {<NNP>+(<OF><NNP>+)?|<JJ>?<NN|NNS>{0,2}<NN|NNS>}
"""
_SUFFIXES = [
    (r"[\W\d_]", "SYM"),
    (r".*[A-Z]", "NNP"),
    (r".*ed$", "VBN"),
    (r".*ing$", "VBG"),
    (r".*ly$", "RB"),
    (r".*(?:-.*|able|ful|ous|ive|ic|al|ish|less)$", "JJ"),
    (r".*s$", "NNS"),
    (r"", "NN"),
]
# Words that would make one topic look like many, or that are the topic of everything.
_NO_TOPIC = """
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July
    August September October November December Jan Feb Aug Sept Oct Nov Dec Mr Mrs Ms Dr Prof Sir President
    Senator Sen Rep Gov Minister Prime Secretary Chancellor Mayor Judge Premier Governor Vice Attorney
    Chairman Chief CEO Inc Corp Ltd today yesterday tomorrow tonight day days week weeks weekend month
    months year years hour hours minutes morning afternoon evening time times people percent cent lot lots
    way ways part kind number bit couple fact example former latest recent first top best good great end
    thing step steps article post right
"""
_APART = frozenset(_NO_TOPIC.split())
# Fine in a phrase, but alone they say nothing of an article.
_VAGUE_ALONE = """
    man men woman women boy girl child person night home house scene block street avenue office area city
    officials authorities report reports statement incident case connection information use
"""
_VAGUE = frozenset(_VAGUE_ALONE.split())
_HEADS_WITH_OF = """
    Bank Board Chamber Church City College Council Court Department Gulf House Institute Isle League
    Ministry Museum Office Republic School Sea Society States Strait University
"""
_TAKES_OF = frozenset(_HEADS_WITH_OF.split())
_NOUN_COMES = frozenset({"DT", "PRP$", "JJ", "POS"})
_VERB_COMES = frozenset({"MD", "PRP", "WP", "WDT"})
_OBJECT_OPENS = frozenset({"DT", "PRP$"})
_MASS_PLURALS = frozenset({"data", "media", "police", "sports", "sales", "arms", "rights", "news"})
_LEXICON = lexicon()
_STOP = stop_words("en")


class _InContext(SequentialBackoffTagger):  # type: ignore[misc]
    """Tags the words whose neighbours or capitals overrule their usual tag."""

    def choose_tag(self, tokens: list[str], index: int, history: list[str]) -> str | None:
        word = tokens[index]
        if word in _APART:
            return "X"
        if word in _STOP:
            return "OF" if word == "of" and tokens[index - 1] in _TAKES_OF else _function_word(word)
        if word[0].isupper():
            return _capitalized(word, tokens[index + 1], opens=tokens[index - 1] in (_START, '"', "“", ":"))
        usual = _LEXICON.get(word)
        if usual in ("NN", "NNS"):
            if tokens[index - 1] in _MASS_PLURALS:
                return None
            before = history[-2] if history[-1] == "RB" else history[-1]
            is_participle = before.startswith("VB") and word.endswith("ing")
            return "VB" if is_participle or _is_verb(usual, before, _LEXICON.get(tokens[index + 1])) else None
        if usual == "VBZ":
            return "NNS" if history[-1] in ("JJ", "PRP$") else None
        return "NN" if usual in ("VB", "VBP") and history[-1] in _NOUN_COMES else None


def _function_word(word: str) -> str:
    usual = _LEXICON.get(word, "X")
    return "X" if usual.startswith(("NN", "JJ")) else usual


def _capitalized(word: str, following: str, *, opens: bool) -> str:
    lower = word.lower()
    if lower in _STOP and not (word.isupper() and word[1:]):
        return _function_word(lower)
    if _LEXICON.get(word) == "JJ" and not following[0].isupper():
        return "JJ"
    if not opens or word[1:] != lower[1:] or lower not in _LEXICON or _LEXICON.get(word) == "NNP":
        return "NNP"
    if lower in _APART:
        return "X"
    return "NNP" if following[0].isupper() and _LEXICON[lower] in ("NN", "JJ") else _LEXICON[lower]


def _is_verb(usual: str, before: str, after: str | None) -> bool:
    if before in _VERB_COMES:
        return True
    if usual == "NN":
        return before == "NNS" or (before == "TO" and after in (*_OBJECT_OPENS, "JJ", "NNS"))
    return before in ("NN", "NNP") and after in _OBJECT_OPENS


_TAGGER = _InContext(UnigramTagger(model=_LEXICON, backoff=RegexpTagger(_SUFFIXES)))
_CHUNKER = RegexpParser(_GRAMMAR)


def _spelled(word: str, tag: str) -> str:
    """Undo the capital that a common word gets by opening a sentence."""
    return word if tag == "NNP" or word.lower() not in _LEXICON else word.lower()


def noun_phrases(sentences: Sequence[str]) -> list[str]:
    """Runs of proper nouns, and adjectives and nouns that end in a noun."""
    composed = (normalize("NFC", sentence) for sentence in sentences)
    tokens = [token for sentence in composed for token in (_START, *_TOKEN.findall(sentence))]
    chunks = _CHUNKER.parse(_TAGGER.tag([*tokens, _START]))
    phrases = (
        " ".join(_spelled(word, tag) for word, tag in chunk) for chunk in chunks if isinstance(chunk, Tree)
    )
    return [phrase for phrase in phrases if phrase.lower() not in _VAGUE and _LEXICON.get(phrase) != "JJ"]
