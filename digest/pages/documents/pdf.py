"""The running text of a PDF file."""


import pypdfium2

from digest.errors import Unreadable
from digest.records import Document
from digest.text.clean import paragraphs


def read_pdf(body: bytes) -> Document:
    try:
        with pypdfium2.PdfDocument(body) as pdf:
            text = "\n".join(page.get_textpage().get_text_range() for page in pdf)
    except pypdfium2.PdfiumError:
        raise Unreadable("the PDF is locked or damaged") from None
    if not text.strip():
        raise Unreadable("the PDF has no text; if it is a scan, run it through OCR first")
    return Document(paragraphs(text.replace("\r\n", " ")))
