"""JSON and JSON Lines, with a document in each record."""

from collections.abc import Iterator
from typing import Any

from digest.documents.chat_export import is_slack, read_slack, read_telegram
from digest.documents.fields import PLAINLY_TEXT, TEXT, TITLE, field
from digest.model.document import Document
from digest.model.errors import UsageError
from digest.text.clean import one_line, paragraphs, shorten
from digest.text.json_values import json_values


def read_json(text: str) -> Iterator[Document]:
    values = list(json_values(text))
    if len(values) == 1 and (chats := read_telegram(values[0][1])):
        yield from chats
        return
    placed = [each for line, value in values for each in _records(value, line)]
    if not placed:
        raise UsageError("it holds no records. Export it again.")
    if is_slack(records := [record for _, record in placed]):
        yield read_slack(records)
    else:
        yield from (_document(record, place) for place, record in placed)


def _records(value: Any, line: int) -> list[tuple[str, Any]]:
    """The records in a value, each with the words that lead a person to it."""
    if isinstance(value, dict) and not isinstance(value.get(field(value, PLAINLY_TEXT)), str):
        lists = [each for each in value.values() if isinstance(each, list) and each and _has_text(each[0])]
        value = lists[0] if len(lists) == 1 else value
    if isinstance(value, list):
        return [(f"record {number} of the list on line {line}", each) for number, each in enumerate(value, 1)]
    return [(f"line {line}", value)]


def _has_text(record: Any) -> bool:
    return isinstance(record, dict) and field(record, TEXT) is not None


def _document(record: Any, place: str) -> Document:
    if isinstance(record, str):
        return Document(paragraphs(record))
    if not isinstance(record, dict):
        raise UsageError(f'{place} is no record. Write each as {{"text": "…"}}.')
    if (key := field(record, TEXT)) is None:
        names = shorten(one_line(", ".join(record)), 100) or "none"
        raise UsageError(
            f'{place} has no "text" field (its fields: {names}). Name the field with the text "text".'
        )
    text, title = record[key], record.get(field(record, TITLE))
    parts = text if isinstance(text, list) else [text or ""]
    if not all(isinstance(part, str) for part in parts):
        raise UsageError(f'{place}: "{one_line(key)}" holds no text. Give a string, or a list of paragraphs.')
    return Document(paragraphs("\n".join(parts)), one_line(title) if isinstance(title, str) else "")
