"""Handing a file, or what a link leads to, to the reader for its format.

A reader that needs a heavy library is imported only when its format occurs.
"""

import re
from collections.abc import Iterator

from digest.documents import MAX_BYTES
from digest.documents.chat_export import is_telegram_page, read_chat, read_telegram_page, zipped_chats
from digest.documents.cues import cues_of_lines, is_transcript, read_cues
from digest.documents.detection import declared_format, is_binary, is_recording, sniffed_format
from digest.documents.plain import read_plain
from digest.documents.records import read_json, read_table
from digest.documents.transcript import as_transcript
from digest.model.document import Document
from digest.model.errors import Unreadable, UsageError
from digest.pages.extract import ArticlePage, PageVisit, read_html
from digest.pages.walls import is_wall
from digest.text.addresses import redacted
from digest.text.clean import decode

# The padding of exports, and the colour codes in a program's output.
_NOISE = re.compile(r"\0|\x1b\[[\d;]*m")
_SHORTEST_TRANSCRIPT = 200
_MEDIA = {"image": "an image", "audio": "a recording", "video": "a video"}


def read_documents(body: bytes, name: str, content_type: str | None = None) -> Iterator[Document]:
    """The documents in a file, an address's answer or "-", standard input. Errors name the source."""
    try:
        yield from _documents(body, name, content_type)
    except (UsageError, Unreadable) as error:
        source = "standard input" if name == "-" else redacted(name)
        raise type(error)(f"{source}: {error}") from None


def read_page(body: bytes, content_type: str | None, visit: PageVisit) -> ArticlePage:
    """The article that a link leads to: in a page, a PDF or plain text."""
    declared = declared_format(body, "", content_type)
    if declared == "pdf":
        from digest.documents.pdf import read_pdf

        return ArticlePage(read_pdf(body), visit.url)
    text = decode(body, content_type)
    kind = (content_type or "").partition("/")[0].strip().lower()
    shown = "binary" if is_binary(text[:2000]) else "html" if declared == "html" else sniffed_format(text)
    if shown == "html":
        page = read_html(text, visit)
    elif shown == "transcript":
        page = ArticlePage(as_transcript(read_cues(text)), visit.url)
    elif kind in _MEDIA or shown in ("binary", "json", "xml"):
        raise Unreadable(f"the link leads to {_MEDIA.get(kind, 'a file')}, not a page")
    else:
        page = ArticlePage(read_plain(text), visit.url)
    if not page.instead and not any(map(str.isalpha, page.document.text)):
        raise Unreadable("the page has no article text")
    return page


def read_transcript(body: bytes, content_type: str | None, title: str) -> Document:
    """What an entry offers as its transcript, which may also be a whole page, a PDF or plain text."""
    if is_transcript(text := decode(body, content_type)):
        return as_transcript(read_cues(text))
    page = read_page(body, content_type, PageVisit(title=title)).document
    if len(page.text) < _SHORTEST_TRANSCRIPT or is_wall(page, title, ""):
        raise Unreadable("it is no transcript")
    return as_transcript(cues_of_lines(page.text.splitlines()))


def _documents(body: bytes, name: str, content_type: str | None) -> Iterator[Document]:
    if len(body) > MAX_BYTES:
        raise UsageError(f"it is over {MAX_BYTES // 1_000_000} MB. Split it into smaller files.")
    if is_recording(body, name):
        raise UsageError("this is a recording. Give it to `digest summarize`, or to the summarizer's page.")
    if body.startswith(b"PK\3\4") and (chats := list(zipped_chats(body))):
        yield from (each for file, chat in chats for each in _documents(chat, file, None))
        return
    declared = declared_format(body, name, content_type)
    if declared == "pdf":
        from digest.documents.pdf import read_pdf

        yield read_pdf(body)
        return
    text = decode(body, content_type).lstrip("\ufeff")
    if is_binary(text):
        raise UsageError("this is not a format that Digest reads. Save it as text, HTML or PDF.")
    text = _NOISE.sub("", text).replace("\xa0", " ")
    match "transcript" if is_transcript(text) else declared or sniffed_format(text):
        case "transcript":
            yield as_transcript(read_cues(text))
        case "html" if is_telegram_page(text):
            yield read_telegram_page(text)
        case "html":
            yield read_page(body, content_type, PageVisit()).document
        case "markdown":
            from digest.documents.markdown import read_markdown

            yield read_markdown(text)
        case "mail":
            from digest.documents.eml import read_mail

            yield read_mail(body)
        case "chat":
            yield read_chat(text)
        case "json":
            yield from read_json(text)
        case "table":
            yield from read_table(text)
        case "xml":
            raise UsageError(
                "this is XML, which Digest does not summarize. For a feed, use `digest feeds add`."
            )
        case "text":
            yield read_plain(text)
