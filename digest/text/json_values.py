"""Reading JSON that may have any shape: its values, and what stands at a path in one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from digest.model.errors import UsageError

_VALUE_START = re.compile(r"[^\s,\ufeff\x1a\x1e]")


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value, with the line on which it starts. Numbers are strings."""
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    line, start, end = 1, 0, 0
    while found := _VALUE_START.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise UsageError(
                f"{place} is not valid JSON ({error.msg}). Mend it there, or export it again."
            ) from None
        except RecursionError:
            raise UsageError(f"line {line} is nested too deeply. Give flat records.") from None
        yield line, value


def first(owner: object, *paths: str) -> str:
    return next(iter(texts(owner, *paths)), "")


def texts(owner: object, *paths: str) -> list[str]:
    return [
        str(value) for value in values_at(owner, *paths) if type(value) in (str, int, float) and value != ""
    ]


def values_at(owner: object, *paths: str) -> list[Any]:
    """What stands at these dotted paths, on which a list stands for each of its members."""
    found = []
    for path in paths:
        values = [owner]
        for key in path.split("."):
            held = (value[key] for value in values if isinstance(value, dict) and key in value)
            values = [each for value in held for each in (value if isinstance(value, list) else [value])]
        found += values
    return found
