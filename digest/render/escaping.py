"""Keeping feed text as text, and only web addresses as links."""

import re
from urllib.parse import quote

from markupsafe import Markup

from digest.text.addresses import MASK

_WEB_ADDRESS = re.compile(r"https?://[^/?#\s]", re.IGNORECASE | re.ASCII)
_UNFIT_IN_ADDRESS = re.compile(r'[\s\x00-\x1f\x7f-\x9f"<>\\`\u202a-\u202e\u2066-\u2069\ufffe\uffff]')
_ENTITY = r"&(?=\#?\w+;)"
_MARKDOWN = re.compile(
    rf"""
      [\\`*\[\]~] | {_ENTITY}
    | (?<![^\W_])_ | _(?![^\W_])                # emphasis, which cannot open or close inside a word
    | <(?!\s)                                   # tags and autolinks
    | :(?=//) | (?<=www)\. | (?<=\w)@(?=\w)     # bare addresses, which many renderers link
    | ^> | ^\#(?=\#*(?:\s|$))                   # quotations and headings
    | ^[-+](?=[-\s]|$)                          # lists and rules
    | (?<=\s)\#(?=\#*$)                         # the closing marks of a heading
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def web_link(url: str | None) -> str | None:
    """An http(s) address, without the characters that could end it early. Anything else is no link."""
    if not url or not _WEB_ADDRESS.match(url) or f"/{MASK}" in url:
        return None
    return _UNFIT_IN_ADDRESS.sub(lambda found: quote(found[0]), url)


def markdown_text(value: object) -> str:
    """Escape what Markdown would act on in one line of text, unless it is marked as safe."""
    if isinstance(value, Markup):
        return value
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", str(value)))


def markdown_link(text: str, url: str | None) -> Markup:
    """The text as a link, or alone where there is no web address."""
    if not (target := web_link(url)):
        return Markup(markdown_text(text))
    target = re.sub(_ENTITY, r"\\&", target)
    if "(" in target or ")" in target:
        target = f"<{target}>"
    return Markup(f"[{markdown_text(text)}]({target})")
