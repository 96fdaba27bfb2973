"""From nested HTML to a flat run of paragraphs, headings, items and rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from digest.markup.seen import Attributes, as_seen, is_data_table, is_hidden
from digest.markup.tree import BLOCKS
from digest.model.document import Document, LineRole, Span
from digest.text.clean import one_line, printable
from digest.text.sentences import CLOSERS, STOPS

PARAGRAPH = LineRole()
_ROLES = {f"h{rank}": LineRole("heading", rank) for rank in range(1, 7)} | {
    "blockquote": LineRole("quotation")
}
_SPANS: dict[str, Any] = {
    "a": "link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "code": "code",
}
_LONGEST_HEADING = 250
# Soft hyphens and zero-width spaces would split words. Joiners matter only between letters.
_INVISIBLE = re.compile(r"[\xad\u200b\u2060-\u2064\u034f]|(?<!\S)[\u200c\u200d]+")
# What a blog failed to turn into markup: shortcodes, and references that were escaped twice.
_LEFTOVER = re.compile(
    r"&(?:amp;)*(?P<entity>#\d{1,7}|#x[\da-fA-F]{1,6}|nbsp|amp|quot|[lr][sd]quo|[mn]dash|hellip);"
    r"|\[(?P<embed>caption|wp_caption|embed|video|audio|youtube)\b[^\[\]]*\][^\[\]]*\[/(?P=embed)\]"
    r"|\[(?:(?:vc|et_pb|fusion|av|su|cs|x|mk|td|ux|wpb)_\w+|(?:one|two|three)_(?:half|third|fourth)\w*)"
    r"(?: [^\[\]]*)?\]"
    r"|\[(?:gallery|ad|toc|embed|contact-form)\]|\[[a-z][\w-]*+ [\w-]++=[^\[\]]*+\]|\[/[a-z][\w-]*+\]"
    r"|\[(?P<pair>[a-z][\w-]*+)\](?=[^\[\]]*+\[/(?P=pair)\])"
)


class Block(NamedTuple):
    """A line of text, what it was in the markup, and the share of it that lies in links."""

    text: str
    role: LineRole = PARAGRAPH
    linked: float = 0

    @property
    def is_heading(self) -> bool:
        return self.role.kind == "heading"

    @property
    def is_link(self) -> bool:
        return self.linked > 0.8

    @property
    def is_sentence(self) -> bool:
        return self.text.rstrip(CLOSERS + " ")[-1:] in STOPS


def size(found: Iterable[Block]) -> int:
    return sum(len(block.text) for block in found)


def as_document(found: Iterable[Block], title: str = "") -> Document:
    """The blocks as lines. A text of plain paragraphs has no structure."""
    found = list(found)
    roles = tuple(block.role for block in found)
    return Document(
        "\n".join(block.text for block in found), title, roles if set(roles) - {PARAGRAPH} else ()
    )


def blocks(
    root: LexborNode, is_unwanted: Callable[[LexborNode, Attributes], bool] = is_hidden
) -> list[Block]:
    """The visible text inside an element, which loses the rest. Addresses stay as they were written."""
    as_seen(root, is_unwanted)
    return flattened(root)


def flattened(root: LexborNode) -> list[Block]:
    """All the text inside an element."""
    lines = _Lines()
    # What the elements around make of a line, and of a list's item.
    settings = [(PARAGRAPH, LineRole("item", 0))]
    counts = Counter[int]()
    for node, tag, opens in _walk(root):
        role, item = settings[-1]
        if tag == "-text":
            lines.add(node.text_content or "", role)
        elif tag == "img":
            lines.add_picture(node.attributes)
        elif tag in _SPANS:
            lines.open(_SPANS[tag], node.attributes.get("href")) if opens else lines.close()
        elif role.kind == "row" and tag in ("td", "th"):
            lines.add(" ", role)
            lines.open("cell") if opens else lines.close()
        elif tag in ("td", "th") or (role.kind == "row" and tag in BLOCKS and tag != "tr"):
            lines.add(" ", role)
        elif tag in BLOCKS:
            lines.end_line()
            lines.continues_item &= tag != "li"
            if opens:
                settings.append(_within(node, tag, role, item))
            else:
                settings.pop()
        if tag == "pre" and opens:
            lines.add_code(node)
        elif tag == "li" and opens and item.kind == "step" and node.parent:
            counts[node.parent.mem_id] += 1
            lines.add_number(counts[node.parent.mem_id])
    lines.end_line()
    return lines.finished()


def _walk(root: LexborNode) -> Iterator[tuple[LexborNode, str, bool]]:
    """Each node with its tag as it opens, and again as it closes. Pages nest deeper than Python recurses."""
    waiting = [(root, root.tag or "", True)]
    while waiting:
        node, tag, opens = step = waiting.pop()
        yield step
        if opens and tag not in ("-text", "img"):
            waiting.append((node, tag, False))
            if tag != "pre":
                waiting += [(child, child.tag or "", True) for child in node.iter(include_text=True)][::-1]


def _within(node: LexborNode, tag: str, role: LineRole, item: LineRole) -> tuple[LineRole, LineRole]:
    if tag in ("ol", "ul"):
        return role, LineRole("step" if tag == "ol" else "item", item.level + 1)
    if tag == "li":
        return item._replace(level=item.level or 1), item
    if tag == "table" and is_data_table(node):
        return role, LineRole("row")
    if tag == "tr" and item.kind == "row":
        return LineRole("row", int(not node.css_first("td"))), item
    return _ROLES.get(tag, role), item


class _Lines:
    """The blocks so far, and the line that is being read with its spans, closed or not."""

    def __init__(self) -> None:
        self.found: list[Block] = []
        self.text, self.role = "", PARAGRAPH
        self.spans: list[Span] = []
        self.unclosed: list[Span] = []
        self.continues_item = False

    def add(self, piece: str, role: LineRole) -> None:
        if ("[" in piece or "&" in piece) and all(span.kind != "code" for span in self.unclosed):
            piece = _LEFTOVER.sub(lambda found: unescape(f"&{found[1]};") if found[1] else "", piece)
        if not self.text:
            self.role = role
        piece = _tidy(piece)
        self.text += piece.lstrip() if self.text[-1:] in " " else piece

    def add_picture(self, attributes: Attributes) -> None:
        source, alt, title = (one_line(attributes.get(name) or "") for name in ("src", "alt", "title"))
        # A title of one word is the file's name.
        if address := attributes.get("data-src") or source:
            self.spans.append(
                Span("picture", len(self.text), len(self.text), address, alt, title * (" " in title))
            )

    def add_code(self, pre: LexborNode) -> None:
        source = pre.text().expandtabs(4).strip("\n").rstrip()
        self.text, self.role = _tidy(source).strip(), LineRole("code")
        if self.text and source != self.text:
            self.spans.append(Span("source", 0, len(self.text), text=printable(source)))

    def add_number(self, number: int) -> None:
        """A step needs its number only where a paragraph or code has interrupted its list."""
        if number > 1 and self.found and self.found[-1].role.kind not in ("item", "step"):
            self.spans.append(Span("number", 0, 0, text=str(number)))

    def open(self, kind: Any, address: str | None = None) -> None:
        self.unclosed.append(Span(kind, len(self.text), 0, address or ""))

    def close(self) -> None:
        self._keep(self.unclosed.pop())

    def end_line(self) -> None:
        """Pictures without a line wait for the next."""
        if not (text := self.text.rstrip()):
            self.spans = [span for span in self.spans if span.kind in ("picture", "number")]
            return
        for span in self.unclosed:
            self._keep(span)
        role, spans = self.role, self.spans
        # Only an item's first line is an item. A heading that was left open holds paragraphs.
        if (role.kind in ("item", "step") and self.continues_item) or (
            role.kind == "heading" and len(text) > _LONGEST_HEADING
        ):
            role = PARAGRAPH
        if spans:
            bold = (text[s.start : s.end] for s in spans if s.kind == "bold" and role.kind != "heading")
            role = LineRole(role.kind, role.level, tuple(bold), spans=tuple(spans))
        self.found.append(Block(text, role, sum(link.end - link.start for link in role.links) / len(text)))
        self.text, self.spans, self.continues_item = "", [], True
        self.unclosed = [span._replace(start=0) for span in self.unclosed]

    def finished(self) -> list[Block]:
        """Pictures at the very end follow the last line."""
        if self.found and self.spans:
            text, role, linked = self.found.pop()
            last = (span._replace(start=len(text), end=len(text)) for span in self.spans)
            self.found.append(Block(text, role._replace(spans=(*role.spans, *last)), linked))
        return self.found

    def _keep(self, span: Span) -> None:
        """Without the spaces at its ends, and as one with a like span that it touches or holds."""
        end = len(self.text) - self.text.endswith(" ")
        start = min(span.start + self.text.startswith(" ", span.start), end)
        if span.kind != "cell":
            if start == end:
                return
            last = self.spans[-1] if self.spans else None
            if last and (last.kind, last.address) == (span.kind, span.address) and last.end >= start:
                start = min(start, self.spans.pop().start)
        self.spans.append(span._replace(start=start, end=end))


def _tidy(piece: str) -> str:
    """With single spaces, also at its ends. Few pieces need the slow pattern."""
    if not piece.isprintable() or "  " in piece:
        piece = " ".join(f"<{piece}>".split())[1:-1]
    if not piece.isprintable() or "\u034f" in piece:
        piece = one_line(f"<{_INVISIBLE.sub('', piece)}>")[1:-1]
    return unicodedata.normalize("NFC", piece)
