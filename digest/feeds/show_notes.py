"""Taking off the lines that a podcast's host adds below the notes of every episode."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from digest.feeds.field_text import rough_text
from digest.model.entry import Entry

_LINE_START = re.compile(r"(?=<(?:p|hr|br|div)\b)")


def without_sign_off(entries: Sequence[Entry]) -> Iterator[Entry]:
    notes = [{*_lines(entry.teaser), *_lines(entry.content)} for entry in entries if entry.media]
    seen = Counter(chain.from_iterable(notes))

    def own(html: str) -> str:
        lines = _lines(html)
        while lines and seen[lines[-1]] > max(1, len(notes) / 2):
            lines.pop()
        return rest if rough_text(rest := "".join(lines), 2000) else html

    for entry in entries:
        yield replace(entry, teaser=own(entry.teaser), content=own(entry.content)) if entry.media else entry


def _lines(html: str) -> list[str]:
    return _LINE_START.split(html) if "<" in html else html.splitlines(keepends=True)
