"""The text of a piece of HTML that is all content, such as a feed's entry or a mail's body."""

import re
from dataclasses import dataclass
from html import unescape

from selectolax.lexbor import LexborNode

from digest.markup.blocks import Block, as_document, blocks, size
from digest.markup.paywall import cut_at_paywall
from digest.markup.tree import BLOCKS, attribute, parse
from digest.model.document import Document, LineRole, Span
from digest.text.clean import one_line

_BLOCK_TAG = re.compile(rf"<(?:{'|'.join(sorted(BLOCKS))})\b", re.IGNORECASE)
# A line that begins in lower case continues a wrapped one.
_TAG_OR_BREAK = re.compile(r"(<[^<>]*>)|\n(?![ \t]*[a-z])|(?<=[.!?\n])\n")
_ESCAPED_TAG = re.compile(
    r"&lt;(?:/(?:p|div|a|li|h\d)&gt;|br ?/?&gt;)|\A\s*&lt;(?:p&gt;|img |(\w+)&gt;.*&lt;/\1&gt;)"
)
# Where a generator has stripped a text's tags, its paragraphs run together.
_RUN_TOGETHER = re.compile(r"(?<=[a-z\d]{4}[.!?])(?=[A-Z][a-z]+ [a-z\d])")

# The phrases below are those that feed generators add. They are sought in a text's last characters.
_TAIL = 600
_SIGNATURE = re.compile(
    r"(?:^|(?<=[\n.…\]])) ?(?:"
    r"The post .+ (?:appeared first|first appeared) on|Der Beitrag .+ erschien zuerst auf|"
    r"L[’']article .+ est apparu en premier sur|La entrada .+ (?:se publicó|aparece) primero en|"
    r"L[’']articolo .+ proviene da|O post .+ apareceu primeiro em|Het bericht .+ verscheen eerst op|"
    r"Сообщение .+ появил\w+ сначала на) .+\Z|"
    r"(?:submitted by.{1,80}\n?)?\[link\] ?\[(?:\d+ )?comments?\]\Z"
)
_MORE = re.compile(
    r"(?:continue reading|keep reading|read (?:more|on|(?:the )?(?:full|rest|whole|\d+ remaining))|"
    r"(?:view )?full (?:story|article|coverage)|weiterlesen|mehr lesen|lire la suite|leer más|"
    r"seguir leyendo|leia mais|leggi tutto|continua a leggere|lees (?:meer|verder)|читать далее)\b|"
    r"続きを読む|阅读全文|閱讀全文",
    re.IGNORECASE,
)
_BEFORE_MORE = ("\n", ".", "!", "?", "…", "]", "。", "”")
_LABEL = re.compile(
    r"(?:(?:Article|Comments) URL: )\S+|https?://\S+|(?:Points|# Comments): \d+|(?:\d+ )?Comments|"
    r"\d+ points?, \d+ comments?|[★◉∞▼]|[-–—_*.…•·~= ]+"
)


@dataclass(frozen=True, slots=True)
class Fragment:
    """A teaser or content, read.

    `refers_on` says that it ended in "Read more", `linked` is the share of the text in links, and
    `last_link` is the address of the link at its very end. A preview ended at a paywall.
    """

    document: Document
    refers_on: bool = False
    linked: float = 0
    last_link: str | None = None
    is_preview: bool = False

    @property
    def text(self) -> str:
        return self.document.text


def read_fragment(markup: str) -> Fragment:
    """HTML or plain text as a paragraph a line, without the furniture that feeds add."""
    body = parse(_mended(markup)).body if markup else None
    if body is None:
        return Fragment(Document(""))
    hover_text, is_preview = _hover_text(body), cut_at_paywall(body)
    found = [block for block in blocks(body) if not _LABEL.fullmatch(block.text)] or hover_text
    whole = as_document(found)
    links = [
        (block.text[link.start : link.end], link.address) for block in found[-3:] for link in block.role.links
    ]
    signed_off = _unsigned(whole.text)
    text = _without_more(signed_off, [label for label, _ in links])
    last_link = links[-1][1] if links and _closes(links[-1][0], signed_off) else None
    if text != whole.text:
        whole = as_document(map(_shortened, found, text.splitlines()))
    linked = sum(block.linked * len(block.text) for block in found) / (size(found) or 1)
    return Fragment(whole, text != signed_off, linked, last_link, is_preview)


def _mended(markup: str) -> str:
    """As its author meant it: escaped once, and with the line breaks of plain text as tags."""
    is_about_markup = "<code" in markup or "<pre" in markup
    if "&lt;" in markup and not is_about_markup and len(_ESCAPED_TAG.findall(markup)) > markup.count("</"):
        markup = unescape(markup)
    if "<" not in markup:
        markup = _RUN_TOGETHER.sub(" ", markup)
    # Left open, it would strike out all that follows.
    if "<s>" in markup and "</s>" not in markup:
        markup = markup.replace("<s>", "&lt;s>")
    if "\n" in markup and not _BLOCK_TAG.search(markup):
        markup = _TAG_OR_BREAK.sub(lambda found: found[1] or "<br>", markup)
    return markup


def _shortened(block: Block, line: str) -> Block:
    spans = tuple(span for span in block.role.spans if span.end <= len(line))
    return block if line == block.text else Block(line, LineRole(spans=spans))


def _hover_text(body: LexborNode) -> list[Block]:
    """What stands for a picture, where there is nothing else: a comic's second joke."""
    for picture in body.css("img[title], img[alt]"):
        for name in ("title", "alt"):
            text = one_line(attribute(picture, name))
            if len(text.encode()) > 20 and (" " in text or not text.isascii()):
                shown = Span("picture", 0, 0, attribute(picture, "src"))
                return [Block(text, LineRole(spans=(shown,)))]
    return []


def _unsigned(text: str) -> str:
    signature = _SIGNATURE.search(text, max(len(text) - _TAIL, 0))
    return text[: signature.start()].rstrip() if signature else text


def _without_more(text: str, link_labels: list[str]) -> str:
    """Without a closing "Read more" that is a link, or stands apart and is too short to say anything else."""
    for more in _MORE.finditer(text, max(text.rfind("\n"), len(text) - _TAIL, 0)):
        before, rest = text[: more.start()].rstrip(" [(»→"), text[more.start() :]
        is_link = any(more[0] in label and len(rest) < len(label) + 25 for label in link_labels)
        is_apart = not before or before.endswith(_BEFORE_MORE)
        if (is_link and (is_apart or more[0][0].isupper())) or (is_apart and len(rest) < len(more[0]) + 8):
            return before.rstrip()
    return text


def _closes(label: str, text: str) -> bool:
    return any(map(str.isalpha, label)) and text.rstrip(" .])»→").endswith(label.rstrip(" .])»→"))
