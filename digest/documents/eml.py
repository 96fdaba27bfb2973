"""An .eml file: the sender's own words, or a newsletter without its chrome."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import Message

from digest.documents.newsletters.letter import as_letter
from digest.documents.newsletters.letter_text import part_text
from digest.documents.plain import unwrapped
from digest.markup.fragment import read_fragment
from digest.model.clock import system_clock
from digest.model.document import Document
from digest.model.errors import Unreadable
from digest.text.clean import decode, one_line

_NOT_OWN = re.compile(
    r"^(?:--|-{3,} ?Original Message ?-{3,}|From: .*\nSent: .*)$(?s:.*)"
    # "On Monday, Ann <ann@example.org> wrote:", in any language, and the lines that it introduces.
    r"|^(?:(?:(?=.*@).*+\n(?=.{0,30}:\n))?.*+(?<=:)\n\n?)?(?:>.*\n?)+",
    re.MULTILINE | re.IGNORECASE,
)
_LINK_TARGET = re.compile(r" ?<(?:https?|mailto):[^\s<>]+>")
_STUB = 200


def read_mail(body: bytes) -> Document:
    if body.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        body = decode(body).encode()
    try:
        message = message_from_bytes(body.lstrip(), policy=policy.default)
        if newsletter := _newsletter(message):
            return newsletter
        subject = one_line(message.get("Subject", ""))
        plain, html = (part_text(message.get_body([kind])) for kind in ("plain", "html"))
    except Exception as error:  # Malformed headers make the mail parser raise errors of every kind.
        raise Unreadable("the mail is damaged. Save its text as a .txt file.") from error
    # A newsletter's plain part often says no more than "view this in your browser".
    if (
        len(plain.strip()) < _STUB
        and len((shown := read_fragment(html).document).text) > 2 * len(plain.strip())
        and ">" not in plain
    ):
        return replace(shown, title=subject)
    if not plain.strip():
        raise Unreadable("the mail has no text. To summarize an attachment, save it as a file.")
    return Document(unwrapped(_own_words(plain)), subject)


def _newsletter(message: Message) -> Document | None:
    """It is read as it is in a mailbox, also if it was forwarded as an attachment."""
    is_to_many = any("list-unsubscribe" in part for part in message.walk())
    if is_to_many and (letter := as_letter(message, system_clock())):
        shown = read_fragment(letter.entry.content).document
        return replace(shown, title=letter.entry.title) if shown.text else None
    return None


def _own_words(text: str) -> str:
    """Without quoted mails and the signature, unless nothing else is there."""
    text = _LINK_TARGET.sub("", "\n".join(line.rstrip() for line in text.splitlines()))
    return _NOT_OWN.sub("\n", text).strip() or "\n".join(line.lstrip("> ") for line in text.splitlines())
