"""Telling a document's format."""

import re
from pathlib import PurePath
from typing import Literal
from urllib.parse import urlsplit

from digest.documents.chat_export import is_chat
from digest.documents.cues import is_transcript
from digest.documents.records import is_table

Format = Literal["text", "markdown", "html", "pdf", "mail", "chat", "json", "table", "xml", "transcript"]

_SAMPLE = 20_000
# File endings and media subtypes. Plain text is absent, since people keep anything in a .txt file.
_LABELS: dict[str, Format] = {
    **dict.fromkeys(("md", "markdown", "mdown", "mkd", "x-markdown"), "markdown"),
    **dict.fromkeys(("html", "htm", "xhtml", "xhtml+xml"), "html"),
    **dict.fromkeys(("eml", "mht", "mhtml", "rfc822"), "mail"),
    **dict.fromkeys(("json", "jsonl", "ndjson", "x-ndjson"), "json"),
    **dict.fromkeys(("vtt", "srt", "x-subrip"), "transcript"),
    **dict.fromkeys(("csv", "tsv", "tab-separated-values"), "table"),
}
_PDF = re.compile(rb"(?:^|[\r\n]|\xef\xbb\xbf)\s*%PDF-\d")
_RECORDING = re.compile(
    rb"ID3[\2-\4]|\xff[\xfb\xfa\xf3\xf2\xf1\xf9]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )|\x1aE\xdf\xa3|"
    rb"\0...ftyp(?!hei|avi|mif)",
    re.DOTALL,
)
_RECORDING_ENDINGS = frozenset(
    {"mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "flac", "wav", "aiff", "wma"}
    | {"mp4", "m4v", "mov", "mkv", "webm", "avi"}
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*\Z)')
_HTML = re.compile(r"<(?:!doctype html|html|head|body|article|div|p|h1)[\s>]", re.IGNORECASE)
_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+\r?\n")
_MAIL_HEADER = re.compile(r"^(?:from|to|subject|date|received|message-id|mime-version):", re.I | re.M)
_MARKDOWN = re.compile(r"\A---\s*\n\w+:|^#{1,6} \S|^```|\]\((?:https?://|[./#])|\*\*\w[^*\n]*\*\*", re.M)


def declared_format(body: bytes, name: str, content_type: str | None) -> Format | None:
    """The format that a signature, the media type or the name's ending gives."""
    if _PDF.search(body[:1024]):
        return "pdf"
    subtype = (content_type or "").partition(";")[0].partition("/")[2].strip().lower()
    return _LABELS.get(subtype) or _LABELS.get(_ending(name))


def is_recording(start: bytes, name: str) -> bool:
    """Whether a file's first bytes, or else its name's ending, show sound or video."""
    return bool(_RECORDING.match(start)) or _ending(name) in _RECORDING_ENDINGS


def _ending(name: str) -> str:
    return PurePath(urlsplit(name).path if "://" in name else name).suffix[1:].lower()


def is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return sample.startswith(("{\\rtf", "%!PS")) or len(_CONTROL.findall(sample)) > 1 + len(sample) // 100


def sniffed_format(text: str) -> Format:
    """The format that a text's beginning shows."""
    sample = text[:_SAMPLE].lstrip()
    if is_transcript(sample):
        return "transcript"
    if _JSON.match(sample):
        return "json"
    if sample.startswith(("<?xml", "<rss", "<feed", "<opml", "<svg")) and "<html" not in sample[:1000]:
        return "xml"
    if sample.startswith("<") and _HTML.search(sample):
        return "html"
    if (headers := _HEADERS.match(sample)) and len(_MAIL_HEADER.findall(headers[0])) >= 2:
        return "mail"
    if is_chat(sample):
        return "chat"
    if is_table(sample):
        return "table"
    return "markdown" if _MARKDOWN.search(sample) else "text"
