"""Telling a newsletter's own lines from its chrome: the masthead, buttons, invitations and footer."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate

from digest.documents.newsletters import chrome_phrases as phrases
from digest.documents.newsletters.adverts import is_advert_label
from digest.markup.blocks import Block

_LONGEST_NOTICE = 500
_LONGEST_INVITATION = 220
_SHORT = 60
_PROSE = 120
_MASTHEAD = 400
_FOOTER = 4000


class Chrome(IntEnum):
    """What a line may be. Each value is the number of characters of ordinary text that it outweighs."""

    NONE = 0
    DOUBTFUL = 1
    BUTTON = 2
    SMALL_PRINT = 120
    INVITATION = 150
    FAREWELL = 400


def without_chrome(lines: Sequence[Block], subject: str, sender: str) -> list[Block]:
    lines = [line for line in lines if any(map(str.isalpha, line.text))]
    starts = list(accumulate((len(line.text) for line in lines), initial=0))
    kinds = [
        _kind(line, near_start=start < _MASTHEAD, near_end=starts[-1] - start < _FOOTER)
        for line, start in zip(lines, starts, strict=False)
    ]
    kept, position = list[Block](), 0
    for line, kind in zip(lines[: _footer_start(lines, kinds)], kinds, strict=False):
        in_masthead = position < _MASTHEAD
        repeats_header = in_masthead and line.text.casefold() in (subject.casefold(), sender.casefold())
        if not (repeats_header or _stands_out(line, kind, in_masthead)):
            kept.append(line)
            position += len(line.text)
    while len(kept) > 1 and kept[-1].is_heading:  # of a part that was chrome
        kept.pop()
    return kept


def _kind(line: Block, *, near_start: bool, near_end: bool) -> Chrome:
    """A letter may be about browsers or unsubscribing, so the shape of the line counts too."""
    if len(line.text) > _LONGEST_NOTICE or line.role.kind == "code":
        return Chrome.NONE
    # Joiners are put into addresses to keep mail programs from linking them.
    written = line.text.replace("\u200c", "").replace("\u200d", "")
    text, length = written.lower(), len(written)
    is_label = line.linked > 0 or (length < _SHORT and not line.is_sentence)
    if near_start or near_end:
        leaving = phrases.LEAVING.search(text) is not None
        is_about_mail = leaving and phrases.THIS_MAIL.search(text) is not None
        if phrases.WHY_SENT.search(text) or (is_label and leaving and (length < _SHORT or is_about_mail)):
            return Chrome.FAREWELL
        if (
            is_label
            and length < (_LONGEST_INVITATION if near_start else _SHORT)
            and phrases.WEB_VERSION.search(text)
        ):
            return Chrome.INVITATION
        if near_end and (
            is_about_mail
            or phrases.SMALL_PRINT.search(text)
            or (length < _PROSE and phrases.POSTAL_ADDRESS.search(written))
        ):
            is_terse = not line.is_sentence or length < _SHORT or "©" in text
            return Chrome.SMALL_PRINT if is_terse and length < _LONGEST_INVITATION else Chrome.DOUBTFUL
    if length < _LONGEST_INVITATION and phrases.INVITATION.search(text):
        return Chrome.INVITATION
    return Chrome.BUTTON if phrases.BUTTON.fullmatch(text) or is_advert_label(text) else Chrome.NONE


def _footer_start(lines: Sequence[Block], kinds: Sequence[Chrome]) -> int:
    """The line from which chrome most outweighs ordinary text. Most of that text must lie before it."""
    spare = 0.4 * sum(len(line.text) for line, kind in zip(lines, kinds, strict=True) if not kind)
    start, best, balance = len(lines), 0.0, 0.0
    for number in reversed(range(len(lines))):
        line, kind = lines[number], kinds[number]
        if not kind:
            # A footer is made of scraps and links, and a letter of sentences.
            is_prose = line.is_sentence and not line.linked
            spare -= len(line.text) * (1 if line.is_sentence else 0.4)
            balance -= len(line.text) * (2 if is_prose else 1.2 if line.is_sentence else 0.4)
            if spare < 0 or (best and is_prose and len(line.text) > _PROSE):
                break
        elif kind > Chrome.BUTTON:
            # Whatever follows the first farewell from the end is legal matter, however long.
            balance = balance + kind if best or kind != Chrome.FAREWELL else max(balance + kind, kind)
            if balance > best:
                start, best = number, balance
    return start


def _stands_out(line: Block, kind: Chrome, in_masthead: bool) -> bool:
    """Whether a line is chrome even amid the letter's own text."""
    if kind in (Chrome.NONE, Chrome.DOUBTFUL, Chrome.SMALL_PRINT):
        return False
    if kind == Chrome.BUTTON or in_masthead:
        return True
    is_headline = line.is_link and len(line.text) > _SHORT / 2
    return not is_headline and (
        len(line.text) < _SHORT or (line.linked > 0 and line.role.kind == "paragraph")
    )
