"""Dates as people write them."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from digest.model.errors import UsageError
from digest.settings.values import age, weekday

DAY = timedelta(days=1)
_SEPARATORS = str.maketrans(",./-", "    ")
_LANGUAGES = ["en", "de", "fr", "es", "pt", "ru", "ja", "zh", "ar"]


def span(when: str | date | datetime, now: datetime) -> tuple[datetime, datetime]:
    """The start and end of the day, month, year or instant that `when` names."""
    try:
        first, last = _named(when.strip().lower(), now) if isinstance(when, str) else (when, None)
        if not isinstance(first, datetime):
            first, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, last or first + DAY))
        else:
            first = end = first if first.tzinfo else first.replace(tzinfo=now.tzinfo)
        return first.astimezone(UTC), end.astimezone(UTC)
    except (ValueError, OverflowError) as error:
        problem = error if "ambiguous" in str(error) else f'"{when}" is no date that we can read'
        raise UsageError(
            f'{problem}. Dates look like 2027-01-05, "5 Jan", december, yesterday, monday or 2w.'
        ) from None


def _named(text: str, now: datetime) -> tuple[date, date | None]:
    """The usual forms are read here, as dateparser takes longer to load than a search takes."""
    today = now.date()
    if text in ("now", "today", "yesterday"):
        return {"now": now, "today": today, "yesterday": today - DAY}[text], None
    if len(text) == 4 and text.isdecimal():
        return date(int(text), 1, 1), date(int(text) + 1, 1, 1)
    with suppress(ValueError):
        return date.fromisoformat(text), None
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper()), None
    with suppress(ValueError):
        days = (today.weekday() - weekday(text.removeprefix("last "))) % 7
        return today - DAY * (days or 7 * text.startswith("last")), None
    first, _, rest = (ago := text.removesuffix(" ago")).partition(" ")
    try:
        return now.astimezone(UTC) - age(f"1 {rest}" if first in ("last", "a", "an") else ago), None
    except ValueError as error:
        if "ambiguous" in str(error) or text.isdigit():
            raise
    return _free_form(text, now)


def _free_form(text: str, now: datetime) -> tuple[date, date | None]:
    from dateparser.date import DateDataParser

    match [int(each) if each.isdecimal() else each for each in text.translate(_SEPARATORS).split()]:
        case [int(one), int(other)] | [int(one), int(other), int()] if one != other and max(one, other) <= 12:
            raise ValueError(f'"{text}" is ambiguous: either number could be the month')
        case [int(year), int(month)] if year > 999 and month > 12:
            raise ValueError(text)
    settings = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": "past",
        "RETURN_TIME_AS_PERIOD": True,
    }
    found = DateDataParser(_LANGUAGES, settings=settings).get_date_data(text.removeprefix("last ")[:80])
    if not found.date_obj:
        raise ValueError(text)
    day = found.date_obj.date()
    match found.period:
        case "time":
            return found.date_obj, None
        case "year":
            return date(day.year, 1, 1), date(day.year + 1, 1, 1)
        case "month":
            return day.replace(day=1), (day.replace(day=1) + 31 * DAY).replace(day=1)
        case "week":
            return day - DAY * day.weekday(), day + DAY * (7 - day.weekday())
    return day, None
