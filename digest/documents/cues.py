"""The timed pieces of a transcript, from WebVTT, SRT, Podcast Index JSON, HTML or plain lines."""

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from digest.model.errors import Unreadable
from digest.text.clean import one_line
from digest.text.json_values import first, values_at

_TIME = r"(?:\d{1,3}:){0,2}\d{1,5}(?:[.,]\d+)?"
_TIMING = re.compile(rf"^[ \t]*({_TIME})[ \t]*-->[ \t]*({_TIME}).*$", re.MULTILINE)
_CAPTIONS_START = re.compile(rf"WEBVTT\b|(?:\d+\s+)?(?=\d+:){_TIME}[ \t]*-->")
_JSON_START = re.compile(r'\{.{0,9000}?"segments"\s*:\s*\[\s*\{[^{}]*?"start(?:Time)?"', re.DOTALL)
_HTML_CUE = re.compile(r"(?:<time>[\d:.]+</time>|</cite>)\s*<p>", re.IGNORECASE)
# What follows a cue's text: comments, and the next cue's number or name.
_AFTER_CUE = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*|\n\d+\s*\Z|\n\n[^\n]+\n\Z", re.DOTALL)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_NAME = r"[^\W\d_a-z][\w.'’-]{1,25}(?: (?:[^\W_a-z][\w.'’-]{0,25}|van|von|de)){0,3}"
_SPEAKER = re.compile(rf"(>>+|[-–] )? *(?:\[?({_NAME})\]?:(?: |$))?")
_CLOCK = r"[\[(]?(\d{1,3}(?::\d\d){1,2})(?:[.,]\d+)?[\])]?:?(?: |$)"
_STAMPED = re.compile(rf"(?:({_NAME}):? ?)??{_CLOCK}")
_AFTER_VOICE = "␞"
_MOST_WORDS = 60


class Cue(NamedTuple):
    """Times are in seconds. `speaker` is None where the same voice goes on, and empty for an unnamed one."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None


def is_transcript(text: str) -> bool:
    sample = text[:20_000].lstrip("\ufeff \t\r\n")
    if _CAPTIONS_START.match(sample) or _JSON_START.match(sample):
        return True
    if sample.startswith("<"):
        return len(_HTML_CUE.findall(sample)) >= (1 if sample.startswith(("<time", "<cite")) else 3)
    # Copied from a video's page, it has a time above each line.
    lines = list(filter(None, map(str.strip, sample[:3000].splitlines())))
    return sum(1 for line in lines if _STAMPED.fullmatch(line)) >= max(3, len(lines) / 4)


def read_cues(text: str) -> list[Cue]:
    text = "\n".join(text.splitlines()).strip("\ufeff \n")
    if text.startswith("{"):
        return _from_json(text)
    if text.startswith("<"):
        from digest.markup.fragment import read_fragment

        return cues_of_lines(read_fragment(text).text.splitlines())
    return (
        list(_from_captions(text))
        if _TIMING.search(text) or text.startswith("WEBVTT")
        else cues_of_lines(text.splitlines())
    )


def cues_of_lines(lines: Iterable[str]) -> list[Cue]:
    """Paragraphs that may open with a speaker and a time, or stand below them."""
    cues, start = [], None
    for line in filter(None, map(one_line, lines)):
        if stamp := _STAMPED.match(line):
            start, line = _seconds(stamp[2]), f"{stamp[1]}: " * bool(stamp[1]) + line[stamp.end() :]
        cues.append(_cue(line, start, None))
    return cues


def _from_captions(text: str) -> Iterator[Cue]:
    parts = _TIMING.split(text)
    bodies = [_AFTER_CUE.sub("", body) for body in parts[3::3]]
    shown = [[line for raw in body.splitlines() if (line := _plain(raw))] for body in bodies]
    for start, end, lines in zip(parts[1::3], parts[2::3], _unrolled(shown), strict=True):
        yield from (_cue(line, _seconds(start), _seconds(end)) for line in lines)


def _plain(line: str) -> str:
    return one_line(unescape(_TAG.sub("", _VOICE.sub(rf"\1{_AFTER_VOICE}", line))))


def _unrolled(shown: list[list[str]]) -> list[list[str]]:
    """Automatic captions roll: each cue begins with the end of the last. Elsewhere a repeat was said."""
    repeats = [_overlap(before, lines) for before, lines in pairwise([[], *shown])]
    if 4 * sum(map(bool, repeats)) < len(shown):
        return shown
    return [
        [" ".join(" ".join(lines).split()[count:])] if count else lines
        for lines, count in zip(shown, repeats, strict=True)
    ]


def _overlap(before: list[str], lines: list[str]) -> int:
    """How many of a cue's first words closed the one before. One word counts only if it was a whole line."""
    old, new = " ".join(before).split()[-_MOST_WORDS:], " ".join(lines).split()
    count = next((count for count in range(len(old), 0, -1) if old[-count:] == new[:count]), 0)
    return count if count != 1 or before[-1] == new[0] else 0


def _from_json(text: str) -> list[Cue]:
    try:
        segments = values_at(json.loads(text, strict=False), "segments")
    except (ValueError, RecursionError):
        raise Unreadable('the transcript is not JSON with a list of "segments". Export it again.') from None
    return [
        Cue(
            first(each, "body", "text"),
            _seconds(first(each, "startTime", "start")),
            _seconds(first(each, "endTime", "end")),
            one_line(first(each, "speaker")) or None,
        )
        for each in segments
    ]


def _cue(line: str, start: float | None, end: float | None) -> Cue:
    voice, named, said = line.partition(_AFTER_VOICE)
    if named:
        return Cue(said.replace(_AFTER_VOICE, ": ").strip(), start, end, voice.strip("- "))
    mark = _SPEAKER.match(line)
    assert mark
    return Cue(line[mark.end() :], start, end, mark[2] or ("" if mark[1] else None))


def _seconds(time: str) -> float | None:
    parts = reversed(time.replace(",", ".").split(":"))
    return (
        sum(float(part) * 60**place for place, part in enumerate(parts))
        if re.fullmatch(_TIME, time)
        else None
    )
