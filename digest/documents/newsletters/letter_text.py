"""The lines of a newsletter's HTML or plain part, and the links that may lead to its web version."""

import re
from collections.abc import Iterator, Sequence
from email.message import Message
from html import escape
from typing import NamedTuple, cast

from selectolax.lexbor import LexborNode

from digest.documents.eml import part_text
from digest.documents.newsletters.adverts import remove_adverts
from digest.documents.newsletters.chrome import without_chrome
from digest.documents.newsletters.chrome_phrases import WEB_VERSION
from digest.documents.newsletters.web_version import is_public
from digest.documents.plain import unwrapped
from digest.markup.blocks import Block, blocks
from digest.markup.tree import lineage, parse
from digest.text.clean import one_line

_ADDRESS = re.compile(
    r" ?[<(\[]? ?\b((?:https?://|www\.|(?<![@.-])[\w.-]{1,80}\.[a-z]{2,12}/(?=\S*\?\w+=))"
    r"[^\s<>()\[\]]*[^\s<>()\[\].,;:!?”’\"'])(?: ?[>)\]])?"
)
_FEWEST_CHARACTERS = 100
_LONGEST_NOTICE = 200
_LINKS_AT_EACH_END = 25
_TITLE_WITHIN = 8
_TAGS = {"paragraph": "p", "quotation": "blockquote", "code": "pre", "item": "li", "step": "li"}


class LetterText(NamedTuple):
    lines: list[Block]
    web_links: list[str]


def read_parts(part: Message, subject: str) -> LetterText:
    """All inline parts in turn. Of alternatives, the last is the one shown, unless it is all pictures."""
    if not part.is_multipart():
        kind, text = part.get_content_type(), part_text(part)
        return from_html(text, subject) if kind == "text/html" else from_plain(text * (kind == "text/plain"))
    inline = (
        each
        for each in cast(list[Message], part.get_payload())
        if each.get_content_disposition() != "attachment"
    )
    texts = [read_parts(each, subject) for each in inline]
    links = [link for text in reversed(texts) for link in text.web_links]
    if part.get_content_subtype() == "alternative":
        texts.sort(key=lambda text: min(size(without_chrome(text.lines, subject, "")), _FEWEST_CHARACTERS))
        texts = texts[-1:]
    return LetterText([line for text in texts for line in text.lines], links)


def size(lines: Sequence[Block]) -> int:
    return sum(len(line.text) for line in lines)


def from_html(html: str, subject: str) -> LetterText:
    if (body := parse(html).body) is None:
        return LetterText([], [])
    links = list(_web_links(body, subject))
    remove_adverts(body)
    return LetterText([_without_private_addresses(line) for line in blocks(body)], links)


def from_plain(text: str) -> LetterText:
    lines, links, before = list[Block](), list[str](), ""
    for line in unwrapped(text).splitlines():
        addresses = _ADDRESS.findall(line)
        label = _ADDRESS.sub("", line) or before
        if len(label) < _LONGEST_NOTICE and WEB_VERSION.search(label.lower()):
            links += addresses[:1]
        if addresses and not _ADDRESS.sub("", line) and lines:  # it belongs to the line above
            lines[-1] = lines[-1]._replace(linked=0.5)
        else:
            lines.append(_without_private_addresses(Block(line, linked=0.5 * bool(addresses))))
        before = line
    return LetterText(lines, links)


def as_html(lines: Sequence[Block]) -> str:
    """Markup that reads back as these lines in their roles, and has no link or picture."""
    return "".join(map(_element, lines))


def _element(line: Block) -> str:
    role, text = line.role, escape(line.text, quote=False)
    rest, marked = text, ""
    for passage in role.bold:
        before, found, after = rest.partition(escape(passage, quote=False))
        if found:
            marked, rest = f"{marked}{before}<b>{found}</b>", after
    tag = _TAGS.get(role.kind, f"h{role.level}")
    element = f"<{tag}>{marked}{rest}</{tag}>"
    if tag == "li":
        around = "ol" if role.kind == "step" else "ul"
        return f"<{around}>" * role.level + element + f"</{around}>" * role.level
    return element


def _web_links(body: LexborNode, subject: str) -> Iterator[str]:
    """Links that are labelled as the web version, or with the letter's title."""
    links = body.css("a[href]")
    for number, link in enumerate(
        links[:_LINKS_AT_EACH_END] + links[_LINKS_AT_EACH_END:][-_LINKS_AT_EACH_END:]
    ):
        label = one_line(link.text()).lower()
        is_title = (
            number < _TITLE_WITHIN
            and bool(label)
            and label == subject.lower()
            and _is_only_headline(link, links)
        )
        # In "To view this in your browser, click here", the link itself says nothing.
        if not WEB_VERSION.search(label) and link.parent and len(link.parent.css("a")) == 1:
            label = one_line(link.parent.text()).lower()
        if is_title or (len(label) < _LONGEST_NOTICE and WEB_VERSION.search(label)):
            yield link.attributes["href"] or ""


def _is_only_headline(link: LexborNode, links: list[LexborNode]) -> bool:
    """A letter of links takes its subject from the first, which is set like the others."""

    def place(node: LexborNode) -> list[str | None]:
        return [each.tag for each in lineage(node)]

    labels = {
        one_line(each.text()) for each in links if len(each.text().split()) > 2 and place(each) == place(link)
    }
    return labels <= {one_line(link.text())}


def _without_private_addresses(line: Block) -> Block:
    """Mail programs make a link of any address in a summary."""
    if "/" not in line.text and "www." not in line.text:
        return line

    def kept(found: re.Match[str]) -> str:
        return found[0] if is_public(found[1] if "://" in found[1] else f"https://{found[1]}") else ""

    return line._replace(text=one_line(_ADDRESS.sub(kept, line.text)))
