"""From the lines of printed pages to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from digest.documents.lines import BULLET, ends_sentence, joined
from digest.model.document import Document

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?:[^\W\d]{1,6}\.? )?\d{1,4}(?: ?(?:/|[^\W\d]{2,3}) ?\d{1,4})?|[ivx]{1,5})[-–—)\] ]*"
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5} ?\d+$")
_MAX_TITLE = 200
_SMALLER = 0.92


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points; `altitude` runs from 0 at the foot of the page to 1 at its head."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    altitude: float


def running_text(pages: list[list[Line]]) -> Document:
    """The paragraphs in reading order; large type at the start is the title."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    if not sizes:
        return Document("")
    size = sizes.most_common(1)[0][0]
    lines = [line for page in _without_furniture(pages, size) for line in page]
    blocks = _notes_last(_blocks(lines, size), size)
    heading = max(blocks[:3], key=lambda block: block[0].size, default=[])
    title = joined([[line.text for line in heading]])
    if len(blocks) < 2 or heading[0].size < 1.15 * size or len(title) > _MAX_TITLE:
        heading, title = [], ""
    return Document(joined([line.text for line in block] for block in blocks if block is not heading), title)


def _without_furniture(pages: list[list[Line]], size: float) -> Iterator[list[Line]]:
    """Drop running heads, page numbers, small print at the very edge, and tables of contents."""
    rims = [{line: _signs(line, number) for line in _rim(page)} for number, page in enumerate(pages)]
    seen = Counter(sign for rim in rims for sign in set().union(*rim.values()))
    # Left and right pages, and chapters, have heads of their own.
    often = 2 if len(pages) <= 6 else 3
    for page, rim in zip(pages, rims, strict=True):
        yield [
            line
            for line in page
            if not any(seen[sign] >= often for sign in rim.get(line, ()))
            and not (line in rim and _PAGE_NUMBER.fullmatch(line.text))
            and (0.06 < line.altitude < 0.94 or line.size > _SMALLER * size)
            and not _CONTENTS_LINE.search(line.text[-30:])
        ]


def _rim(page: list[Line]) -> list[Line]:
    """The outermost lines at the top and bottom, where a gap parts them from the others."""
    rim = []
    for upwards in (False, True):
        ordered = sorted(page, key=lambda line: line.bottom, reverse=not upwards)
        for count, (line, inner) in enumerate(pairwise(ordered[:5]), 1):
            is_outer = line.altitude < 0.2 if upwards else line.altitude > 0.8
            if is_outer and abs(line.bottom - inner.bottom) > 1.5 * line.size:
                rim += ordered[:count]
                break
    return rim if len(page) > 1 else page


def _signs(line: Line, page: int) -> set[tuple[str | int, int]]:
    """What a running head shares with others at its height: its words, or a number that counts the pages."""
    height, words = round(line.bottom / 20), line.text.split()
    offsets = [int(word) - page for word in (words[0], words[-1]) if word.isdecimal() and len(word) < 5]
    return {("".join(filter(str.isalpha, line.text)), height), *((offset, height) for offset in offsets)}


def _blocks(lines: list[Line], size: float) -> Iterator[list[Line]]:
    steps = [
        (line.bottom - after.bottom) / line.size
        for line, after in pairwise(lines)
        if line.bottom - after.bottom > size / 2 and not ends_sentence(line.text)
    ]
    leading = median(steps) if steps else 1.2
    block: list[Line] = []
    for line in lines:
        if block and not _runs_on(block, line, leading):
            yield block
            block = []
        block.append(line)
    yield from filter(None, [block])


def _runs_on(block: list[Line], after: Line, leading: float) -> bool:
    line = block[-1]
    drop, is_closed = (line.bottom - after.bottom) / line.size, ends_sentence(line.text)
    if _is_cut(line, after):
        return True
    if not _same_type(line, after) or drop > 1.25 * leading:
        return False
    if drop < -1:  # a new column or page
        return not is_closed
    if BULLET.match(after.text) and (is_closed or BULLET.match(block[0].text)):
        return False
    width = max(each.right - each.left for each in (*block[-3:], after))
    next_word = (after.right - after.left) * min(len(after.text.split()[0]) + 1, 15) / len(after.text)
    is_short = line.right - line.left + next_word < (0.9 if is_closed else 0.7) * width
    return not is_short and not (is_closed and after.left - line.left > line.size / 2)


def _notes_last(blocks: Iterator[list[Line]], size: float) -> list[list[Line]]:
    """Move footnotes and captions to the end, and join the paragraphs that they interrupt."""
    body: list[list[Line]] = []
    notes: list[list[Line]] = []
    for block in blocks:
        if body and _is_cut(body[-1][-1], block[0]):
            body[-1] += block
        elif (
            body
            and block[0].size < _SMALLER * size
            and not ends_sentence(body[-1][-1].text)
            and len(body[-1]) > 1
        ):
            notes.append(block)
        else:
            body.append(block)
    return body + notes


def _is_cut(line: Line, after: Line) -> bool:
    """Whether a sentence plainly goes on from one line to the other."""
    return _same_type(line, after) and not ends_sentence(line.text) and after.text[0].islower()


def _same_type(line: Line, other: Line) -> bool:
    return _SMALLER < line.size / other.size < 1 / _SMALLER
