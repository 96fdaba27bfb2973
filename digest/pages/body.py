"""trafilatura pulls the body out of a page's markup, and its tree becomes our blocks."""

from functools import cache
from typing import Any

from lxml import etree, html
from selectolax.lexbor import LexborNode

from digest.markup.blocks import Block, flattened
from digest.markup.seen import is_data_table
from digest.markup.tree import BLOCKS, BOXES, HEADINGS, PHRASES, parse
from digest.text.clean import printable

_PARSER = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
# The usual look-up runs Python code each time that an element is touched, to tell forms from the rest.
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(html.HtmlElement))
# trafilatura drops a break within emphasis, a link that opens with emphasis, and a cell that says "PDF".
# Two characters that no text has carry them through: one stands for a break, and one is mere padding.
_PADDED = (PHRASES | HEADINGS | {"td", "th", "kbd"}) - {"img"}
_BREAK, _PADDING = "\ufdd0", "\ufdd1"
# The tags of its tree, or their kinds in `rend`, where HTML has another name.
_IN_HTML = {"item": "li", "quote": "blockquote", "lb": "br", "ref": "a", "row": "tr"}
_IN_HTML |= {"cell": "td", "code": "pre", "#b": "b", "#i": "i", "#t": "code", "graphic": "span"}


def body_of(*containers: LexborNode) -> list[Block]:
    """The body within the elements that hold it, which have been rid of their furniture."""
    for table in (table for each in containers for table in each.css("table") if is_data_table(table)):
        for part in table.css("table, tr, td, th"):
            part.attrs["data"] = ""
    markup = printable("".join(f"<div>{each.html}</div>" for each in containers))
    page = html.document_fromstring(f"<article>{markup}</article>".encode(), _PARSER)
    _simplify(page[0][0])
    return pulled(page, narrowed=True)


def pulled(page: str | html.HtmlElement, narrowed: bool = False) -> list[Block]:
    """The body that trafilatura finds, in a whole page unless that is `narrowed`."""
    from trafilatura import bare_extraction

    found: Any = bare_extraction(page, options=_options(narrowed))
    if found is None:
        return []
    for element in found.body.iterdescendants():
        kind = element.get("rend", "p")
        name = kind if element.tag in ("head", "list", "hi") or kind == "pre" else element.tag
        name = "th" if element.get("role") else "img" if element.get("src") else name
        element.tag = _IN_HTML.get(name, name if name.isalnum() else "span")
        if target := element.get("target"):
            element.set("href", target)
    markup = etree.tostring(found.body, encoding="unicode", method="html")
    body = parse(markup.replace(_BREAK, "<br>").replace(_PADDING, "")).body
    return flattened(body) if body else []


@cache
def _options(narrowed: bool) -> Any:
    from trafilatura.settings import Extractor

    return Extractor(
        output_format="xml",  # with "python" it would also render the text, for a quarter more time
        fast=narrowed,
        recall=narrowed,
        comments=False,
        formatting=True,
        links=True,
        images=True,
    )


def _simplify(article: html.HtmlElement) -> None:
    """Leave trafilatura no names to misjudge, and none of the nestings in which it loses or joins text."""
    in_phrases = set[html.HtmlElement]()
    for element in article.iterdescendants():
        tag = element.tag
        if tag in PHRASES and len(element) and element not in in_phrases:
            in_phrases.update(element.iter())
        is_in_phrase = tag in BLOCKS and element in in_phrases
        is_layout = tag in ("table", "tr", "td", "th") and element.get("data") is None
        if tag in BOXES or tag == "br" or is_in_phrase or is_layout:
            element.tag, element.text = "span", _BREAK + (element.text or "")
            element.tail = _BREAK + (element.tail or "")
        elif tag in _PADDED:
            element.tag = "kbd" if tag == "code" else tag  # it takes any <code> for a block
            element.text = (element.text or "") + _PADDING
        elif tag not in BLOCKS and tag != "img":
            element.tag = "span"
    etree.strip_tags(article, "span")
    etree.strip_attributes(article, "class", "id", "style", "role", "itemprop", "aria-hidden")
    for box in list(article.iter("article", "blockquote")):
        _wrap_loose_text(box)


def _wrap_loose_text(box: html.HtmlElement) -> None:
    """Make paragraphs of what stands between an element's blocks."""
    children, paragraph = list(box), box.makeelement("p")
    paragraph.text, box.text = box.text, None
    box.insert(0, paragraph)
    for child in children:
        if child.tag not in BLOCKS:
            paragraph.append(child)
        elif (child.tail or "").strip(f"{_BREAK} \n\t") or getattr(child.getnext(), "tag", "p") not in BLOCKS:
            paragraph = box.makeelement("p")
            paragraph.text, child.tail = child.tail, None
            child.addnext(paragraph)
        else:
            child.tail = None
