"""Lists of addresses as people keep them: in notes, in Newsboat's file, or in a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import starmap, zip_longest
from typing import NamedTuple

from digest.model.errors import UsageError

_ADDRESS = re.compile(
    r"""(?: (?P<picture>!)? \[ (?P<label>[^\[\]]*) \] \(<? )?
        (?P<address> (?:feed:)? \b[a-z]{3,7}://
                     (?: [^\s<>",;|()] | \([^\s()]*\) | [,;|](?![\s",;|]|https?://|$) )+ )""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?]\S*)?", re.IGNORECASE)
_NO_CONTENT = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+|(?:^|\s)(?:#|//|```).*")
_DECORATION = " \t\r\n,;:|\"'<>[]()-–—.*"
_NAMES = ("name", "title", "outlet")
_SECTIONS = ("section", "folder", "categor", "group")


class Subscription(NamedTuple):
    """What a list says of one feed. As it is read, `url` may be empty, or no address at all."""

    url: str
    name: str = ""
    section: str = ""
    is_page: bool = False


def listed_addresses(text: str, signs: Sequence[str]) -> Iterator[Subscription]:
    """All but blank lines, remarks and a header. `signs` are words that mark the wanted column of two."""
    if text.rstrip("\0").count("\0") > 1 or text.lstrip().startswith(("<svg", "PK\3\4", "%PDF", "{\\rtf")):
        raise UsageError("this file is no list. Unpack it if it is packed, or save it as CSV or text.")
    lines = [
        line
        for line in text.replace("\0", "").splitlines(keepends=True)
        if _NO_CONTENT.sub("", line).strip(_DECORATION)
    ]
    tables = []
    for separator in "\t;,|":
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            tables.append([list(map(str.strip, row)) for row in reader])
    rows = max(tables, key=_fitting, default=[])
    if 2 * _fitting(rows) > sum("://" in line for line in lines):
        return _table(rows, signs)
    return (each for line in lines for each in _note(_NO_CONTENT.sub("", line).strip(), signs))


def with_scheme(address: str) -> str:
    """People leave out the "https://"."""
    return f"https://{address}" if _BARE_ADDRESS.fullmatch(address) else address


def _is_address(cell: str) -> bool:
    return bool((found := _ADDRESS.fullmatch(with_scheme(cell))) and not found["label"])


def _fitting(rows: list[list[str]]) -> int:
    """How many rows have an address in a cell of its own. A comma may also be part of one: "?ids=1,2"."""
    has_header = bool(rows) and len(rows[0]) > 1 and not any(map(_is_address, rows[0]))
    return sum(
        len(row) > 1
        and any(map(_is_address, row))
        and (has_header or not _is_address(row[0]) or row[1][:1].isupper() or _is_address(row[1]))
        for row in rows
    )


def _table(rows: list[list[str]], signs: Sequence[str]) -> Iterator[Subscription]:
    """Columns are known by their contents, and by their heads where those are English."""
    start = next(number for number, row in enumerate(rows) if any(map(_is_address, row)))
    header = max(reversed(rows[:start]), key=lambda row: sum(map(bool, row)), default=[])
    header = header if sum(map(bool, header)) > 1 else []
    body = rows[rows.index(header) + 1 if header else start :]
    body = [row for row in body if row != header]
    columns = list(zip_longest(header, *body, fillvalue=""))

    def merit(column: tuple[str, ...]) -> tuple[bool, bool, int, int]:
        found = {cell.lower() for cell in column if _is_address(cell)}
        signed = sum(_has(cell.partition("//")[2], signs) for cell in found)
        return bool(found), _has(column[0], signs), signed, sum("/" in cell for cell in found)

    best = max(map(merit, columns))
    texts = [
        column
        for column in columns
        if any(map(str.isalpha, "".join(column[1:])))
        and not any("://" in cell for cell in column)
        and not any(column[1] in cell for cell in body[0] if column[1] and "://" in cell)  # an id
    ]
    sections = next((each for each in texts if _has(each[0], _SECTIONS)), ())
    texts = [each for each in texts if each is not sections]
    names = max(texts, key=lambda each: (_has(each[0], _NAMES), len(set(each))), default=())
    repeating = (each for each in texts if each is not names and len(set(each)) < len(each))
    sections = sections or (() if _has(" ".join(header), _NAMES[1:]) else next(repeating, ()))
    wanted = [column for column in columns if merit(column) == best]
    for addresses in wanted[-1:] if header else wanted:
        yield from starmap(Subscription, zip_longest(addresses[1:], names[1:], sections[1:], fillvalue=""))


def _note(line: str, signs: Sequence[str]) -> Iterator[Subscription]:
    found = [each for each in _ADDRESS.finditer(line) if not each["picture"]]
    if not found or line.lstrip('"').startswith(("query:", "exec:", "filter:")):  # Newsboat's own
        yield Subscription(line.strip(_DECORATION))
        return
    before, after = line[: found[0].start()], line[found[0].end() :]
    # In Newsboat's file, tags follow the address, and the one that begins with "~" is the name.
    tagged = after.partition('"~')[2].partition('"')[0] or after.partition(" ~")[2].partition(" ")[0]
    is_tags = after.strip().lstrip('"!')[:1].isalnum()
    name = before.strip(_DECORATION) or found[0]["label"] or tagged or ("" if is_tags else after)
    if found[-1]["label"]:  # "[Site](…) ([RSS](…))"
        found = [each for each in found if _has(each[0], signs)] or found
    for each in found:
        yield Subscription(each["address"].rstrip(".'"), name.strip(_DECORATION) if len(found) == 1 else "")


def _has(text: str, words: Sequence[str]) -> bool:
    return any(word in text.lower() for word in words)
