"""trafilatura pulls the body out of a page's markup, and its tree becomes our blocks."""

from functools import cache
from typing import TYPE_CHECKING

from lxml import etree, html
from selectolax.lexbor import LexborNode

from digest.markup.blocks import Block, flattened
from digest.markup.seen import is_data_table
from digest.markup.tree import BLOCKS, BOXES, HEADINGS, PHRASES, parse
from digest.text.clean import printable

if TYPE_CHECKING:
    from trafilatura.settings import Extractor

_PARSER = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
# It drops a link that opens with emphasis, a cell that says "PDF", and the space before bold in an item,
# unless their text ends in this.
_HOLD = "\u2060"
_PARTS = BLOCKS - {"br"}
_KNOWN = BLOCKS | PHRASES | {"td", "th", "thead", "kbd"}
# The tags of its tree, or their kinds in `rend`, where HTML has another name.
_IN_HTML = {"item": "li", "quote": "blockquote", "lb": "br", "graphic": "img", "ref": "a", "row": "tr"}
_IN_HTML |= {"cell": "td", "code": "pre", "#b": "b", "#i": "i", "#t": "code", "dl": "ul"}


def body_of(*containers: LexborNode) -> list[Block]:
    """The body within the elements that hold it, which have been rid of their furniture."""
    for table in (table for each in containers for table in each.css("table")):
        table.attrs["role"] = "table" if is_data_table(table) else "none"
    markup = "".join(f"<div>{each.html}</div>" for each in containers)
    page = html.document_fromstring(f"<article>{printable(markup)}</article>".encode(), _PARSER)
    _simplify(page[0][0])
    return _extracted(page, narrowed=True)


def body_of_page(page: str) -> list[Block]:
    """The body as trafilatura finds it alone."""
    return _extracted(page, narrowed=False)


def _simplify(article: html.HtmlElement) -> None:
    """Leave trafilatura no names to misjudge, and none of the nestings in which it loses or joins text."""
    for element in list(article.iterdescendants())[::-1]:
        element.tag = _plain_tag(element)
    etree.strip_tags(article, "span")
    etree.strip_attributes(article, "class", "id", "style", "role", "itemprop", "aria-hidden")
    for line_break in list(article.iter("br"))[::-1]:
        _lift(line_break)
    for box in list(article.iter("div", "blockquote")):
        _wrap_loose_text(box)
    for element in article.iter("td", "th", "kbd", *HEADINGS, *PHRASES - {"img"}):
        element.text = (element.text or "") + _HOLD
    for line_break in article.iter("br"):
        line_break.tail = (line_break.tail or "") + _HOLD


def _plain_tag(element: html.HtmlElement) -> str:
    """Its tag among the few that matter. A "span" is one to drop."""
    if (tag := element.tag) in ("table", "tr", "td", "th"):
        table = element if tag == "table" else next(element.iterancestors("table"), element)
        return tag if table.get("role") == "table" else "div"
    if tag in BOXES:
        return "span" if any(True for _ in element.iterancestors(*HEADINGS)) else "div"
    if tag in PHRASES and len(element) and any(True for _ in element.iter(*_PARTS)):
        is_card = tag == "a" and element.get("href") and element.text_content().strip()
        return "aside" if is_card else "span"
    if tag not in _KNOWN:
        return "span"
    return "kbd" if tag == "code" else tag  # it takes any <code> for a block


def _lift(line_break: html.HtmlElement) -> None:
    """Split the links and emphasis around a line break."""
    while (first := line_break.getparent()).tag in PHRASES:
        second = first.makeelement(first.tag, first.attrib)
        second.text, second.tail, first.tail, line_break.tail = line_break.tail, first.tail, None, None
        second.extend(line_break.itersiblings())
        first.addnext(second)
        first.addnext(line_break)


def _wrap_loose_text(box: html.HtmlElement) -> None:
    """Make paragraphs of what stands between an element's blocks."""
    children, paragraph = list(box), box.makeelement("p")
    paragraph.text, box.text = (box.text or "").lstrip() or None, None
    box.insert(0, paragraph)
    for child in children:
        if child.tag not in BLOCKS:
            paragraph.append(child)
        elif (text := (child.tail or "").lstrip()) or getattr(child.getnext(), "tag", "p") not in BLOCKS:
            paragraph = box.makeelement("p")
            paragraph.text, child.tail = text, None
            child.addnext(paragraph)
    for line_break in box.findall("br"):
        box.remove(line_break)


@cache
def _options(narrowed: bool) -> "Extractor":
    from trafilatura.settings import Extractor

    # With the format "python" it would also render the text, for a quarter more time.
    kept = {"comments": False, "formatting": True, "links": True, "images": True}
    return Extractor(output_format="xml", fast=narrowed, recall=narrowed, **kept)  # type: ignore[arg-type]


def _extracted(page: str | html.HtmlElement, narrowed: bool) -> list[Block]:
    from trafilatura import bare_extraction

    found = bare_extraction(page, options=_options(narrowed))
    if found is None or isinstance(found, dict):
        return []
    for element in found.body.iterdescendants():
        kind = element.get("rend")
        name = kind if element.tag in ("head", "list", "hi") or kind == "pre" else element.tag
        element.tag = "th" if element.get("role") else _IN_HTML.get(name, name if name in BLOCKS else "span")
        if target := element.get("target"):
            element.set("href", target)
    body = parse(etree.tostring(found.body, encoding="unicode", method="html").replace(_HOLD, "")).body
    return flattened(body) if body else []
