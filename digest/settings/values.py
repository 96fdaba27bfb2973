"""The kinds of value that a config holds, read as people write them."""

import re
from dataclasses import dataclass
from datetime import time, timedelta
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Annotated, Literal, TypeVar, get_args
from urllib.parse import quote, unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, PlainValidator
from tzlocal import get_localzone

from digest.model.entry import Kind
from digest.model.errors import UsageError
from digest.text.addresses import redacted

T = TypeVar("T")
RuleKind = Literal["words", "pattern", "author", "category", "url", "kind", "outlet", "topic"]
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_PASSWORD = re.compile(r"^([^:/@]*):(?!\d+[/?])(.*)@")
_PLAIN_MAILBOX = re.compile(r"(?=.{1,64}@)[\w+-]+(\.[\w+-]+)*@[\w-]{1,63}(\.[\w-]{1,63})*", re.ASCII)
_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400, "weeks": 604800, "years": 31557600}
_UNITS |= {"secs": 1, "mins": 60, "hrs": 3600, "months": 2629800}


@dataclass(frozen=True, slots=True)
class Rule:
    """One item of a `mute` or `boost` list, with the spelling that it was `written` in."""

    kind: RuleKind
    value: str
    written: str


def rule(written: object) -> Rule:
    if not isinstance(written, str) or not (written := written.strip()):
        raise ValueError('write a rule as text, such as "football", "/^Ad:/" or "author:Jane Doe"')
    if len(written) > 2 and written[0] == written[-1] == "/":
        try:
            re.compile(written[1:-1])
        except (re.error, OverflowError) as error:
            raise ValueError(f"{written} is no regular expression: {error}") from None
        return Rule("pattern", written[1:-1], written)
    prefix, _, value = written.partition(":")
    for kind in get_args(RuleKind)[2:]:
        if prefix.lower() == kind and value.strip():
            return Rule(kind, _article_kind(value) if kind == "kind" else value.strip(), written)
    if prefix.lower() in ("http", "https"):
        return Rule("url", written, written)
    if prefix.isalpha() and value:
        _refuse_as_prefix(prefix, value)
    return Rule("words", written, written)


def _article_kind(written: str) -> str:
    if (kind := written.strip().lower().removesuffix("s")) not in get_args(Kind):
        raise ValueError(f'"{written}" is no kind of article. There are {", ".join(get_args(Kind))}')
    return kind


def _refuse_as_prefix(word: str, rest: str) -> None:
    """Taken as words, a mistaken prefix would match nothing, and nobody would know."""
    prefixes = get_args(RuleKind)[2:]
    nearest = get_close_matches(word.lower(), prefixes, 1, cutoff=0.75)
    if nearest or (not rest[0].isspace() and word.lower() != "re"):
        hint = (
            f'Did you mean "{nearest[0]}:{rest}"?'
            if nearest
            else f"Rules can start with {':, '.join(prefixes)}:."
        )
        raise ValueError(
            f'"{word}:" is no kind of rule. {hint} To match these very words, write "/{word}:{rest}/"'
        )


def duration(written: object) -> timedelta:
    """Read "90s", "1h30m" or "2 weeks"."""
    text = str(written).lower()
    part = r"\s*(\d{1,6}(?:\.\d+)?)\s*([a-z]+)\s*"
    seconds = sum(
        float(number) * next((size for name, size in _UNITS.items() if name.startswith(unit)), inf)
        for number, unit in re.findall(part, text)
    )
    if not (re.fullmatch(f"(?:{part})+", text) and 0 < seconds <= 100 * _UNITS["years"]):
        raise ValueError(f'"{written}" is no length of time. Write it like "30s", "15m", "1h", "2d" or "1y"')
    return timedelta(seconds=seconds)


def age(written: object) -> timedelta:
    """A length of time that is as likely to be months as minutes."""
    if found := re.fullmatch(r"\s*([\d.]+)\s*m\s*", str(written).lower()):
        raise ValueError(f'"{written}" is ambiguous. Write "{found[1]}mo" for months, or "{found[1]}min"')
    return duration(written)


def time_of_day(written: object) -> time:
    found = re.fullmatch(
        r"(\d\d?)(?:[:.h](\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?", str(written).strip().lower()
    )
    if not found or int(found[1]) > (12 if found[3] else 23) or int(found[2] or 0) > 59:
        raise ValueError(f'"{written}" is no time of day. Write it like "07:00" or "18:30"')
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return time(hour, int(found[2] or 0))


def weekday(written: object) -> int:
    text = str(written).strip().lower()
    for number, name in enumerate(DAYS):
        if len(text) >= 2 and name.startswith(text):
            return number
    raise ValueError(f'"{written}" is no day. Use {", ".join(name[:3] for name in DAYS)}')


def zone(written: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(written))
    except (KeyError, ValueError, OSError):
        names = {
            form.lower(): name
            for name in sorted(available_timezones())
            for form in (name, name.split("/")[-1])
        }
    if name := names.get(wanted := str(written).strip().lower().replace(" ", "_")):
        return ZoneInfo(name)
    nearest = [names[form] for form in get_close_matches(wanted, names, 1)]
    hint = f'Did you mean "{nearest[0]}"?' if nearest else 'Use a name such as "Europe/Berlin"'
    raise ValueError(f'"{written}" is no time zone. {hint}')


def machine_zone() -> ZoneInfo:
    try:
        return get_localzone()
    except (KeyError, ValueError):
        raise UsageError(
            'This machine has no usable time zone. Set one, as in timezone = "Europe/Berlin".'
        ) from None


def database_url(written: str, folder: Path) -> str:
    """Name the driver, and make a SQLite path absolute. A bare path is a SQLite file."""
    scheme, _, rest = written.strip().partition("://") if "://" in written else ("", "", written.strip())
    if scheme.lower() in ("postgres", "postgresql", "postgresql+psycopg"):
        # Generated passwords hold "/" and the like, which each driver would misread in its own way.
        return "postgresql://" + _PASSWORD.sub(
            lambda found: f"{found[1]}:{quote(unquote(found[2]), safe='')}@", rest
        )
    path = rest.removeprefix("/") if scheme else rest
    if scheme.lower() not in ("", "sqlite") or path in ("", ":memory:"):
        raise UsageError('write the database like "sqlite:///digest.db" or "postgresql://user@host/digest"')
    return f"sqlite:///{located(Path(path), folder)}"


def sqlite_file(url: str) -> Path | None:
    """The file that a `database_url` names, unless that is PostgreSQL's."""
    return Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite") else None


def located(path: Path, folder: Path) -> Path:
    try:
        return (folder / path.expanduser()).absolute()
    except RuntimeError:
        raise UsageError(f"{path.parts[0]} is nobody's home folder. For your own, write ~/") from None


def web_address(written: str) -> str:
    address = written.strip()
    shown = address.replace(" ", "%20") if "@" in address else address
    try:
        parts = urlsplit(address)
        valid = (
            parts.scheme in ("http", "https") and (parts.hostname or "").encode("idna") and parts.port != 0
        )
    except ValueError:
        valid = False
    if not valid or not address.isprintable() or " " in parts.netloc:
        raise UsageError(f'"{redacted(shown)}" is no web address. Write it like https://example.org/feed')
    return address


def host_name(written: str) -> str:
    if written.count(":") == 1 or not re.fullmatch(r"[\w.:-]+", written.strip()):
        raise UsageError(
            f'"{written}" is no host name. Write one like "smtp.example.org", and its `port` apart'
        )
    return written.strip()


def mail_address(written: str) -> str:
    found = re.fullmatch(r"[^<>@\r\n]*<([^<>]*)>|([^<>]*)", written.strip())
    address = (found[1] or found[2] or "") if found else ""
    # email-validator is slow to import, and refuses the names that only a home network knows.
    if not _PLAIN_MAILBOX.fullmatch(address):
        from email_validator import EmailNotValidError, validate_email

        try:
            validate_email(address, check_deliverability=False, globally_deliverable=False)
        except EmailNotValidError as error:
            raise UsageError(
                f'"{written}" is no mail address. {error} '
                'Write one like "me@example.org", or several as a list'
            ) from None
    return written.strip()


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Several = Annotated[tuple[T, ...], BeforeValidator(_listed)]
Caseless = Annotated[T, BeforeValidator(lambda value: str(value).strip().lower())]
Rules = Several[Annotated[Rule, PlainValidator(rule)]]
Duration = Annotated[timedelta, PlainValidator(duration)]
Age = Annotated[timedelta, PlainValidator(age)]
TimeOfDay = Annotated[time, PlainValidator(time_of_day)]
Weekday = Annotated[int, PlainValidator(weekday)]
Zone = Annotated[ZoneInfo, PlainValidator(zone)]
WebAddress = Annotated[str, AfterValidator(web_address)]
MailAddress = Annotated[str, AfterValidator(mail_address)]
