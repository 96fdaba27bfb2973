"""Chat exports, as one "Speaker: message" a line."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from digest.documents import MAX_BYTES
from digest.model.document import Document
from digest.model.errors import UsageError
from digest.text.clean import decode, one_line
from digest.text.json_values import first, values_at

_DATE = r"\d{1,4}(?:[./-] ?\d{1,2}[./-] ?|[ -][^\W\d]{3,9}\.?[ -])\d{1,4}\.?|[^\W\d]{3,9}\.? \d{1,2}, \d{4}"
_TIME = r"(?:[^\W\d]{2}\s?)?\d{1,2}[:.h]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\b\.?|\s[^\W\d]{1,6}\.?(?=\]|\s-))?"
_STAMP = re.compile(
    rf"\s*\[?(?:(?:{_DATE})(?:,?\s|,|T|\s(?:à|um|at)\s){_TIME}|{_TIME},\s(?:{_DATE})|(?<=\[){_TIME}(?=\]))"
    r"(?:\]:?\s*|\s[-–]\s|:?\s)",
    re.IGNORECASE,
)
_NAME_THEN_STAMP = re.compile(r"^(?:> )?([^:\n]{1,50}), \[([^\[\]\n]{8,40})\]:?\r?\n", re.MULTILINE)
_SPEECH = re.compile(r'([^:"“]{1,50}):(?:\s+|$)(.*)')
# iPhones put this mark before whatever the app says in a speaker's name.
_APP_MARK = "\u200e"
_PLACEHOLDER = re.compile(
    r"<[^<>]*>|null|(?:This message was deleted|You deleted this message)\.?|\w+ omitted|.* \(file attached\)"
)
_EDITED = re.compile(r"\u200e<[^<>]*>$|<This message was edited>$")
_SLACK_SPEECH = (None, "bot_message", "thread_broadcast", "me_message", "file_share")
_SLACK_NAMES = ("user_profile.real_name", "user_profile.display_name", "username")
_SLACK_LINK = re.compile(r"<([@#!]|(?=\w+:))([^<>|]+)(?:\|([^<>]*))?>")


def zipped_chats(body: bytes) -> Iterator[tuple[str, bytes]]:
    """The chats in an export that is still packed, with their files' names."""
    with suppress(BadZipFile, RuntimeError, EOFError, zlib.error), ZipFile(BytesIO(body)) as packed:
        files = [each for each in packed.infolist() if each.filename.endswith((".txt", ".json", ".html"))]
        if sum(each.file_size for each in files) > MAX_BYTES:
            raise UsageError(f"unpacked, it is over {MAX_BYTES // 1_000_000} MB. Give its files one by one.")
        for file in files:
            sample = decode((content := packed.read(file))[:20_000])
            if is_chat(sample) or is_telegram_page(sample) or '"ts":' in sample or '"messages":' in sample:
                yield file.filename, content


def is_chat(sample: str) -> bool:
    sample = _stamps_first(sample)
    lines = [line.lstrip(_APP_MARK) for line in sample.splitlines() if line.strip()][:50]
    stamps = [_STAMP.match(line) for line in lines]
    spoken = sum(1 for stamp in stamps if stamp and _SPEECH.match(stamp.string, stamp.end()))
    return any(stamps[:3]) and spoken >= max(min(2, len(lines)), sum(map(bool, stamps)) / 2)


def read_chat(text: str) -> Document:
    """A WhatsApp-style export, in which a line without a timestamp continues a message."""
    messages: list[list[str]] = []
    for line in _stamps_first(text).splitlines():
        if stamp := _STAMP.match(line.lstrip(_APP_MARK)):
            messages.append([stamp.string[stamp.end() :]])
        elif messages:
            messages[-1].append(line)
    said = (speech.groups() for lines in messages if (speech := _speech(lines)))
    return _conversation([(who, _EDITED.sub("", what)) for who, what in said if not _is_from_app(what)])


def is_slack(records: list[Any]) -> bool:
    return all(
        first(each, "ts") and first(each, *_SLACK_NAMES, "user", "bot_id", "subtype") for each in records
    )


def read_slack(messages: list[Any]) -> Document:
    names = {first(message, "user"): name for message in messages if (name := first(message, *_SLACK_NAMES))}

    def shown(link: re.Match[str]) -> str:
        mark, target, label = link.groups()
        return str(mark.replace("!", "@") + (label or names.get(target, target)).removeprefix("@"))

    return _conversation(
        (
            first(message, *_SLACK_NAMES) or names.get(user := first(message, "user"), user),
            unescape(_SLACK_LINK.sub(shown, first(message, "text"))),
        )
        for message in messages
        if message.get("subtype") in _SLACK_SPEECH
    )


def read_telegram(export: Any) -> list[Document]:
    """Each chat in the result.json of one chat or of a whole account. Other JSON has none."""
    return [
        _conversation(
            (
                (first(message, "from"), _telegram_text(message))
                for message in values_at(chat, "messages")
                if first(message, "type") == "message"
            ),
            first(chat, "name"),
        )
        for chat in values_at(export, "chats.list") or [export]
        if all(first(chat, path) for path in ("type", "messages.type", "messages.id"))
    ]


def is_telegram_page(html: str) -> bool:
    return 'class="history"' in html[:5000] and 'class="message default' in html


def read_telegram_page(html: str) -> Document:
    """The messages.html of an export, where only the first of a speaker's messages has the name."""
    from digest.markup.blocks import blocks
    from digest.markup.tree import parse

    tree, speaker, messages = parse(html), "", []
    for node in tree.css(".message.default > .body > .from_name, .message.default .body > .text"):
        said = " ".join(block.text for block in blocks(node))
        if node.attributes["class"] == "from_name":
            speaker = said
        else:
            messages.append((speaker, said))
    name = tree.css_first(".page_header .text")
    return _conversation(messages, name.text() if name else "")


def _telegram_text(message: Any) -> str:
    """A message with links or emphasis is a list of its pieces."""
    return "".join(
        each if isinstance(each, str) else first(each, "text") for each in values_at(message, "text")
    )


def _stamps_first(text: str) -> str:
    """Messages that are copied out of Telegram stand below a line such as "Ann, [5 Jan 2027 at 09:30]"."""
    return _NAME_THEN_STAMP.sub(r"[\2] \1: ", text) if ", [" in text else text


def _speech(lines: list[str]) -> re.Match[str] | None:
    return _SPEECH.match(" ".join(lines).rstrip()) if _SPEECH.match(lines[0]) else None


def _is_from_app(message: str) -> bool:
    return message.startswith(_APP_MARK) or bool(_PLACEHOLDER.fullmatch(message))


def _conversation(messages: Iterable[tuple[str, str]], title: str = "") -> Document:
    lines = (one_line(f"{who.lstrip('~') or 'Someone'}: {what}") for who, what in messages if one_line(what))
    return Document("\n".join(lines), one_line(title))
