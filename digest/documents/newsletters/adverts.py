"""Taking a newsletter's adverts out of its markup, where the layout shows how far each one reaches."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from digest.documents.newsletters.chrome_phrases import ADVERT_LABEL, ADVERT_TAG, SPONSOR_CREDIT
from digest.markup.tree import BLOCKS, HEADINGS, lineage
from digest.text.clean import one_line

LONGEST_ADVERT = 1600
_LONGEST_LABEL = 220
_SHORTEST_PITCH = 80
_MASTHEAD = 140
_MOST_ADVERTS = 30
# A cheap test for the few pieces of text that are worth a closer look.
_HINT = re.compile(
    "^ad$|spons|advert|parten|partner|paid|anzeige|werbung|publici|pubblic|patroc|annons|pr[eéä]sent|together"
    "|brought|support|message from|unterstütz|offerto|mogelijk|reklama|реклама|広告|广告"
)
_HEADINGS = ",".join(sorted(HEADINGS))


def is_advert_label(text: str) -> bool:
    if len(text) > _LONGEST_LABEL:
        return False
    return any(pattern.fullmatch(text.lower()) for pattern in (ADVERT_LABEL, ADVERT_TAG, SPONSOR_CREDIT))


def remove_adverts(body: LexborNode) -> None:
    """In doubt an advert's text stays, since it costs the reader less than a lost paragraph."""
    # No advert is the greater part of a letter.
    longest = min(LONGEST_ADVERT, len(_text(body)) // 2)
    labels = list(islice(_labels(body), _MOST_ADVERTS))
    credits = Counter(_sponsor(_text(label)) for label, _ in labels)
    doomed = {
        node.mem_id: node
        for label, in_masthead in labels
        for node in _extent(label, in_masthead, credits, longest)
    }
    for node in doomed.values():
        node.decompose(recursive=False)


def _labels(body: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """The lines that announce an advert, and whether each stands at the very top."""
    position, tried = 0, set[int]()
    for node in body.traverse(include_text=True):
        if words := (node.text_content or "").strip().lower():
            if len(words) < _LONGEST_LABEL and _HINT.search(words):
                line = _line_of(node)
                is_new = line.mem_id not in tried
                tried.add(line.mem_id)
                if is_new and is_advert_label(_text(line)):
                    yield line, position < _MASTHEAD
                elif words[-1] in ")]" and ADVERT_TAG.fullmatch(words):  # a headline that only <br> ends
                    yield node, False
            position += sum(map(str.isalpha, words)) if position < _MASTHEAD else 0


def _line_of(node: LexborNode) -> LexborNode:
    return next((each for each in lineage(node) if each.tag in BLOCKS or each.tag == "td"), node)


def _sponsor(label: str) -> str | None:
    """The first word of the name in a credit, which is empty if a logo stands for it."""
    credit = SPONSOR_CREDIT.fullmatch(label.lower())
    return "".join(credit["name"].strip(" :.").removeprefix("the ").split()[:1]) if credit else None


def _extent(
    label: LexborNode, in_masthead: bool, credits: Counter[str | None], longest: int
) -> list[LexborNode]:
    words = _text(label)
    sponsor = _sponsor(words)
    # "Presented by" over a logo, or under the letter's title, credits the whole letter.
    if sponsor == "" or (sponsor and in_masthead):
        return []
    alone, box = label, None
    for around in islice(lineage(label), 1, None):
        if (boxed := _text(around)) == words:
            alone = around
        elif len(boxed) > longest or not _is_one_piece(around, boxed, words):
            break
        elif box is None or box.css_first(_HEADINGS):
            box = around
            if len(boxed) > len(words) + _SHORTEST_PITCH:  # else it may be no more than the advert's head
                break
    if box:
        return [box]
    is_byline = ADVERT_TAG.fullmatch(words.lower()) and words[-1].isalpha()
    if is_byline or words.startswith("*"):
        return []
    # A credit may be the whole advert, unless it is the letter's second for that sponsor.
    return _following(alone, sponsor, _SHORTEST_PITCH * (not sponsor or credits[sponsor] > 1), longest)


def _is_one_piece(box: LexborNode, boxed: str, label: str) -> bool:
    """Whether an element holds an advert and nothing else. A starred label is a footnote to part of it."""
    at_edge = boxed.startswith(label) or (boxed.endswith(label) and len(boxed) < LONGEST_ADVERT / 3)
    return at_edge and not label.startswith("*") and len(box.css(_HEADINGS)) <= 2


def _following(label: LexborNode, sponsor: str | None, least: int, longest: int) -> list[LexborNode]:
    """Without a box, an advert has its `least` characters, and all up to the last word of its sponsor."""
    run, size, end, node = list[LexborNode](), 0, 0, label.next
    while node is not None and not _is_rule(node):
        if text := _text(node):
            names_sponsor = bool(sponsor and sponsor in text.lower())
            is_heading = node.is_element_node and node.css_first(_HEADINGS) is not None
            if size + len(text) > longest or (is_heading and size and not names_sponsor):
                break
            run.append(node)
            if names_sponsor or size < least:
                end = len(run)
            size += len(text)
        node = node.next
    return run[:end]


def _is_rule(node: LexborNode) -> bool:
    return node.is_element_node and node.css_first("hr") is not None


def _text(node: LexborNode) -> str:
    return one_line(node.text(separator=" "))
