"""What to do about a feed, a delivery or an edition that is in trouble."""

from digest.archive.results import Health
from digest.model.delivery import Delivery

_LOGIN = "Check the feed's username and password in the config, then run `digest poll`."
_ADDRESS = (
    "Find its present address with `digest feeds add SITE`, and drop this one with `digest feeds remove`."
)
_WAIT = "This often passes, and Digest keeps trying. If it lasts, open the address in a browser."
_CHECK = "Check the feed's address and settings in the config, then run `digest poll`."
FOR_EDITION = "Mend the cause, then run `digest publish`. Its articles wait, and the daemon keeps trying."
# By signs in the cause. The first that fits holds.
_FOR_FEEDS = {
    "(407)|proxy": "Check `proxy` under [fetch] in the config, then run `digest poll`.",
    "(401)|login": _LOGIN,
    "(403)": "If the feed is private, give it its login or headers in the config. "
    "Otherwise the site bars programs: look for another feed of it.",
    "(429)": "Give the feed a longer `every` in the config.",
    "(404)|(410)|not a feed": _ADDRESS,
    "certificate|secure connection": "Check this machine's date. If it is right, the site must mend this.",
    "the site|answer": _WAIT,
}


def for_feed(health: Health, cause: str, *, is_mailbox: bool = False) -> str:
    if health == "unused":
        return "Add it to an edition's `feeds`, or give it a `section` that an edition has."
    if is_mailbox:  # its cause says what to mend
        return "`digest feeds check` tries it at once. Its letters wait, and Digest keeps trying."
    if health == "gone":
        return f"{_ADDRESS} If it is back at this address, adding that has it polled again."
    if health == "offline":
        return "No site answers, so check this machine's network. Digest keeps trying."
    return next(
        (each for signs, each in _FOR_FEEDS.items() for sign in signs.split("|") if sign in cause), _CHECK
    )


def for_delivery(delivery: Delivery) -> str:
    """What becomes of it. Its error says which setting to mend."""
    if delivery.state != "pending":
        return (
            "This digest is not sent again, but stays among the back issues. "
            "The notice goes when a later one arrives, or when the config drops this destination."
        )
    return "The daemon keeps trying for a week. `digest publish` tries at once."
