"""Digest's own labels, numbers and dates in the reader's language. Plain English never loads Babel."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from unicodedata import bidirectional

CATALOGS = Path(__file__).with_name("catalogs")
_RIGHT_TO_LEFT = frozenset({"ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi"})
# By CLDR's skeletons, which name a date's parts and leave their order to the language.
_ENGLISH_DATES = {
    "full": "{0:%A}, {0.day} {0:%B %Y}",
    "yMMMM": "{0:%B %Y}",
    "MMMMd": "{0.day} {0:%B}",
    "yMMMd": "{0.day} {0:%b %Y}",
    "MMMd": "{0.day} {0:%b}",
    "E": "{0:%a}",
}


@dataclass(frozen=True, slots=True)
class Translation:
    """`language` is a tag such as `de` or `pt-BR`. A region changes only how dates and numbers look."""

    language: str = "en"

    @property
    def direction(self) -> str:
        return direction(_base(self.language))

    def gettext(self, label: str, /, **values: object) -> str:
        return _catalog(_base(self.language)).gettext(label).format(**values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that suits the count, which stands in it as `{n}`."""
        return (
            _catalog(_base(self.language)).ngettext(one, many, count).format(n=self.number(count), **values)
        )

    def number(self, count: int) -> str:
        if self.language == "en":
            return f"{count:,}"
        from babel.numbers import format_decimal

        return format_decimal(count, locale=self._locale)

    def date(self, day: date, skeleton: str = "full") -> str:
        if self.language == "en":
            return _ENGLISH_DATES[skeleton].format(day)
        from babel.dates import format_date, format_skeleton

        if skeleton == "full":
            return format_date(day, skeleton, self._locale)
        return format_skeleton(skeleton, day, locale=self._locale)

    @property
    def _locale(self) -> str:
        return self.language.replace("-", "_")


def translatable(label: str) -> str:
    """Mark a label in a table for the catalogs. It is translated where it is shown."""
    return label


def direction(language: str, text: str = "") -> str:
    """That of the language, unless a third of the text's words run from the right."""
    starts = [bidirectional(word[0]) for word in text.split()]
    is_leftward = 3 * (starts.count("R") + starts.count("AL")) >= max(1, len(starts))
    return "rtl" if language in _RIGHT_TO_LEFT or is_leftward else "ltr"


def offered() -> list[str]:
    return ["en", *sorted(file.stem for file in CATALOGS.glob("*.po"))]


def has_labels(language: str) -> bool:
    return _base(language) in offered()


@cache
def nearest(language: str) -> str:
    """The tag to translate by: without a region that is unknown, and English if there are no labels."""
    if not has_labels(language):
        return "en"
    if language.isalpha():
        return _base(language)
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(language.replace("-", "_"))).replace("_", "-")
    except (UnknownLocaleError, ValueError):
        return _base(language)


def _base(language: str) -> str:
    return language.replace("_", "-").partition("-")[0].lower()


@cache
def _catalog(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGS / f"{language}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source), use_fuzzy=False)
    return GNUTranslations(BytesIO(compiled.getvalue()))
