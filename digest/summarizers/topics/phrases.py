"""Names and noun phrases: each word gets a class, and NLTK's chunker finds the runs that make a phrase."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from unicodedata import normalize

from nltk import RegexpChunkParser, RegexpTokenizer, Tree
from nltk.chunk.regexp import ChunkRule

from digest.summarizers.split_text import SplitText
from digest.summarizers.word_classes import listed_classes, word_class
from digest.text.stop_words import stop_words
from digest.text.words import HAN, KATAKANA

_TOKENIZER = RegexpTokenizer(
    r"https?://\S+|(?:[A-Z]\.){2,}|\w+(?:(?:[-.&]|['’](?=\w{3}))\w+)*[+#]*|['’]\w+|\S"
)
_COMPOUNDS = RegexpTokenizer(rf"[{HAN}]{{2,}}|[{KATAKANA}]{{2,}}|[A-Z][A-Za-z0-9]+")
# In the letters of word_classes.py, with F for the "of" inside a name.
_CHUNKER = RegexpChunkParser([ChunkRule("<P>+(<F><P>+)?|<J>?<N|S>{1,3}", "a name or a noun phrase")])
# Words that would make one topic look like many, or that are the topic of everything.
_NO_TOPIC = """
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July
    August September October November December Jan Feb Aug Sept Oct Nov Dec Mr Mrs Ms Dr Prof Sir President
    Senator Sen Rep Gov Minister Prime Secretary Chancellor Mayor Judge Premier Governor Vice Attorney
    Chairman Chief CEO Inc Corp Ltd today yesterday tomorrow tonight day days week weeks weekend month
    months year years hour hours minutes morning afternoon evening time times people percent cent lot lots
    way ways part kind number bit couple fact example former latest recent first top best good great end
    thing step steps article post right tip tips guide piece review role type types vs St stuff guys
    um uh yeah okay
    Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag Januar Februar März Mai Juni Juli Oktober
    Dezember Uhr Woche Wochen Monat Monate Monaten Prozent Euro Millionen Milliarden
"""
_APART = frozenset(_NO_TOPIC.split())
_HEADS_WITH_OF = """
    Bank Board Chamber Church City College Council Court Department Gulf House Institute Isle League
    Ministry Museum Office Republic School Sea Society States Strait University
"""
_TAKES_OF = frozenset(_HEADS_WITH_OF.split())
_MASS_PLURALS = "data media police sports sales arms rights news".split()  # noqa: SIM905
_OPENERS = '¶"“:'
_KEY_USES = 3


def noun_phrases(passages: Iterable[str], text: SplitText) -> Iterator[str]:
    """The phrases of some passages of a text, and then those of its title."""
    if text.language in ("ja", "zh"):
        yield from _compounds("\n".join([*passages, text.title]), text)
        return
    tokens = _TOKENIZER.tokenize(normalize("NFC", " ¶ ".join(["", *passages, ""])))
    tokens += [*_title_tokens(text), "¶"]
    classes = "X"
    for index in range(1, len(tokens) - 1):
        previous, word, following = tokens[index - 1 : index + 2]
        if previous in _OPENERS and word.istitle():
            tokens[index] = word = _without_capital(word, following, text)
        if word in _APART or not word[0].isalpha() or "/" in word:
            classes += "T" if word in ("'s", "’s") else "X"
        else:
            classes += (
                _english(previous, word, following, classes) if text.language == "en" else _other(word, text)
            )
    for chunk in _CHUNKER.parse(Tree("S", list(zip(tokens, classes, strict=False)))):
        if isinstance(chunk, Tree):
            yield " ".join(word for word, _ in chunk)


def _title_tokens(text: SplitText) -> Iterator[str]:
    """A headline's capitals say nothing and its verb looks like a plural, so the text has to bear it out."""
    written = text.words.counts
    for word in _TOKENIZER.tokenize(normalize("NFC", text.title[:300])):
        # The counts include the title.
        if word.istitle() and word.lower() in written:
            yield word.lower()
        else:
            yield word if written[word] != 1 or not text.units else ","


def _without_capital(word: str, following: str, text: SplitText) -> str:
    """Undo the capital that a common word gets by its place."""
    lower, listed = word.lower(), listed_classes()
    opens_name = following[0].isupper() and word_class(lower) in "NJ" and lower not in _APART
    is_word = lower in text.words.counts or (lower in listed and word not in listed)
    is_doubtful = text.language != "en" and text.words.counts[word] < 2
    return lower if (is_word or is_doubtful) and not opens_name else word


def _english(previous: str, word: str, following: str, classes: str) -> str:
    """A word's class, where its neighbours and capitals overrule its usual one."""
    usual, after = word_class(word.lower()), word_class(following)
    if word.lower() in stop_words("en") and not (word.isupper() and word[1:]):
        return "F" if word == "of" and previous in _TAKES_OF else usual if usual in "TMOR" else "X"
    if word.endswith(("-based", "-leading", "-style", "-like")):
        return "X"
    if not word.islower():
        return "J" if listed_classes().get(word) == "J" and not following[0].isupper() else "P"
    before = classes[-2] if classes[-1] == "R" else classes[-1]
    if usual in "NS" and previous not in _MASS_PLURALS:
        is_verb = before == "M" or (before in "VZD" and word.endswith("ing"))
        if usual == "N":
            return "V" if is_verb or before == "S" or (before == "O" and after in "TJS") else usual
        return "V" if is_verb or (before in "NP" and after == "T") else usual
    is_noun = (usual in "VZ" and classes[-1] in "JT") or (usual + classes[-1] == "GN" and after in "XVZM")
    return "N" if is_noun else usual


def _other(word: str, text: SplitText) -> str:
    """Without word classes, a noun is a word that the text comes back to. German ones have capitals."""
    if word.lower() in stop_words(text.language):
        return "X"
    term = text.words.term_of.get(word, "")
    is_key = text.words.frequencies.get(term, 0) + (term in text.title_terms) >= _KEY_USES
    return "P" if word[0].isupper() else "N" if is_key and word[3:] and text.language != "de" else "X"


def _compounds(passage: str, text: SplitText) -> Iterator[str]:
    """Japanese marks a word's end by a change of script; in Chinese, it is where repeated pairs end."""
    for run in _COMPOUNDS.tokenize(passage):
        if text.language == "ja" or run.isascii():
            yield run
            continue
        for repeated, group in groupby(range(len(run)), lambda at: text.words.counts[run[at : at + 2]] > 1):  # noqa: B023
            if repeated:
                starts = list(group)
                yield run[starts[0] : starts[-1] + 2]
