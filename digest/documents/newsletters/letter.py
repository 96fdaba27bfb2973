"""A mail as an entry."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from datetime import datetime
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parseaddr
from itertools import starmap, takewhile
from typing import NamedTuple

from digest.documents.newsletters.account_mail import is_account_mail
from digest.documents.newsletters.chrome import before_paywall, without_chrome
from digest.documents.newsletters.letter_text import headline, part_text, read_parts, safe_html
from digest.documents.newsletters.web_version import labelled_links, web_version
from digest.markup.blocks import Block, size
from digest.model.entry import Entry, Fingerprints
from digest.model.hashing import fingerprint
from digest.model.taste import TAP_MARK
from digest.text.clean import decode, one_line, shorten
from digest.text.header_dates import header_date

_LONGEST_HEADER = 2000
_LONGEST_TITLE = 300
_LONGEST_NAME = 100
_TOP = 8
_PAYWALL = '<div class="paywall"></div>'  # as markup/paywall.py knows it
_FIELD = re.compile(r"^\W*\w[\w -]{0,14}[:：]\W? *(.+)")
# The List-Id of deliver/message.py, then one of its other marks. Providers replace some, but not both.
_OURS = re.compile(r"<[a-z\d-]+\.digest\.[^>]+>.*(?:<[\da-f]{32}\.[\da-f]{1,6}@|=unsubscribe>auto-generated)")


class Newsletter(NamedTuple):
    """`received` is when the reader's mail server got it."""

    entry: Entry
    fingerprints: Fingerprints
    received: datetime


def read_letters(mails: Iterable[tuple[bytes, datetime]]) -> list[Newsletter]:
    """The letters among a mailbox's mails, as one job for a worker."""
    parsed = ((message_from_bytes(raw.removeprefix(BOM_UTF8).lstrip()), stored) for raw, stored in mails)
    return list(filter(None, starmap(as_letter, parsed)))


def as_letter(message: Message, stored: datetime) -> Newsletter | None:
    """None for Digest's own mails, bounces, account mail and non-mail. `stored` is the mailbox's date."""
    marks = ("list-id", "message-id", "list-unsubscribe", "auto-submitted")
    is_ours = _OURS.match("".join(_header(message, name) for name in marks))
    is_bounce = message.get_content_type() == "multipart/report"
    if is_ours or is_bounce or not ("from" in message or "subject" in message):
        return None
    inner = (part for part in message.walk() if "from" in part and _subject(message).endswith(_subject(part)))
    *_, letter = message, *inner  # which may have been forwarded as an attachment
    subject, sender, lines = _unforwarded(_subject(letter), _header(letter, "from"), read_parts(letter))
    name, source, opening = _name(sender), _source(message), before_paywall(lines)
    own, title_links = _without_title(without_chrome(opening or lines, name), subject)
    links = [_header(letter, each).strip("<>") for each in ("archived-at", "list-post", "x-newsletter")]
    if TAP_MARK not in subject and is_account_mail(letter, subject, lines, source, size(own)):
        return None
    sent = header_date(_header(message, "date"))
    received = header_date(_header(message, "received").rpartition(";")[2])
    entry = Entry(
        shorten(subject or (own[0].text if own else name), _LONGEST_TITLE),
        web_version([*links, *labelled_links(lines), *title_links], subject),
        published=sent or received or stored,
        author=name or None,
        content=safe_html(own) + (_PAYWALL if opening else ""),
        kind="newsletter",
        outlet=name or None,
    )
    return Newsletter(entry, _fingerprints(message, sent, "".join(source.split())), received or stored)


def _header(message: Message, name: str) -> str:
    """The first of that name, unfolded, with bytes beyond ASCII as text."""
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")[:_LONGEST_HEADER]
    return one_line(value if value.isascii() else decode(value.encode(errors="surrogateescape")))


def _subject(message: Message) -> str:
    return _decoded(_header(message, "subject"))


def _without_title(lines: list[Block], subject: str) -> tuple[list[Block], list[str]]:
    """The other lines, and the title's links. A letter of links has its subject from the first of them."""
    for title in (line for line in lines[:_TOP] if line.text.lower() == subject.lower()):
        alike = {headline(line) for line in lines if line.role[:2] == title.role[:2]} - {"", title.text}
        if not (title.is_link and len(alike) > 2):
            links = [] if alike else [link.address for link in title.role.links]
            return [line for line in lines if line is not title], links
    return lines, []


def _unforwarded(subject: str, sender: str, lines: list[Block]) -> tuple[str, str, list[Block]]:
    """The subject, sender and lines of the mail that this one quotes under a header, or else its own.

    In any language, such a header has the subject without its "Fwd:", or was to the one who forwards it.
    """
    for start in range(_TOP):
        fields = takewhile(bool, (_FIELD.findall(line.text) for line in lines[start:]))
        values = [field[0] for field in fields]
        origin, *readers = [value.replace("[mailto:", "<") for value in values if "@" in value] or [""]
        titles = [value for value in values if subject.endswith(value)]
        if origin and (titles or (parseaddr(sender)[1] or sender) in "".join(readers)):
            return max(titles, key=len, default=subject), origin, lines[start + len(values) :]
    return subject, sender, lines


def _decoded(value: str) -> str:
    return one_line(str(policy.default.header_factory("subject", value))) if "=?" in value else value


def _name(sender: str) -> str:
    """The name in a From line, or else its address. Senders leave commas and colons in names unquoted."""
    name, bracket, address = sender.rpartition("<")
    if not bracket or name.startswith('"'):
        name, address = parseaddr(sender)
    return shorten(_decoded(name.strip()) or address.strip("> ") or sender, _LONGEST_NAME)


def _source(message: Message) -> str:
    """The longest HTML part, or else plain one."""
    shown = [part for part in message.walk() if part.get_content_disposition() != "attachment"]
    parts = (
        [part_text(part) for part in shown if part.get_content_type() == kind]
        for kind in ("text/html", "text/plain")
    )
    return max(next(filter(any, parts), [""]), key=len)


def _fingerprints(message: Message, sent: datetime | None, body: str) -> Fingerprints:
    """A mail is never edited, while subjects recur and some senders repeat a Message-ID.

    So its `title` stands for all that it says, and its `guid` for all that names it.
    """
    sender, subject, id_, date = (
        _header(message, name) or None for name in ("from", "subject", "message-id", "date")
    )
    content = fingerprint(repr((sender, subject, body)))
    guid = fingerprint(repr((id_, date, content)))
    return Fingerprints(None, guid, content, int(sent.timestamp()) if sent else None, content)
