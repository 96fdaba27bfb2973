"""The dates of entries, however they are spelled."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from typing import Any

_MAX_LENGTH = 80
# The mail parser takes any zone that it does not know for UTC, so it gets only these shapes.
_MAIL_DATE = re.compile(
    r"""(?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]* (?:,\ ?|\ ) )?
        (?: \d\d?\ [a-z]{3,9} | [a-z]{3,9}\ \d\d? ) \ (?:19|20)?\d\d \ \d\d?:\d\d(?::\d\d)?
        (?: \ (?: [+-]\d{4} | GMT | UTC? | Z | [ECMP][SD]T ) )?""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_YEAR_ONE = re.compile(r"(?:^|[ /])000[01]\b")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{8}T")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?", re.ASCII)
# "GMT+0100 (CET)" and "+01:00" both mean "+0100".
_OFFSET = re.compile(r"(?<=\d) ?(?:GMT|UTC)? ?([+-]\d\d):?(\d\d)(?: \(.*\)| [A-Z]{3,4})?$")
# A weekday adds nothing, and "mar," may be Tuesday or March.
_WEEKDAY = re.compile(r"^[^\d\s,]+, ?")
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?\d\d")
# Trying all of the library's two hundred languages on a nonsense date takes seconds.
_LANGUAGES = "en de fr es pt it nl ru uk pl cs sv da nb fi tr el hu ro id vi ar he hi zh ja ko"


def parse_date(raw: str | None) -> datetime | None:
    """The moment that a text names, or None if it names none for certain. No zone means UTC."""
    text = " ".join((raw or "").split())
    if not 6 <= len(text) <= _MAX_LENGTH or _YEAR_ONE.search(text):
        return None
    try:
        moment = _standard(text) or _free_form(text)
        if moment is None:
            return None
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    # Like the year 1, the first day of 1970 is how programs write "no date".
    return moment if 1900 < moment.year < 2200 and abs(moment.timestamp()) > 86_400 else None


def _standard(text: str) -> datetime | None:
    try:
        if _ISO_DATE.match(text):
            return datetime.fromisoformat(text.upper())
        if _UNIX_TIME.fullmatch(text):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        text = _with_plain_offset(text)
        return parsedate_to_datetime(text) if _MAIL_DATE.fullmatch(text) else None
    except ValueError:
        return None


def _with_plain_offset(text: str) -> str:
    return _OFFSET.sub(r" \1\2", text) if ":" in text else text


@lru_cache(maxsize=4096)
def _free_form(text: str) -> datetime | None:
    if len(re.findall(r"\d", text)) < 3:
        return None
    numbers = _DAY_AND_MONTH.search(text)
    if numbers is None:
        return _read(text, "YMD" if text[:4].isdigit() else "DMY")
    first, separator, second = int(numbers[1]), numbers[2], int(numbers[3])
    if separator != "/" or first == second or max(first, second) > 12:
        return _read(text, "MDY" if second > 12 else "DMY")
    # Only a weekday can tell what 01/02/2024 means.
    readings = filter(None, (_read(text, order) for order in ("DMY", "MDY")))
    fitting = [moment for moment in readings if text.startswith(moment.ctime()[:3])]
    return fitting[0] if len(fitting) == 1 else None


def _read(text: str, order: str) -> datetime | None:
    # The library's IST is Israel's, but India's is far more common in feeds.
    text = _with_plain_offset(_WEEKDAY.sub("", text).replace(" IST", " +0530"))
    moment: datetime | None = _parser(order).get_date_data(text).date_obj
    return moment


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "DATE_ORDER": order}
    return DateDataParser(languages=_LANGUAGES.split(), try_previous_locales=False, settings=settings)
