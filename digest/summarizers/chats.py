"""Texts with one "Speaker: message" on each line."""

import re

from digest.text.sentences import sentences

_SPEAKER = re.compile(r"[^:]{1,40}(?=: )")
_SAMPLE = 50
_LONGEST_MESSAGE = 400


def is_chat(text: str) -> bool:
    """Whether nearly every line has a speaker, and some speaker comes back."""
    lines = text.split("\n", _SAMPLE)[:_SAMPLE]
    speakers = [found[0] for found in map(_SPEAKER.match, lines) if found]
    return len(speakers) >= 0.8 * len(lines) and len(set(speakers)) < len(speakers)


def messages(text: str, language: str) -> list[str]:
    """A message counts as one sentence, so that it keeps its speaker, unless it is long."""
    lines = filter(None, map(str.strip, text.split("\n")))
    return [
        part
        for line in lines
        for part in (sentences(line, language) if len(line) > _LONGEST_MESSAGE else [line])
    ]
