"""The dates of entries. feedparser's own reading takes most zones for UTC, and knows few languages."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from typing import Any

_MAX_LENGTH = 80
# The mail parser takes any zone that it does not know for UTC, so it gets only this shape.
_MAIL_DATE = re.compile(
    r"(?:[a-z]+, ?)?\d\d? [a-z]{3} (?:19|20)?\d\d \d\d?:\d\d(?::\d\d)? (?:[+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T)",
    re.IGNORECASE | re.ASCII,
)
# A weekday, since "mar," may be Tuesday or March, and all but the figures of "GMT+01:00 (CET)".
_NOISE = re.compile(r"^[^\d\s,]+, ?|(?:GMT|UTC)(?=[+-]\d)|(?<=[+-]\d\d):(?=\d\d(?: |$))|(?<=[+-]\d{4}) .*")
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?\d\d")
# Trying all of the library's two hundred languages on a nonsense date takes seconds.
_LANGUAGES = "en de fr es pt it nl ru uk pl cs sv da nb fi tr el hu ro id vi ar he hi zh ja ko"


def parse_date(raw: str) -> datetime | None:
    """The moment that a text names, or None if it names none for certain. No zone means UTC."""
    text = " ".join(raw.split())
    with suppress(ValueError, OverflowError):
        if 6 <= len(text) <= _MAX_LENGTH and (moment := _standard(text) or _free_form(text)):
            moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
            # The year 1 and the first day of 1970 are how programs write "no date".
            if 1900 < moment.year < 2200 and abs(moment.timestamp()) > 86_400 and " 0001 " not in text:
                return moment
    return None


def _standard(text: str) -> datetime | None:
    if (whole := text.partition(".")[0]).isdigit() and len(whole) in (10, 13):  # seconds, or milliseconds
        return datetime.fromtimestamp(int(text[:10]), UTC)
    with suppress(ValueError):
        return (
            parsedate_to_datetime(text)
            if _MAIL_DATE.fullmatch(text)
            else datetime.fromisoformat(text.upper())
        )
    return None


@lru_cache(maxsize=4096)
def _free_form(text: str) -> datetime | None:
    order = "YMD" if text[:4].isdigit() else "DMY"
    if numbers := _DAY_AND_MONTH.search(text):
        first, second = int(numbers[1]), int(numbers[3])
        if numbers[2] == "/" and first != second and max(first, second) <= 12:
            return None  # 01/02/2024 may mean either day
        order = "MDY" if second > 12 else order
    # The library's IST is Israel's, but India's is far more common in feeds.
    text = _NOISE.sub("", text).replace(" IST", " +0530")
    return _parser(order).get_date_data(text).date_obj if sum(map(str.isdigit, text)) > 2 else None


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "DATE_ORDER": order}
    return DateDataParser(languages=_LANGUAGES.split(), try_previous_locales=False, settings=settings)
