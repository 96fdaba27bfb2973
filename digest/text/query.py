"""Reading whatever a person types as a search."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from digest.text.folding import fold, tokens
from digest.text.stop_words import stop_words

Part = Literal["title", "topics", "summary"]

MOST_TERMS = 50
MOST_WORDS = 200
LONGEST_WORD = 200
_QUOTES = '"“”„«»'
_ASKING = {
    "read",
    "saw",
    "remember",
    "article",
    "articles",
    "piece",
    "story",
    "stories",
    "news",
    "find",
    "show",
}
_PIECE = re.compile(
    rf"(-?)(?:(title|author|site|kind):\s*)?(?:[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|([^\s{_QUOTES}]+))(\*?)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that must follow one another, anywhere in an article or in one `part` of it.

    With `prefix` the last word may go on, and with `any_form` it may stand in another of its forms.
    """

    words: tuple[str, ...]
    prefix: bool = False
    any_form: bool = False
    part: Part | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it was typed with no quotes, star or field."""
        return self.any_form and not self.part


@dataclass(frozen=True, slots=True)
class Attribute:
    """Something about an article other than its words: its `author`, `site` or `kind`."""

    name: str
    value: str


Term = Phrase | Attribute


@dataclass(frozen=True, slots=True)
class Query:
    """An article matches if it has one term of each of `wanted`, and none of `unwanted`."""

    wanted: tuple[tuple[Term, ...], ...] = ()
    unwanted: tuple[Term, ...] = ()

    @property
    def phrases(self) -> list[Phrase]:
        """The wanted ones."""
        return [term for group in self.wanted for term in group if isinstance(term, Phrase)]


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word[:LONGEST_WORD] for word in tokens(text)[:MOST_WORDS])


def parse(typed: str) -> Query:
    """Understand "a phrase", OR, -word, prefix* and field:. All other punctuation only separates words."""
    wanted: list[tuple[Term, ...]] = []
    unwanted = []
    pieces, either = _PIECE.findall(typed)[:MOST_TERMS], False
    for position, (minus, field, quoted, bare, star) in enumerate(pieces):
        if bare in ("OR", "AND") and not (minus or field) and wanted and position < len(pieces) - 1:
            either = bare == "OR"
        elif term := _term(field.lower(), (quoted or bare) + star, is_quoted=bool(quoted)):
            if minus:
                unwanted.append(term)
            else:
                wanted.append((*wanted.pop(), term) if either else (term,))
            either = False
    return Query(tuple(wanted), tuple(unwanted))


def asked(typed: str, languages: Iterable[str]) -> Query:
    """A search in someone's own words: without the small ones, unless there are no others."""
    query = parse(typed)
    small = _small_words({word for phrase in query.phrases for word in phrase.words}, languages)
    # As in "US tariffs", "Theresa May" and "vitamin d".
    names = [word for place, word in enumerate(typed.split()) if word[not place :][:1].isupper()]
    meant = {*tokens(" ".join(names)), *"dmst"} - {"i"}
    telling = []
    for group in query.wanted:
        if not (word := plain_word(group)):
            telling.append(group)
        elif meant.issuperset(word.words) or not small.issuperset(word.words):
            is_possessive = word.words[1:][-1:] == ("s",)
            telling.append((replace(word, words=word.words[:-1]),) if is_possessive else group)
    return replace(query, wanted=tuple(telling)) if telling else query


def plain_word(group: tuple[Term, ...]) -> Phrase | None:
    term, *others = group
    return term if isinstance(term, Phrase) and term.is_plain and not others else None


def _small_words(words: set[str], languages: Iterable[str]) -> set[str]:
    """Those of the query's language. One word does not tell that: "war" is a small word in German."""
    others = [words & set(map(fold, stop_words(each))) for each in languages if each != "en"]
    small = max([words & stop_words("en"), *(each for each in others if len(each) > 1)], key=len)
    return small and small | _ASKING


def _term(field: str, text: str, *, is_quoted: bool) -> Term | None:
    if not (words := words_of(text)):
        return None
    if field == "kind":
        return Attribute(field, "".join(words).removesuffix("s").replace("podcast", "episode"))
    if field not in ("", "title"):
        return Attribute(field, text.strip().lower())
    prefix = text.endswith("*")
    return Phrase(words, prefix, any_form=not (prefix or is_quoted), part="title" if field else None)
