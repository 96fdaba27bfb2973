"""Whether a language model's text keeps to its article."""

import re

from digest.summarizers.word_classes import listed_classes
from digest.text.sentences import sentences
from digest.text.stop_words import stop_words
from digest.text.words import terms, words

LEAST_SHARED = 0.35
"""Of a text's content words, the share that its article must have. People's summaries mostly share 0.7 or
more with their article, and 99 in 100 share less than 0.4 with another."""
_NAME_START = 4
_NUMBER = re.compile(r"\d+(?:[.,\xa0\u202f]\d+| \d{3}\b)*|[^\W\d]+")
_ADDRESS = re.compile(r"[\w-]+(?:\.[^\W\d]{2,})+|\w+://")
_REFUSAL = re.compile(
    r"\b(?:i(?:.m| am) (?:sorry|unable|not able)|sorry,|i (?:apologi|can|won.t|will not)|as an ai\b"
    r"|tut mir leid|ich kann|kann ich|désolé|je ne peux|lo siento|no puedo|desculpe|não posso"
    r"|извините|не могу)|申し訳|抱歉|我无法|لا يمكنني|لا أستطيع"
)
_ADVERB = ("ally", "ately", "ently", "antly", "ously", "ingly")
# "One" is left out, as it is also an article or a pronoun.
_VALUES = (*range(2, 21), *range(30, 101, 10), 1000, 10**6, 10**9, 10**12)
_SPELLED = {
    "en": """two three four five six seven eight nine ten eleven twelve/dozen thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred/hundreds thousand/thousands million/millions/m billion/billions/bn trillion/trillions/tn""",
    "de": """zwei drei vier fünf sechs sieben acht neun zehn elf zwölf/dutzend dreizehn vierzehn fünfzehn
        sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig
        hundert/hunderte tausend/tausende million/millionen/mio milliarde/milliarden/mrd billion/billionen""",
    "fr": """deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize - - - vingt
        trente quarante cinquante soixante - - - cent/cents/centaines mille/milliers million/millions
        milliard/milliards billion/billions""",
    "es": """dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis
        diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
        cien/cientos mil/miles millón/millones - billón/billones""",
    "pt": """dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze quinze
        dezesseis dezessete dezoito dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa
        cem/centenas mil/milhares milhão/milhões bilhão/bilhões trilhão/trilhões""",
}


def fault(answer: str, language: str, source: str, own_language: str) -> str | None:
    """Why the answer cannot stand for its source, if it cannot."""
    if set(_REFUSAL.findall(answer.lower())) - set(_REFUSAL.findall(source.lower())):
        return "the model refused"
    if inventions(answer, language, source, own_language):
        return "it had a name, number or address that the article lacks"
    used, known = terms(answer, language), set(terms(source, language))
    if language == own_language and sum(term in known for term in used) < LEAST_SHARED * len(used):
        return "it was about something else"
    return None


def inventions(answer: str, language: str, source: str, own_language: str) -> list[str]:
    """The numbers, addresses and names in an answer that its source lacks."""
    is_spelling_known = language in _SPELLED and own_language in _SPELLED
    found = sorted(_numbers(answer, language if is_spelling_known else "") - _numbers(source, own_language))
    found += [address for address in _ADDRESS.findall(answer) if address.lower() not in source.lower()]
    runs = _capitalized(answer, language)
    if language == own_language != "de":
        known = set(terms(source, language))
        return found + [word for run in runs for word in run if not known.issuperset(terms(word, language))]
    # Names are respelled, and German nouns have capitals, so only a run of strange words shows a name.
    starts = {word[:_NAME_START] for word in words(source.lower())}
    strange = (run for run in runs if starts.isdisjoint(word.lower()[:_NAME_START] for word in run))
    return found + [" ".join(run) for run in strange if len(run) > 1]


def _numbers(text: str, language: str) -> set[str]:
    """Alike for 1,200.5 and 1 200,5, and for 25 and twenty-five, but not for 1.5 and 15."""
    spellings = zip(_SPELLED.get(language, "").split(), _VALUES, strict=False)
    spelled = {word: value for forms, value in spellings for word in forms.split("/")}
    found: list[str] = []
    before = 0
    for token in _NUMBER.findall(text.lower()):
        if value := spelled.get(token, 0):
            found.append(str(value + int(found.pop()) if value < 10 and 20 <= before <= 90 else value))
        elif token[0].isdigit():
            found.append(re.sub(r"\D(?=\d{3}(?!\d))", "", token).replace(",", "."))
        before = value
    return set(found)


def _capitalized(text: str, language: str) -> list[list[str]]:
    """Runs of words with capitals, but for stop words and a common word that opens a sentence."""
    runs: list[list[str]] = []
    for sentence in sentences(text, language):
        runs.append([])
        for place, word in enumerate(words(sentence)):
            is_common = (
                place == 0
                and language == "en"
                and (word.lower() in listed_classes() or word.endswith(_ADVERB))
            )
            if word[0].isupper() and not is_common and word.lower() not in stop_words(language):
                runs[-1].append(word)
            elif runs[-1]:
                runs.append([])
    return runs
