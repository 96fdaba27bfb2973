"""From lines and their roles to HTML of our own making, which is also XHTML."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

from digest.model.document import Document, LineRole, Span
from digest.text.clean import printable

Address = Callable[[Span], str | None]
"""What to write for a span's address. Without one, a link is mere text and a picture is left out."""

Line = tuple[str, LineRole]

_AROUND = {"quotation": "<blockquote>{}</blockquote>", "row": '<div class="table"><table>{}</table></div>'}
_MOST_SPANS = 300  # of one line, since writing them takes time in their square
_PHRASES = {"bold": "b", "italic": "i", "code": "code", "chosen": "mark", "found": "mark"}


def as_html(document: Document, address: Address = lambda span: span.address, top: int = 0) -> str:
    """`top` is the rank that its highest heading is to have, if not its own."""
    ranks = [role.level for role in document.structure if role.kind == "heading"]
    shift = top - min(ranks) if top and ranks else 0
    parts: list[str] = []
    for kind, run in groupby(document.lines, lambda line: line[1].kind.replace("step", "item")):
        if kind == "item":
            parts += _lists(run, address)
        else:
            inner = "".join(_block(text, role, address, shift) for text, role in run)
            parts.append(_AROUND.get(kind, "{}").format(inner))
    return printable("".join(parts))


def _block(text: str, role: LineRole, address: Address, shift: int) -> str:
    before, after = _figures(role, address)
    if role.kind == "row":
        cell = "th" if role.level else "td"
        cells = (_phrases(text, role, address, s.start, s.end) for s in role.spans if s.kind == "cell")
        return "<tr>" + "".join(f"<{cell}>{each}</{cell}>" for each in cells) + "</tr>"
    if role.kind == "code":
        source = next((span.text for span in role.spans if span.kind == "source"), text)
        return f'{before}<pre dir="ltr">{escape(source, quote=False)}</pre>{after}'
    if role.kind == "speech" and role.bold:
        role = role._replace(spans=(*role.spans, Span("bold", 0, len(role.bold[0]))))
    tag = f"h{min(role.level + shift, 6)}" if role.kind == "heading" else "p"
    return f"{before}<{tag}>{_phrases(text, role, address, 0, len(text))}</{tag}>{after}\n"


def _lists(items: Iterable[Line], address: Address) -> Iterator[str]:
    lists: list[str] = []
    for text, role in items:
        tag = "ol" if role.kind == "step" else "ul"
        while len(lists) > role.level or (lists and len(lists) == role.level and lists[-1] != tag):
            yield f"</li></{lists.pop()}>"
        if lists and len(lists) == role.level:
            yield "</li><li>"
        else:
            lists.append(tag)
            starts = [f' start="{int(span.text)}"' for span in role.spans if span.kind == "number"]
            yield f"<{tag}{starts[-1] if starts and tag == 'ol' else ''}><li>"
        yield _phrases(text, role, address, 0, len(text)) + "".join(_figures(role, address))
    yield from (f"</li></{tag}>" for tag in reversed(lists))


def _figures(role: LineRole, address: Address) -> list[str]:
    """The pictures above a line, and those below it."""
    figures = ["", ""]
    for span in role.spans:
        if span.kind == "picture" and (source := address(span)):
            caption = span.caption and f"<figcaption>{escape(span.caption)}</figcaption>"
            picture = f'<img src="{escape(source)}" alt="{escape(span.text)}" loading="lazy"/>'
            figures[span.start > 0] += f"<figure>{picture}{caption}</figure>"
    return figures


def _phrases(text: str, role: LineRole, address: Address, start: int, end: int) -> str:
    """A stretch of a line. Spans may overlap, so one is closed and opened again where it crosses another."""
    tags = [(span, *_tags(span, address)) for span in role.spans[:_MOST_SPANS]]
    tags = sorted((each for each in tags if each[1]), key=lambda each: (each[0].start, -each[0].end))
    cuts = sorted({start, end, *(cut for span, *_ in tags for cut in span[1:3] if start < cut < end)})
    parts, held = [], tags[:0]
    for left, right in pairwise([*cuts, end]):
        wanted = [each for each in tags if each[0].start <= left < min(each[0].end, end)]
        while held != wanted[: len(held)]:
            parts.append(held.pop()[2])
        parts += [*(opening for _, opening, _ in wanted[len(held) :]), escape(text[left:right], quote=False)]
        held = wanted
    return "".join(parts)


def _tags(span: Span, address: Address) -> tuple[str, str]:
    if span.kind == "link" and (target := address(span)):
        return f'<a href="{escape(target)}">', "</a>"
    if tag := _PHRASES.get(span.kind):
        return f'<{tag} class="chosen">' if span.kind == "chosen" else f"<{tag}>", f"</{tag}>"
    return "", ""
