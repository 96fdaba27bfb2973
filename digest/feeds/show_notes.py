"""Taking off the lines that a podcast's host adds below the notes of every episode."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from digest.feeds.field_text import rough_text
from digest.model.entry import Entry

_LINE_START = re.compile(r"(?=<(?:p|hr|br|div)\b|\n)")


def without_sign_off(entries: Sequence[Entry]) -> Iterator[Entry]:
    notes = [f"{entry.teaser}\n{entry.content}" for entry in entries if entry.media]
    seen = Counter(line for html in notes for line in set(map(str.strip, _LINE_START.split(html))))

    def own(html: str) -> str:
        lines = _LINE_START.split(html)
        while lines and seen[lines[-1].strip()] > max(1, len(notes) / 2):
            lines.pop()
        return rest if rough_text(rest := "".join(lines), 2000) else html

    for entry in entries:
        yield replace(entry, teaser=own(entry.teaser), content=own(entry.content)) if entry.media else entry
