"""The running text of a PDF file."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock

import pypdfium2
from ftfy.fixes import fix_latin_ligatures
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDFText_GetCharIndexFromTextIndex

from digest.documents.print_layout import Line, running_text
from digest.model.document import Document
from digest.model.errors import Unreadable

# PDFium is not thread-safe.
_PDFIUM = Lock()
# Where a line ends in a hyphen, PDFium gives a mark in place of both the hyphen and the break.
_LINE = re.compile(r"([^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?)([\ufffe\x02])?")


def read_pdf(body: bytes) -> Document:
    """The paragraphs, without running heads and page numbers."""
    pages = []
    try:
        with _PDFIUM, pypdfium2.PdfDocument(body) as pdf:
            for page in pdf:
                with closing(page):
                    pages.append(list(_lines(page)))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Unreadable("the PDF is locked with a password. Save a copy without one.") from None
        raise Unreadable("the PDF is damaged. Download or export it again.") from None
    document = running_text(pages)
    if not any(map(str.isalpha, document.text)):
        raise Unreadable("the PDF has no text. If it is a scan, run it through OCR first.")
    return document


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    characters = page.get_textpage()
    text = characters.get_text_range(errors="replace")
    _, page_bottom, _, page_top = page.get_bbox()
    done = units = 0

    def box(position: int) -> tuple[float, ...]:
        """The box of a character; positions must ascend, as PDFium counts them in UTF-16 units."""
        nonlocal done, units
        done, units = position, units + len(text[done:position].encode("utf-16-le")) // 2
        index = FPDFText_GetCharIndexFromTextIndex(characters, units)
        return tuple(characters.get_charbox(max(index, 0), loose=True))

    for line in _LINE.finditer(text):
        start, end = line.span(1)
        middle = start + len(line[1][: (end - start) // 2 + 1].rstrip()) - 1
        boxes = [box(position) for position in (start, middle, end - 1)]
        if not math.isfinite(sum(map(sum, boxes))):
            continue
        # The median of three, since a line may begin with a large initial or end with a footnote mark.
        _, bottom, _, top = sorted(boxes, key=lambda each: each[3] - each[1])[1]
        yield Line(
            text=fix_latin_ligatures(line[1]) + ("-" if line[2] else ""),
            left=min(each[0] for each in boxes),
            right=max(each[2] for each in boxes),
            bottom=bottom,
            size=max(top - bottom, 1),
            altitude=((bottom + top) / 2 - page_bottom) / max(page_top - page_bottom, 1),
        )
