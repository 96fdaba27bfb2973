"""CSV and its kin, with a document in each row."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from digest.documents.fields import PLAINLY_TEXT, TEXT, TITLE, field
from digest.model.document import Document
from digest.model.errors import UsageError
from digest.text.clean import one_line, paragraphs, shorten

_HEADER_WITHIN = 20
_NO_NAME = re.compile(r".{61}|[\d.,/: -]+$|.*\w[.!?]$")


class _Header(NamedTuple):
    is_single: bool
    line: int
    separator: str
    names: list[str]


def is_table(sample: str) -> bool:
    """Prose may hold a line such as "Body, mind and soul", so the next row must fit the header too."""
    header = _header(sample)
    if header is None or header.is_single or not field(header.names, PLAINLY_TEXT):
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
    text_column, title_column = (field(header.names, wanted) for wanted in (TEXT, TITLE))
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


def _header(text: str) -> _Header | None:
    """The first line that names a text column; one with several names wins over a title above it."""
    found = []
    for number, line in enumerate(islice(_lines(text[:100_000]), _HEADER_WITHIN), 1):
        for separator in ",;\t|":
            names = [
                name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
            if field(names, TEXT) and not any(map(_NO_NAME.match, names)):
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
