"""Making markup say what its reader sees: nothing hidden, struck out or twice, and powers as powers."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from html import escape

from selectolax.lexbor import LexborNode

from digest.markup.formulas import lowered, raised, spelled
from digest.markup.tree import BLOCKS, UNSEEN

Attributes = Mapping[str, str | None]

# Layouts in mail set tiny type on wrappers too, whose children set their own.
_HIDING_STYLE = re.compile(
    r"display:\s*none|visibility:\s*hidden|clip:\s*rect\(\s*[01](?:px)?[ ,]|clip-path:\s*inset\((?:50|100)%|"
    r"(?:left|top|text-indent):\s*-\d{4}|line-through|"
    r"(?:max-height:\s*0|(?P<tiny>font-size):\s*[01])(?:px)?\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_HIDING_NAME = re.compile(
    r"(?<!not-)(?:sr[-_]?only|visually[-_]?hidden|screen[-_]?reader(?:[-_]?(?:text|only))?|element-invisible|"
    r"show-for-sr|off-?screen|assistive-text|preheader|mcnpreviewtext|mathjax_preview|linenos)(?!\S)"
)
_MARK = r"(?:\d{1,3}|[*†‡§]{1,3})"
_NOTE_MARKS = re.compile(rf"[\[(]?{_MARK}(?:[\])]?[,–-]? ?[\[(]?{_MARK}){{0,9}}[\])]?|\[[\w ]+\]")
_NOTE_NAMES = ("fn", "ftn", "foot", "note", "cite", "ref")
_BACK_LINKS = frozenset("↩↑⤴^¶#§🔗")
_LEFT_OUT = UNSEEN | {"del", "s", "strike"}
_SMALLEST_PICTURE = 80
_LONGEST_CAPTION = 600


def as_seen(root: LexborNode, is_unwanted: Callable[[LexborNode, Attributes], bool]) -> None:
    """Change an element in place. `is_unwanted` is asked about all that it holds, from the outside in."""
    waiting = list(root.iter())[::-1]
    while waiting:
        node = waiting.pop()
        if not node.is_element_node:
            continue
        attributes = node.attributes
        if _is_figure(node, attributes):
            waiting += _freed_pictures(node)
            text: str | None = ""
        else:
            text = (
                "" if node.tag in _LEFT_OUT or is_unwanted(node, attributes) else _stand_in(node, attributes)
            )
        if text is None and node.tag == "pre":
            _strip_highlighting(node)
        elif text is None:
            waiting += list(node.iter())[::-1]
        elif node.tag in BLOCKS:
            node.replace_with(node.parser.create_node("br"))
        else:
            node.replace_with(text or _gap(node.prev, node.next))


def is_hidden(node: LexborNode, attributes: Attributes) -> bool:
    """Whether an element is not displayed, or only read out, or only an ornament."""
    if "hidden" in attributes or _has_hiding_name(attributes.get("class")):
        return True
    if attributes.get("aria-hidden") == "true" and not _shows_words(node):
        return True
    if not (style := _HIDING_STYLE.search(attributes.get("style") or "")):
        return False
    # MediaWiki hides a formula behind a picture of it.
    return all(not style["tiny"] and child.tag != "math" for child in node.iter())


def is_data_table(table: LexborNode) -> bool:
    """Whether a table holds rows of short cells. Mail and old pages use tables for their layout."""
    if table.css_first(":is(td, th) :is(table, h1, h2, h3, pre, p + p)") or table.attributes.get("role") in (
        "presentation",
        "none",
    ):
        return False
    is_grid = table.css_first("tr + tr, thead") and table.css_first(":is(td, th) + :is(td, th)")
    return bool(is_grid and (table.css_first("th") or all(len(td.text()) < 300 for td in table.css("td"))))


@lru_cache(maxsize=16_384)
def _has_hiding_name(names: str | None) -> bool:
    return _HIDING_NAME.search((names or "").lower()) is not None


@lru_cache(maxsize=16_384)
def _is_drop_cap(names: str | None) -> bool:
    plain = (names or "").lower().replace("-", "").replace("_", "")
    return any(name in plain for name in ("dropcap", "initial", "firstletter"))


def _shows_words(node: LexborNode) -> bool:
    """Whether what screen readers skip is an initial, or has a twin beside it that they read instead."""
    shown = node.text(strip=True)
    for twin in (node.next, node.prev):
        if twin and twin.is_element_node and _has_hiding_name(twin.attributes.get("class")):
            return bool(shown) and shown[0] == _text(twin)[:1]
    return len(shown) == 1 and shown.isupper()


def _strip_highlighting(code: LexborNode) -> None:
    """Its classes, such as "comment", name the parts of a program and not of a page."""
    for node in code.css("button, span:is([aria-hidden], [hidden], .lineno, .linenos)"):
        node.decompose(recursive=False)
    for end in code.css("br, div:not(:has(br, div))"):
        end.insert_after("\n")
    code.inner_html = escape(code.text())


def _is_figure(node: LexborNode, attributes: Attributes) -> bool:
    """Whether an element holds no more than pictures, their caption and their credit."""
    names = attributes.get("class") or ""
    return (
        (node.tag == "figure" or (node.tag in BLOCKS and ("caption" in names or "credit" in names)))
        and not (node.css_first("table, pre, blockquote") or is_hidden(node, attributes))
        and len(node.text(strip=True)) < _LONGEST_CAPTION
    )


def _freed_pictures(figure: LexborNode) -> list[LexborNode]:
    """Put a figure's pictures before it, with its caption as the last one's title."""
    caption, pictures = figure.css_first("figcaption") or figure, figure.css("img")
    for picture in pictures:
        figure.insert_before(picture, move=True)
    if pictures and (title := caption.text(separator=" ").strip()):
        pictures[-1].attrs["title"] = title
    return pictures


def _stand_in(node: LexborNode, attributes: Attributes) -> str | None:
    """What to write for an element, or None to read it as it stands."""
    match node.tag:
        case "a":
            return "" if _is_note_link(node, attributes) else None
        case "img":
            return _picture(node, attributes)
        case "math":
            return spelled(node)
        case "sup":
            return _superscript(node)
        case "sub" if _text(node.prev)[-1:].isdigit():
            return lowered(node.text(strip=True))
        case _ if _is_drop_cap(attributes.get("class")):
            return _joined_to_its_word(node)
    return None


def _gap(before: LexborNode | None, after: LexborNode | None) -> str:
    """What was left out may have stood between two words, or before a stop."""
    following = _text(after)[:1]
    if before and before.is_text_node and following in (".", ","):
        before.replace_with(_text(before).rstrip())
        return ""
    return " " if following.isupper() and _text(before)[-1:].islower() else ""


def _is_note_link(link: LexborNode, attributes: Attributes) -> bool:
    """Whether a link leads to a footnote, back from one, or to the heading that it stands in."""
    if "#" not in (attributes.get("href") or ""):
        return False
    label = link.text(strip=True).rstrip("\ufe0e\ufe0f")
    if not _NOTE_MARKS.fullmatch(label):
        return label in _BACK_LINKS
    names = str(list(attributes.values())).lower()
    return any(name in names for name in _NOTE_NAMES) or link.css_first("sup") is not None


def _superscript(node: LexborNode) -> str | None:
    text, before = node.text(strip=True), _text(node.prev).rstrip()[-4:]
    # A number is no power after a stop, a quotation mark, or a word that is longer than a unit's name.
    may_be_power = (
        before and before[-1] not in '.,;:!?”’"»%。，' and not (len(before) == 4 and before.isalpha())
    )
    if _NOTE_MARKS.fullmatch(text) and not (text[0].isdigit() and may_be_power and not node.css_first("a")):
        return ""
    # As in 1st, 2ème, Mme and Acme™. Small print is often set as a superscript too.
    is_lettering = text.lower() in "eoaºªrsd®™©°" or (len(text) > 1 and text.rstrip(".").isalpha())
    return None if is_lettering or len(text) > 12 else raised(text)


def _picture(node: LexborNode, attributes: Attributes) -> str | None:
    """The emoji, formula or initial that was set as a picture. Counting pixels and icons show nothing."""
    alt = (attributes.get("alt") or "").strip()
    is_initial = len(alt) == 1 and alt.isupper() and _text(node.next)[:1].islower()
    is_emoji = 0 < len(alt) < 12 and unicodedata.category(alt[0]) == "So" and not any(map(str.isalnum, alt))
    if is_initial or is_emoji or {"latex", "tex", "math"} & set((attributes.get("class") or "").split()):
        return alt
    sides = ((attributes.get(side) or "").removesuffix("px")[:5] for side in ("width", "height"))
    return "" if any(side.isdecimal() and int(side) < _SMALLEST_PICTURE for side in sides) else None


def _joined_to_its_word(initial: LexborNode) -> str | None:
    """A drop cap floats, so a space after it shows as none. The space counts where the letter is a word."""
    letter, rest = initial.text(strip=True), initial.next
    while rest and (not _text(rest).strip() or (rest.is_element_node and is_hidden(rest, rest.attributes))):
        rest = rest.next
    while rest and not rest.is_text_node:
        rest = rest.first_child
    if not (rest and len(letter) == 1 and letter.isupper()):
        return None
    rest.replace_with(letter + (_text(rest) if letter in "AIOY" else _text(rest).lstrip()))
    return ""


def _text(node: LexborNode | None) -> str:
    return node.text() if node else ""
