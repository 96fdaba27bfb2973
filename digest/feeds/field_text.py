"""The text of a feed's fields: character references, titles, figures, and plain text as HTML."""

import re
from html import escape, unescape
from html.entities import html5

from ftfy import fix_encoding

from digest.text.clean import one_line, shorten

REFERENCE = re.compile(r"&(#[0-9]{1,10}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z_][\w.-]{0,40});")

_MAX_TITLE = 300
_MAX_OPENING = 80
_TAG = re.compile(r'</?([a-zA-Z][\w:]*)(?:\s(?:="[^"<]*+"|[^<>])*+)?/?>')
_HTML_SIGN = re.compile(r"</[a-zA-Z]\w*>|<br\s*/?>|<img\s|<p>|&#?\w+;")
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[a-z][^<>]*\Z", re.I | re.S)
_INLINE = {"a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark", "q", "s"}
_INLINE |= {"samp", "small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var"}
_BLOCK = {"div", "h1", "h2", "h3", "h4", "p"}
_LONGEST_RECORDING = 7 * 86_400


def resolved(text: str) -> str:
    """Resolve whole character references only, so that "D&D" and "?a=1&copy=2" stay as they are."""
    return REFERENCE.sub(_character, text)


def title_text(title: str) -> str:
    """A title as one plain line. Feeds mislabel titles, so only tags that plainly format it are markup."""
    title = fix_encoding(title[: 20 * _MAX_TITLE])
    if "<" in title:
        title = _unformatted(title.replace("<![CDATA[", "").replace("]]>", ""))
    return shorten(one_line(resolved(title)), _MAX_TITLE)


def opening(html: str) -> str:
    """The first words of an HTML text, to stand in for a title."""
    return shorten(rough_text(html), _MAX_OPENING)


def rough_text(html: str, within: int = 20_000) -> str:
    """The words in the first characters of an HTML text: enough to judge an entry, but not to read it."""
    text = _TAG.sub(lambda tag: "" if tag[1].lower() in _INLINE else " ", _UNSEEN.sub("", html[:within]))
    return one_line(resolved(text))


def plain_or_html(text: str, *, keep_lines: bool = True) -> str:
    """Where a format's default is plain text, feeds put HTML all the same."""
    return text if _HTML_SIGN.search(text) else as_html(text, keep_lines=keep_lines)


def as_html(text: str, *, keep_lines: bool = True) -> str:
    """Plain text as HTML that shows the same."""
    html = escape(text.strip(), quote=False)
    return re.sub(r"\n\s*" if keep_lines else r"\n[ \t\r]*\n\s*", "<br><br>", html)


def parse_count(text: str) -> int | None:
    digits = text.replace(",", "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def parse_duration(text: str) -> int | None:
    """The seconds in "754", "754.2" or "1:02:03"."""
    parts = reversed(text.partition(".")[0].split(":")[-3:])
    total = sum((parse_count(part) or 0) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False))
    return total if 0 < total < _LONGEST_RECORDING else None


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    return unescape(reference[0]) if name[0] == "#" else html5.get(name + ";", reference[0])


def _unformatted(title: str) -> str:
    closed = {tag[1] for tag in _TAG.finditer(title.lower()) if tag[0].startswith("</")}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if name in closed and name in _INLINE:
            return ""
        is_markup = (name in closed and name in _BLOCK) or name == "br" or (name == "img" and "=" in tag[0])
        return " " if is_markup else tag[0]

    return _TAG.sub(replacement, title)
