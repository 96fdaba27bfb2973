"""CSV and its kin, JSON and JSON Lines, with a document in each row or record."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from digest.documents.chat_export import is_slack, read_slack, read_telegram
from digest.model.document import Document
from digest.model.errors import UsageError
from digest.text.clean import one_line, paragraphs, shorten
from digest.text.json_values import json_values

_HEADER_WITHIN = 20
_NO_NAME = re.compile(r".{61}|[\d.,/: -]+$|.*\w[.!?]$")

_PLAINLY_TEXT = (
    "text",
    "fulltext",
    "body",
    "content",
    "articletext",
    "articlebody",
    "bodytext",
    "contenttext",
)
_TEXT = (*_PLAINLY_TEXT, "article", "document", "story", "transcript", "message", "abstract", "description")
_TITLE = ("title", "headline", "articletitle", "heading", "subject")


class _Header(NamedTuple):
    is_single: bool
    line: int
    separator: str
    names: list[str]


def is_table(sample: str) -> bool:
    """Prose may hold a line such as "Body, mind and soul", so the next row must fit the header too."""
    header = _header(sample)
    if header is None or header.is_single or not _field(header.names, _PLAINLY_TEXT):
        return False
    rows = csv.reader(islice(_lines(sample), header.line, None), delimiter=header.separator)
    widths = [len(row) for row in islice(filter(None, rows), 3)]
    return bool(widths) and widths[0] == max(widths) == len(header.names)


def read_table(text: str) -> Iterator[Document]:
    header = _header(text)
    if header is None:
        first = shorten(one_line(text.lstrip()[:200].partition("\n")[0]), 80)
        raise UsageError(
            f'no "text" column in line 1 ("{first}") or below. Head the column with the text "text".'
        )
    text_column, title_column = (_field(header.names, wanted) for wanted in (_TEXT, _TITLE))
    for line, row in _rows(text, header):
        if len(header.names) == 1:
            row = [header.separator.join(row)]
        if "".join(row[len(header.names) :]).strip():
            raise UsageError(
                f"line {line} has {len(row)} cells, but the header has {len(header.names)}. "
                "Put each text in double quotes."
            )
        cells: dict[str | None, str] = dict(reversed(list(zip(header.names, row, strict=False))))
        if "".join(row).strip() and [cell.strip() for cell in row] != header.names:
            yield Document(paragraphs(cells.get(text_column, "")), one_line(cells.get(title_column, "")))


def read_json(text: str) -> Iterator[Document]:
    values = list(json_values(text))
    if len(values) == 1 and (chats := read_telegram(values[0][1])):
        yield from chats
        return
    placed = [each for line, value in values for each in _records(value, line)]
    if not placed:
        raise UsageError("it holds no records. Export it again.")
    if is_slack(records := [record for _, record in placed]):
        yield read_slack(records)
    else:
        yield from (_document(record, place) for place, record in placed)


def _field(names: Iterable[str], wanted: tuple[str, ...]) -> str | None:
    """The name that best matches one of `wanted`, whatever its case and punctuation."""
    plain = {"".join(filter(str.isalnum, name.lower())): name for name in reversed(list(names))}
    return next((plain[name] for name in wanted if name in plain), None)


def _records(value: Any, line: int) -> list[tuple[str, Any]]:
    """The records in a value, each with the words that lead a person to it."""
    if isinstance(value, dict) and not isinstance(value.get(_field(value, _PLAINLY_TEXT)), str):
        lists = [each for each in value.values() if isinstance(each, list) and each and _has_text(each[0])]
        value = lists[0] if len(lists) == 1 else value
    if isinstance(value, list):
        return [(f"record {number} of the list on line {line}", each) for number, each in enumerate(value, 1)]
    return [(f"line {line}", value)]


def _has_text(record: Any) -> bool:
    return isinstance(record, dict) and _field(record, _TEXT) is not None


def _document(record: Any, place: str) -> Document:
    if isinstance(record, str):
        return Document(paragraphs(record))
    if not isinstance(record, dict):
        raise UsageError(f'{place} is no record. Write each as {{"text": "…"}}.')
    if (key := _field(record, _TEXT)) is None:
        names = shorten(one_line(", ".join(record)), 100) or "none"
        raise UsageError(
            f'{place} has no "text" field (its fields: {names}). Name the field with the text "text".'
        )
    text, title = record[key], record.get(_field(record, _TITLE))
    parts = text if isinstance(text, list) else [text or ""]
    if not all(isinstance(part, str) for part in parts):
        raise UsageError(f'{place}: "{one_line(key)}" holds no text. Give a string, or a list of paragraphs.')
    return Document(paragraphs("\n".join(parts)), one_line(title) if isinstance(title, str) else "")


def _header(text: str) -> _Header | None:
    """The first line that names a text column; one with several names wins over a title above it."""
    found = []
    for number, line in enumerate(islice(_lines(text[:100_000]), _HEADER_WITHIN), 1):
        for separator in ",;\t|":
            names = [
                name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
            if _field(names, _TEXT) and not any(map(_NO_NAME.match, names)):
                found.append(_Header(sum(map(bool, names)) == 1, number, separator, names))
    return min(found, key=lambda header: (header.is_single, header.line, -len(header.names)), default=None)


def _rows(text: str, header: _Header) -> list[tuple[int, list[str]]]:
    """The rows below the header, each with the line on which it starts."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    # A table copied from Markdown ends in a fence, and one from DOS in Ctrl-Z.
    lines = list(_lines(text.rstrip("\x1a\r\n").removesuffix("\n```")))[header.line :]
    reader = csv.reader(
        lines, delimiter=header.separator, strict=True, skipinitialspace=len(header.names) > 1
    )
    rows, start = [], header.line + 1
    try:
        for row in reader:
            rows.append((start, row))
            start = header.line + reader.line_num + 1
    except csv.Error:
        # Tab-separated files are often written without any quoting.
        if header.separator == "\t":
            return [(number, line.split("\t")) for number, line in enumerate(lines, header.line + 1)]
        raise UsageError(
            f"line {start} has a stray quotation mark. Put the text in double quotes, and write "
            'each " in it twice.'
        ) from None
    return rows


def _lines(text: str) -> Iterator[str]:
    return StringIO(text, newline=None)
