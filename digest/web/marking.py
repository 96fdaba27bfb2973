"""Text as HTML, with a query's words, a summary's sentences or a message's commands marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from digest.archive.highlight import highlights
from digest.markup.writing import as_html
from digest.model.document import Document, Span
from digest.render.escaping import web_link


def matches(text: str, query: str, language: str) -> Markup:
    marked, position = Markup(), 0
    for start, end in highlights(text, query, language):
        if end > position:
            marked += Markup("{}<mark>{}</mark>").format(
                text[position:start], text[max(start, position) : end]
            )
            position = end
    return marked + text[position:]


def whole_text(
    document: Document, summary: Sequence[str], query: str, language: str, pictures: bool
) -> Markup:
    """An article in its form, with the summary's sentences and the query's words marked."""
    chosen: list[tuple[int, int]] = []
    for sentence in _as_written(summary, document.text):
        # A summary mostly keeps the text's order, and a text may say a thing twice.
        pattern = _pattern(sentence)
        if found := pattern.search(document.text, chosen[-1][1] if chosen else 0) or pattern.search(
            document.text
        ):
            chosen.append(found.span())
    roles, offset = [], 0
    for line, role in document.lines:
        inside = ((max(start - offset, 0), min(end - offset, len(line))) for start, end in chosen)
        marks = [Span("chosen", start, end) for start, end in inside if start < end]
        marks += [Span("found", *each) for each in highlights(line, query, language)]
        roles.append(role._replace(spans=(*marks, *role.spans)))
        offset += len(line) + 1

    def address(span: Span) -> str | None:
        return web_link(span.address) if pictures or span.kind == "link" else None

    return Markup(as_html(replace(document, structure=tuple(roles)), address, top=2))


def absent_from(summary: Sequence[str], text: str) -> list[str]:
    return [sentence for sentence in _as_written(summary, text) if not _pattern(sentence).search(text)]


def commands(message: str) -> Markup:
    """Set what stands in backticks as code."""
    return Markup().join(
        Markup("<code>{}</code>").format(piece) if place % 2 else piece
        for place, piece in enumerate(message.split("`"))
    )


def links(phrase: str, *addresses: str) -> Markup:
    """Link what stands in square brackets, to each address in turn."""
    return Markup().join(
        Markup('<a href="{}">{}</a>').format(addresses[place // 2], piece) if place % 2 else piece
        for place, piece in enumerate(phrase.replace("]", "[").split("["))
    )


def _as_written(summary: Sequence[str], text: str) -> Iterator[str]:
    """A brief tells a list in one line, which the text has as its items."""
    for sentence in filter(str.strip, summary):
        items = [item for item in sentence.split("; ") if item.strip("… ")]
        yield from items if sentence not in text and all(item in text for item in items) else [sentence]


def _pattern(sentence: str) -> re.Pattern[str]:
    """A sentence may run over a line break, which the summary holds as a space."""
    return re.compile(r"\s+".join(map(re.escape, sentence.split())))
