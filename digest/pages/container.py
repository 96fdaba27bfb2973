"""Finding the element of a page that holds its article, by where the prose lies."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from digest.markup.seen import Attributes, is_hidden
from digest.markup.tree import BLOCKS, HEADINGS, PHRASES, UNSEEN, lineage
from digest.pages.roles import BODY, DOUBTFUL, FURNITURE, HIDDEN, PLAIN, role_of

# Lengths are in characters.
_SHORTEST_PROSE = 40
_SOME_PARAGRAPHS = 400
_MOST = 0.7
_PARTS_WITHIN = 4
# What prose counts for outside its element. Never nothing, as sites misname their wrappers.
_WEIGHTS = {PLAIN: 1.0, BODY: 2.0, DOUBTFUL: 0.3, FURNITURE: 0.15, HIDDEN: 0.15}
_NO_PROSE = UNSEEN | HEADINGS | {"a", "option", "label"}
_TEXT = PHRASES | {"p"}
_BOXES = frozenset({"body", "main", "article", "section", "div", "td", "form", "center", "font", "span"})


@dataclass(frozen=True, slots=True)
class Container:
    """The element around an article. Elements are keyed by their `mem_id`."""

    node: LexborNode
    prose: Mapping[int, float]
    around_headline: Set[int]

    def is_furniture(self, node: LexborNode, attributes: Attributes) -> bool:
        """Whether an element is no part of the article, although it stands in or before it."""
        if node.tag in PHRASES:
            return is_hidden(node, attributes)
        role = role_of(node, attributes)
        if role <= BODY or node.mem_id in self.around_headline:
            return False
        if role != HIDDEN and node.tag not in BLOCKS and (_amid_text(node) or _is_datum(node)):
            return False
        prose = self.prose.get(node.mem_id, 0)
        if role == DOUBTFUL and prose >= _SOME_PARAGRAPHS:
            return False
        return prose <= self.prose.get(self.node.mem_id, 0) / 2


def find_container(body: LexborNode, headline: LexborNode | None) -> Container:
    """The deepest element that holds most of the prose, within the headline's <article> if it has one."""
    around_headline = {node.mem_id for node in lineage(headline)}
    prose: defaultdict[int, float] = defaultdict(float)
    heaviest: dict[int, tuple[float, LexborNode]] = {}
    # Backwards, so that each element comes after all that it holds.
    for node in list(body.traverse(include_text=True, skip_empty=True))[:0:-1]:
        if (text := node.text_content) and len(text) > _SHORTEST_PROSE:
            length, parent = len(text.strip()), node.parent
            if length > _SHORTEST_PROSE and parent and parent.tag not in _NO_PROSE:
                prose[parent.mem_id] += length
        elif node.mem_id in prose and (parent := node.parent):
            factor = 1 if node.tag in _TEXT else _WEIGHTS[role_of(node, node.attributes)]
            weight = prose[node.mem_id] * max(factor, node.mem_id in around_headline)
            prose[parent.mem_id] += weight
            if weight >= heaviest.get(parent.mem_id, (0,))[0]:
                heaviest[parent.mem_id] = weight, node

    articles = (node for node in lineage(headline) if node.tag == "article")
    node = next((each for each in articles if prose[each.mem_id] > 1.5 * _SOME_PARAGRAPHS), body)
    while (child := heaviest.get(node.mem_id)) and child[0] >= _MOST * prose[node.mem_id]:
        if _continues(node, child[1]):
            break
        node = child[1]
    box = next(each for each in lineage(node) if each.tag in _BOXES)
    return Container(_with_other_parts(box, prose), prose, around_headline)


def _with_other_parts(box: LexborNode, prose: Mapping[int, float]) -> LexborNode:
    """The element around all parts of a body that adverts split: boxes of one make, side by side."""
    makes = []
    for part in islice(lineage(box), _PARTS_WITHIN):
        if part.tag in ("article", "main", "body") or (parent := part.parent) is None:
            break
        makes.append(_make(part))
        twins = [each for each in parent.iter() if each.mem_id != part.mem_id and _make(each) == makes[-1]]
        for make in reversed(makes[:-1]):
            twins = [each for twin in twins for each in twin.iter() if _make(each) == make]
        is_named = makes[0][1] or parent.tag == "article"
        if is_named and any(prose.get(twin.mem_id) and _has_paragraph(twin) for twin in twins):
            return parent
    return box


def _make(node: LexborNode) -> tuple[str | None, str | None]:
    return node.tag, node.attributes.get("class")


def _has_paragraph(node: LexborNode) -> bool:
    return any(child.tag == "p" for child in node.iter())


def _continues(node: LexborNode, child: LexborNode) -> bool:
    """Whether a child is the next paragraph, which lies inside this one for want of an end tag."""
    if (node.tag, node.attributes) != (child.tag, child.attributes):
        return False
    return len(node.text(deep=False, strip=True)) > _SHORTEST_PROSE or _has_paragraph(node)


def _is_datum(node: LexborNode) -> bool:
    """Whether it is, or fills, a short cell. A table's "date" or "author" is its content."""
    is_in_cell = any(each.tag in ("td", "th") for each in islice(lineage(node), 2))
    return is_in_cell and len(node.text(strip=True)) < _SHORTEST_PROSE


def _amid_text(node: LexborNode) -> bool:
    return any(side and (side.text_content or "").strip() for side in (node.prev, node.next))
