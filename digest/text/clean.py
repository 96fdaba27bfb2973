"""From untrusted bytes and strings to plain, storable text."""

import re

# Colour codes, control characters, lone surrogates, byte-order marks, and overrides of the writing direction.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
    "(?:(?<=\x1b)\\[[0-9;]*m)?"
)


def decode(body: bytes, content_type: str | None = None) -> str:
    """Turn bytes into text by the HTML rules: byte-order mark, header, declaration, then detection."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, body)[1]


def printable(text: str) -> str:
    """A text that XML can hold."""
    return _UNPRINTABLE.sub(lambda found: " " * found[0].isspace(), text)


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(printable(text).split())


def paragraphs(text: str) -> str:
    """Tidy a text to one non-empty paragraph a line."""
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def shorten(text: str, limit: int) -> str:
    """Cut to at most `limit` characters, between words where there are any."""
    if len(text) <= limit:
        return text
    space = text.rfind(" ", limit // 2, limit)
    return text[: space if space > 0 else limit - 1].rstrip(",;:") + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
