"""Narrowing a page to the paragraphs of its article."""

import re
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from digest.markup.blocks import Block, blocks, size
from digest.markup.seen import as_seen
from digest.markup.tree import HEADINGS, UNSEEN, following, lineage
from digest.pages.body import body_of
from digest.pages.container import Container
from digest.pages.headline import Headline

# Counted in blocks.
_TOP = 8
_BYLINES = 3
_STANDFIRSTS = 3
# Counted in characters.
_LABEL = 40
_LINE = 100
_ADVERT = re.compile(
    r"\W*(?:advert(?:isement|ising)?|ad|sponsored|"
    r"(?:story|article) continues(?: below)?(?: (?:this )?advertisement)?|"
    r"anzeige|werbung|publicité|publicidade?|pubblicità|advertentie|реклама|広告|广告)\W*",
    re.IGNORECASE,
)


def narrow(container: Container, headline: Headline) -> list[Block]:
    """The container's body after any standfirst, without the headline and the labels around."""
    standfirst = _standfirst(headline, container)
    as_seen(container.node, lambda node, named: container.is_furniture(node, named) or _announces_links(node))
    found = body_of(container.node)
    lines = {block.text for block in found}
    found = [block for block in standfirst if block.text not in lines] + found
    # Some sites set the first sentence as the headline.
    title = "" if headline.text.endswith(".") else headline.text
    return _trimmed([block for block in found if not (block.text == title or _is_aside(block))])


def _standfirst(headline: Headline, container: Container) -> list[Block]:
    """The prose between the headline and the container."""
    around, between = {node.mem_id for node in lineage(container.node)}, []
    for start in takewhile(lambda each: each.mem_id not in around, lineage(headline.node)):
        node = start.next
        while node and node.mem_id != container.node.mem_id:
            if node.mem_id in around:
                node = node.first_child
                continue
            if (
                node.is_element_node
                and node.tag not in UNSEEN
                and not container.is_furniture(node, node.attributes)
            ):
                between.append(node)
            node = node.next
        if node:
            found = islice(
                (block for each in between for block in blocks(each, container.is_furniture)), _TOP
            )
            return [b for b in found if _is_prose(b) and len(b.text) > 70 and b.linked < 0.5][:_STANDFIRSTS]
    return []


def _is_aside(block: Block) -> bool:
    """A bare link, or an advert's label."""
    return not block.is_heading if block.is_link else _ADVERT.fullmatch(block.text[:_LINE]) is not None


def _announces_links(node: LexborNode) -> bool:
    """Whether an element is a label such as "See also:", which would outlive the bare links below it."""
    if node.tag not in HEADINGS and node.tag != "p":
        return False
    if len(label := node.text(strip=True)) >= _LABEL or (node.tag == "p" and not label.endswith(":")):
        return False
    below = next((each for each in following(node) if each.text(strip=True)), None)
    linked = sum(len(link.text(strip=True)) for link in below.css("a")) if below else 0
    return bool(below and linked > 0.8 * len(below.text(strip=True)))


def _trimmed(found: list[Block]) -> list[Block]:
    """Without bylines, and what follows the last prose unless that is enough to be a list or a poem."""
    prose = [index for index, block in enumerate(found) if _is_prose(block)]
    if not prose:
        return found
    start, end = prose[0] if prose[0] <= _BYLINES else 0, prose[-1] + 1
    while start and found[start - 1].role.kind != "paragraph":
        start -= 1
    return found[start:end] if 10 * size(found[end:]) < size(found) else found[start:]


def _is_prose(block: Block) -> bool:
    # In bytes, since a sentence in Chinese or Japanese takes few characters.
    is_telling = len(block.text) > _LINE or block.role.kind in ("code", "row")
    return is_telling or (block.is_sentence and len(block.text.encode()) > 16)
