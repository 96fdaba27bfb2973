"""Splitting a text into sentences."""

import re

import sentencex

_BREAK = re.compile(r"[.!?]\s|[\n。！？]")


def sentences(text: str, language: str) -> list[str]:
    return [
        s for line in text.split("\n") for part in sentencex.segment(language, line) if (s := part.strip())
    ]


def fragments(text: str) -> set[str]:
    """Rough sentences, cut alike in every language, by which repeated text is recognized."""
    return {piece for part in _BREAK.split(text + "\n") if len(piece := part.strip(" .!?")) >= 16}
