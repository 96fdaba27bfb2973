"""Telling a newsletter's own lines from its chrome: the masthead, buttons, invitations and footer."""

from collections.abc import Sequence

from digest.documents.newsletters import chrome_phrases as phrases
from digest.markup.blocks import Block, size

_LONGEST_NOTICE = 500
_LONGEST_INVITATION = 220
_SHORT = 60
_PROSE = 120
_MASTHEAD = 400
_LONGEST_FOOTER = 40  # in lines
# What a line may be. Each value is the number of characters of ordinary text that it outweighs.
_TEXT, _DOUBTFUL, _BUTTON, _SMALL_PRINT, _INVITATION, _FAREWELL = 0, 1, 2, 120, 150, 400


def before_paywall(lines: list[Block]) -> list[Block]:
    """The opening of a paid letter, if all that follows is the request to pay."""
    for number, line in list(enumerate(lines))[-_LONGEST_FOOTER:]:
        if len(line.text) < _LONGEST_INVITATION and phrases.PAYWALL.search(line.text.lower()):
            opening = size(without_chrome(lines[:number]))
            if size(without_chrome(lines)) - opening < min(_LONGEST_NOTICE, 3 * opening):
                return lines[:number]
    return []


def without_chrome(lines: Sequence[Block], sender: str = "") -> list[Block]:
    judged = [(line, _kind(line)) for line in lines if any(map(str.isalpha, line.text))]
    kept, position = list[Block](), 0
    for line, kind in judged[: _footer_start(judged)]:
        in_masthead, length = position < _MASTHEAD, len(line.text)
        # Amid the text, a long link is a headline, and a long line without one is prose.
        stands_out = length < _SHORT / 2 or (not line.is_link and (length < _SHORT or line.linked))
        is_chrome = kind == _BUTTON or (kind >= _INVITATION and (in_masthead or stands_out))
        if not is_chrome and not (in_masthead and line.text.lower() == sender.lower()):
            kept.append(line)
            position += length
    while len(kept) > 1 and kept[-1].is_heading:  # of a part that was chrome
        kept.pop()
    return kept


def _kind(line: Block) -> int:
    """A letter may be about browsers or unsubscribing, so the shape of the line counts too."""
    text, length = line.text.lower(), len(line.text)
    if length > _LONGEST_NOTICE or line.role.kind == "code":
        return _TEXT
    is_terse = length < (_SHORT if text.endswith(".") else _LONGEST_INVITATION)
    is_label = is_terse and (line.linked or (length < _SHORT and not line.is_sentence))
    if phrases.WHY_SENT.search(text) or (is_label and phrases.LEAVING.search(text)):
        return _FAREWELL
    if phrases.BUTTON.fullmatch(text) or phrases.ADVERT_LABEL.fullmatch(text):
        return _BUTTON
    if (is_label and phrases.WEB_VERSION.search(text)) or (
        length < _LONGEST_INVITATION and phrases.INVITATION.search(text)
    ):
        return _INVITATION
    if phrases.SMALL_PRINT.search(text) or (line.linked and phrases.LEAVING.search(text)):
        return _SMALL_PRINT if is_terse or "©" in text else _DOUBTFUL
    return _TEXT


def _footer_start(judged: Sequence[tuple[Block, int]]) -> int:
    """The line from which chrome most outweighs ordinary text. Most of that text must lie before it."""
    spare = 0.4 * size([line for line, kind in judged if kind == _TEXT])
    start, best, balance = len(judged), 0.0, 0.0
    for number, (line, kind) in reversed(list(enumerate(judged))):
        if kind == _TEXT:
            # A footer is made of scraps and links, and a letter of sentences.
            is_prose, weight = (
                line.is_sentence and not line.linked,
                len(line.text) * (1 if line.is_sentence else 0.4),
            )
            spare, balance = spare - weight, balance - weight * (2 if is_prose else 1)
            if spare < 0 or (best and is_prose and weight > _PROSE):
                break
        elif kind > _BUTTON:
            # Whatever follows the last farewell is legal matter, however long.
            balance = kind + (balance if best or kind < _FAREWELL else max(balance, 0))
            if balance > best:
                start, best = number, balance
    return start
