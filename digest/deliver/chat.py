"""Chat and push messages through Apprise."""

import json
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from digest.model.delivery import ChatMarkup, ChatRules
from digest.model.errors import MissingExtra, SendFailed

# By Apprise's names for the services. These read markup in what Apprise passes on as plain text.
_MARKUP: dict[str, ChatMarkup] = {
    **dict.fromkeys(("Discord", "Fluxer", "Guilded", "Mattermost", "Stoat"), "markdown"),
    **dict.fromkeys(("Zulip", "WhatsApp", "Google Chat", "Nextcloud Talk"), "other"),
}
# These limit bytes, where Apprise counts characters. Matrix shares its 65,536 with a second copy in HTML.
_MOST_BYTES = {"ntfy": 4095, "Zulip": 10_000, "WeCom Bot": 2048, "Matrix": 20_000}
# What Apprise puts around a title when it makes it the first line.
_JOINT = 16


def send(address: str, write: Callable[[ChatRules], tuple[str, str]]) -> None:
    """Send the title and the body that `write` makes to suit the service."""
    try:
        import apprise
    except ImportError:
        raise SendFailed(str(MissingExtra("Delivery to chats", "chat"))) from None
    logging.getLogger("apprise").disabled = True  # its messages quote addresses
    if not (service := apprise.Apprise.instantiate(address)):
        raise SendFailed("Apprise does not understand this address. Check `chat` in the config.")
    text = apprise.NotifyFormat.TEXT
    # Where Apprise turns our text into Markdown, it does the escaping.
    escapes = service.resolve_format(text) == apprise.NotifyFormat.MARKDOWN
    markup = _MARKUP.get(str(service.service_name), "none")
    rules = ChatRules(
        fits=partial(_fits, service, escapes),
        title_length=min(service.title_maxlen or service.body_maxlen, service.body_maxlen // 4),
        markup="none" if escapes and markup == "markdown" else markup,
    )
    title, body = write(rules)
    if not apprise.Apprise(service).notify(body, title, body_format=text):
        raise SendFailed(f"{service.service_name} did not take the message. Check its address in `chat`.")


def _fits(service: Any, escapes: bool, title: str, body: str) -> bool:
    name = str(service.service_name)
    shares_limit = service.overflow_amalgamate_title or not service.title_maxlen
    message = title + " " * _JOINT + body if shares_limit else body
    # Many services count in UTF-16, where an emoji is two characters. ntfy limits the JSON that it is sent.
    length = len(json.dumps(message)) if name == "ntfy" else len(message.encode("utf-16-le")) // 2
    if getattr(service, "maxlen_in_bytes", False):  # known from Apprise 2.5 on
        length = len(message.encode())
    if escapes:
        length += sum(each.isascii() and not each.isalnum() and not each.isspace() for each in message)
    return length <= service.body_maxlen and (
        name not in _MOST_BYTES or len(message.encode()) <= _MOST_BYTES[name]
    )
