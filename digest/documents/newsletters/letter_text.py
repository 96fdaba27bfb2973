"""From a mail's parts to its lines, and from a letter's own lines to HTML that is safe to store."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from email.message import Message
from typing import cast

from digest.documents.newsletters.adverts import remove_adverts
from digest.documents.newsletters.chrome import without_chrome
from digest.documents.newsletters.web_version import in_prose, is_public, of_headline
from digest.documents.plain import unwrapped
from digest.markup.blocks import PARAGRAPH, Block, as_document, blocks, size
from digest.markup.tree import parse
from digest.markup.writing import as_html
from digest.model.document import LineRole, Span, is_list_of_links
from digest.text.clean import decode, one_line

_ADDRESS = re.compile(
    r" ?[<(\[]? ?\b((?:https?://|www\.|(?<![@.-])[\w.-]{1,80}\.[a-z]{2,12}/(?=\S*\?\w+=))"
    r"[^\s<>()\[\]]*[^\s<>()\[\].,;:!?”’\"'])(?: ?[>)\]])?"
)
_FEWEST_CHARACTERS = 100
_SHORTEST_HEADLINE = 20
_DASHES = " —–-:("


def read_parts(part: Message) -> list[Block]:
    """All inline parts in turn. Of alternatives, the last is the one shown, unless it is all pictures."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment":
        return []
    if kind == "text/plain":
        return _without_addresses(list(map(Block, unwrapped(part_text(part)).splitlines())))
    if kind == "text/html" and (body := parse(part_text(part)).body):
        for forwarded in body.css("blockquote[type=cite]"):
            forwarded.unwrap()
        remove_adverts(body)
        return _without_addresses(blocks(body))
    inner = cast(list[Message], part.get_payload()) if part.is_multipart() else []
    if kind != "multipart/alternative":
        return [line for each in inner for line in read_parts(each)]
    texts = []
    for text in map(read_parts, reversed(inner)):
        if size(without_chrome(text)) >= _FEWEST_CHARACTERS:
            return text
        texts.append(text)
    return max(texts, key=lambda text: size(without_chrome(text)), default=[])


def part_text(part: Message | None) -> str:
    if part is not None and isinstance(payload := part.get_payload(decode=True), bytes):
        return decode(payload, f"text/plain; charset={part.get_content_charset('')}")
    return ""


def safe_html(lines: Sequence[Block]) -> str:
    """Without pictures, and with only public links. In a letter of links, each headline is a heading."""
    labels = Counter(map(headline, lines))
    del labels[""]
    # The others are buttons.
    headlines = {label for label, count in labels.items() if count == 1 and not label.isupper()}
    if is_list_of_links(len(headlines), size(lines)):
        lines = [
            part for line in lines for part in (_set_apart(line) if headline(line) in headlines else [line])
        ]
    return as_html(
        as_document(lines), lambda span: span.text or in_prose(span.address) if span.kind == "link" else None
    )


def headline(line: Block) -> str:
    """The label of a link that opens a line, if the line ends there or goes on after a dash."""
    for link in line.role.links[:1]:
        label, rest = line.text[link.start : link.end], line.text[link.end :].lstrip()
        if (
            link.start < 4
            and len(label.encode()) > _SHORTEST_HEADLINE
            and "|" not in label
            and rest[:1] in _DASHES
        ):
            return label
    return ""


def _set_apart(line: Block) -> Iterator[Block]:
    """Its link's `text` is the address to keep."""
    link, label = line.role.links[0], headline(line)
    title, _, note = label.rpartition(" (")
    title = title if title and " min" in note else label
    yield Block(
        title, LineRole("heading", 3, spans=(Span("link", 0, len(title), text=of_headline(link.address)),))
    )
    if blurb := line.text[link.end :].lstrip(_DASHES[:-1]):
        yield Block(blurb)


def _without_addresses(lines: list[Block]) -> list[Block]:
    """Mail programs make a link of any address in a summary, so only public ones stay in the text.

    One that stands alone is the link of the line above.
    """

    def if_public(found: re.Match[str]) -> str:
        return found[0] if is_public(found[1] if "://" in found[1] else f"https://{found[1]}") else ""

    kept = list[Block]()
    for line in lines:
        if found := _ADDRESS.search(line.text):
            is_alone = kept and found[0] == line.text
            text = kept.pop().text if is_alone else one_line(_ADDRESS.sub(if_public, line.text))
            link = Span("link", 0, len(text) if is_alone and not text.endswith(".") else 0, found[1])
            if text != line.text or line.role == PARAGRAPH:
                line = Block(text, LineRole(spans=(link,)), linked=0.5)
        kept.append(line)
    return kept
