"""Telling which parts of an address may be an access token, by their look as well as their name."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

_SECRET_NAME = re.compile(
    r"(?:token|key|secret|pass|password|auth|signature|sig|pwd?|jwt|hash|session|sid|private)$", re.IGNORECASE
)
_SEARCH_NAME = re.compile(r"q|s|query|search\w*|keywords?|terms?|tags?", re.IGNORECASE)
# Ids that look like tokens, and are known to be public.
_PUBLIC_ID = re.compile(
    r"youtube\.com/feeds/videos\.xml\?(?:channel|playlist)_id=[\w-]+|blogger\.com/feeds/\d+"
)
_ADDRESS = re.compile(r"\w+://[^/?#]*(?P<path>[^?#]*)(?P<parameters>.*)", re.DOTALL)
_SEGMENT = re.compile(r"(?P<before>[^/]*)/(?=(?P<value>[^/]+?)(?:\.[a-z]{2,4}\d?)?(?:/|$))")
_PARAMETER = re.compile(r"[?&;#](?:(?P<name>[^&;#=]*)=)?(?P<value>[^&#]+)")
_HEX = re.compile(
    r"""[\da-f]{8} (?:-[\da-f]{4}){3} -[\da-f]{12}
      | (?<![a-z\d]) (?: (?=[a-f]*\d)(?=\d*[a-f])[\da-f]{10,} | \d{15,} ) (?![a-z\d])""",
    re.IGNORECASE | re.VERBOSE,
)
_RUN = re.compile(r"[A-Za-z0-9]+")
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def is_announced(token: str, address: str) -> bool:
    """Whether a token is a parameter, or follows a word such as "private". Any other may be a public id."""
    before = address.partition(token)[0]
    return "?" in before or bool(_SECRET_NAME.search(before.rstrip("/")))


def token_spans(address: str) -> list[tuple[int, int]]:
    """Where the path segments and parameter values stand that may be secret."""
    public = found.span() if (found := _PUBLIC_ID.search(address)) else (0, 0)
    return [span for span in _suspects(address) if not public[0] <= span[0] < public[1]]


def _suspects(address: str) -> Iterator[tuple[int, int]]:
    if not (parts := _ADDRESS.match(address)):
        return
    for segment in _SEGMENT.finditer(address, *parts.span("path")):
        announced = len(segment["value"]) >= 8 and _SECRET_NAME.fullmatch(segment["before"])
        if announced or _looks_random(unquote(segment["value"])):
            yield segment.span("value")
    for parameter in _PARAMETER.finditer(address, *parts.span("parameters")):
        if _is_secret(parameter["name"] or "", unquote(parameter["value"])):
            yield parameter.span("value")


def _is_secret(name: str, value: str) -> bool:
    if _SECRET_NAME.search(name):
        return True
    if "://" in value:  # a service that is handed another feed's address
        return "@" in value or bool(token_spans(value))
    # A parameter, unlike a path, may also hold a password that a person has chosen.
    chosen = re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[^\s+_:,-]{7,}|\d{10,}", value)
    return _looks_random(value) or bool(chosen and not _SEARCH_NAME.fullmatch(name))


def _looks_random(text: str) -> bool:
    runs = _RUN.findall(text)
    if _HEX.search(text) or any(map(_is_unspeakable, runs)):
        return True
    # Words and numbers come in long pieces; a token keeps changing between capitals, letters and digits.
    pieces = [_SYLLABLE.findall(run) for run in runs]
    scraps = sum(len(piece) <= 2 or piece.isdigit() for run in pieces if len(run) > 2 for piece in run)
    longest = max(map(len, runs), default=0)
    return scraps >= (1 if longest >= 20 else 2 if longest >= 12 else 3) and len(text) >= 8


def _is_unspeakable(run: str) -> bool:
    letters = run.lower()
    vowels, rare = (sum(map(letters.count, some)) for some in ("aeiouy", "jqxzkvw"))
    return (len(run) >= 32 and not re.fullmatch("(?:[A-Z][a-z]{2,15})+", run)) or (
        len(run) >= 16 and not run.isdigit() and vowels < rare + len(run) / 5
    )
