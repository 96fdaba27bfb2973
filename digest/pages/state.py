"""An article that a page holds only as data for its script: JSON-LD, or the state of an app."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from digest.markup.fragment import read_fragment
from digest.model.document import Document
from digest.text.words import resemble

_SCRIPT = re.compile(r"<script\b[^<>]*+>(.*?)(?:</script|\Z)", re.IGNORECASE | re.DOTALL)
_BODY_KEY = re.compile(
    r"(?:article|post|story|full)?_?(?:body|content|text|html)_?(?:html|text)?", re.IGNORECASE
)
_TITLE_KEYS = ("headline", "title", "name")
_TEXT_KEYS = ("html", "rendered", "text", "value", "content", "children", "blocks", "data", "json")
# As in "window.__STATE__ = {…}". A script of JSON has nothing before the bracket.
_DATA_START = re.compile(r"\A\s*(?=[\[{])|\b__\w+\s*=\s*(?=\{)")
_DEEPEST = 12


def article_in_state(html: str, titles: list[str]) -> Document:
    """The longest body that goes by one of the titles. The state also holds other articles, as teasers."""
    bodies = (
        _markup(value, 0)
        for record in _records(html)
        for key, value in record.items()
        if value and _BODY_KEY.fullmatch(key) and _is_wanted(record, key, titles)
    )
    return read_fragment(max(bodies, key=len, default="")).document


def _records(html: str) -> Iterator[dict[str, Any]]:
    waiting: list[Any] = []
    for script in _SCRIPT.findall(html):
        if start := _DATA_START.search(script):
            with suppress(ValueError, RecursionError):
                waiting.append(json.JSONDecoder(strict=False).raw_decode(script, start.end())[0])
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def _is_wanted(record: dict[str, Any], key: str, titles: list[str]) -> bool:
    """What a publisher marks as for subscribers stays so."""
    if str(record.get("isAccessibleForFree")).lower() == "false":
        return False
    own = [name for each in _TITLE_KEYS if (name := _markup(record.get(each), _DEEPEST - 2))]
    if not own or not any(titles):
        return key == "articleBody" or bool(own)
    return any(name in title or resemble(name, title) for name in own for title in titles)


def _markup(value: Any, depth: int) -> str:
    """A body as HTML. An editor saves it as a list of paragraphs, each of which may be a list of runs."""
    if isinstance(value, str):
        return value
    if depth < _DEEPEST and isinstance(value, dict):
        return next(filter(None, (_markup(value.get(key), depth + 1) for key in _TEXT_KEYS)), "")
    if depth < _DEEPEST and isinstance(value, list):
        return "".join(_markup(each, depth + 1) + ("" if _is_run(each) else "<p>") for each in value)
    return ""


def _is_run(value: Any) -> bool:
    """Whether a piece of an editor's text lies within a paragraph."""
    if not isinstance(value, dict):
        return False
    kind = value.get("type") or value.get("_type") or value.get("nodeType")
    return kind in ("span", "link", "hyperlink") or (kind in ("text", None) and "marks" in value)
