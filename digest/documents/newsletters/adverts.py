"""Taking a newsletter's labelled adverts out of its markup, where the layout shows how far each reaches."""

from itertools import islice

from selectolax.lexbor import LexborNode

from digest.documents.newsletters.chrome_phrases import ADVERT_LABEL
from digest.markup.tree import BLOCKS, HEADINGS, following, lineage
from digest.text.clean import one_line

_LONGEST_ADVERT = 1600
_SHORTEST_PITCH = 80
_MASTHEAD = 170
_MOST_ADVERTS = 30
_HEADINGS = ",".join(HEADINGS)


def remove_adverts(body: LexborNode) -> None:
    """In doubt an advert's text stays, since it costs the reader less than a lost paragraph."""
    whole, texts = _text(body), body.traverse(include_text=True)
    hints = (node for node in texts if ADVERT_LABEL.fullmatch((node.text_content or "").strip().lower()))
    doomed = {part.mem_id: part for hint in islice(hints, _MOST_ADVERTS) for part in _advert(hint, whole)}
    for node in doomed.values():
        node.decompose(recursive=False)


def _advert(label: LexborNode, whole: str) -> list[LexborNode]:
    """The box that a label begins or ends, or else what follows it."""
    if not _text(label).endswith(")"):  # which may end a headline that runs on into its blurb
        label = next((each for each in lineage(label) if each.tag in BLOCKS or each.tag == "td"), label)
    words = _text(label)
    if not (found := ADVERT_LABEL.fullmatch(words.lower())) or words.startswith("*"):
        return []
    sponsor = "".join((found["name"] or "").lstrip(" :").removeprefix("the ").split()[:1]).rstrip(".")
    before = whole.partition(words)[0]
    # "Presented by" over a logo, or under the letter's title, credits the whole letter.
    if found["name"] is not None and (not sponsor or len(before) < _MASTHEAD):
        return []
    longest = min(_LONGEST_ADVERT, len(whole) // 2)
    box = None
    for around in lineage(label):
        boxed = _text(around)
        at_edge = boxed.startswith(words) or (boxed.endswith(words) and len(boxed) < _LONGEST_ADVERT / 3)
        if boxed == words:
            label = around
        elif len(boxed) > longest or not at_edge or len(around.css(_HEADINGS)) > 2:
            break
        elif box is None or box.css_first(_HEADINGS):
            box = around
            if len(boxed) > len(words) + _SHORTEST_PITCH:  # else it may be no more than the advert's head
                break
    if box:
        return [box]
    # A credit may be the whole advert, unless it is the letter's second for that sponsor.
    least = _SHORTEST_PITCH * (sponsor in before.lower() and not found["byline"])
    run, size = list[LexborNode](), 0
    for node in following(label):
        text = _text(node).lower()
        if size + len(text) > longest or (text and size >= least and not (sponsor and sponsor in text)):
            break
        run.append(node)
        size += len(text)
    return run


def _text(node: LexborNode) -> str:
    return one_line(node.text(separator=" "))
