"""From a recording's cues to sentences and paragraphs, each with its speaker and its moment."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from digest.documents.cues import Cue
from digest.documents.lines import UNSPACED
from digest.model.document import Document, LineRole
from digest.model.errors import Unreadable
from digest.text.clean import one_line
from digest.text.language import detect
from digest.text.sentences import sentences

_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|(?i:\((?:music|applause|laugh\w*|inaudible|crosstalk)\))|[♪♫]|>>+")
_NUMBERED_VOICE = re.compile(r"(?:speaker|spk|unknown)[ _]?(\d*)(?: speaker)?", re.IGNORECASE)
_STOP = re.compile(r"[.!?…؟।](?!\w)|[。！？]")
_BOTH_UNSPACED = re.compile(2 * UNSPACED)
# Where nothing else shows a sentence's start, these words are worth a short pause.
_OPENERS = frozenset({"so", "but", "now", "okay", "well", "yeah", "and", "alors", "donc", "also", "entonces"})
# Lengths are in bytes, of which a sentence takes about as many in every script.
_PARAGRAPH = 160
_SHORTEST_RUN, _LONGEST_RUN = 90, 220
_LONGEST_SENTENCE = 600


def as_transcript(cues: Sequence[Cue]) -> Document:
    """Short paragraphs, so that a sentence lies within seconds of its line's moment."""
    cues = [cue._replace(text=one_line(_SOUND.sub(" ", cue.text))) for cue in cues]
    spoken = " ".join(cue.text for cue in cues)
    if not any(map(str.isalpha, spoken)):
        raise Unreadable("it holds no speech")
    is_punctuated = len(spoken.encode()) < _LONGEST_SENTENCE * len(_STOP.findall(spoken))
    language, voices = detect(spoken[:2000]), {cue.speaker for cue in cues if cue.speaker}
    lines, roles = [], []
    for speaker, turn in _turns(cues):
        name = _shown_name(speaker, alone=len(voices) == 1)
        for text, start in _paragraphs(turn, language) if is_punctuated else _runs(turn):
            lines.append(f"{name}: {text}" if name else text)
            roles.append(
                LineRole("speech", 0, (f"{name}:",) if name else (), None if start is None else int(start))
            )
            name = ""
    return Document("\n".join(lines), structure=tuple(roles))


def _turns(cues: Sequence[Cue]) -> list[tuple[str, list[Cue]]]:
    turns = [("", list[Cue]())]
    for cue in cues:
        if cue.speaker == "" or cue.speaker not in (None, turns[-1][0]):
            turns.append((cue.speaker or "", []))
        if cue.text:
            turns[-1][1].append(cue)
    return [(speaker, turn) for speaker, turn in turns if turn]


def _shown_name(speaker: str, *, alone: bool) -> str:
    if numbered := _NUMBERED_VOICE.fullmatch(speaker):
        return f"Speaker {int(numbered[1])}" if 0 < len(numbered[1]) < 4 and not alone else ""
    return speaker


def _spaced(texts: Sequence[str]) -> list[str]:
    """Each with the space that follows it. A segment may be a mere comma."""
    return [
        text if following in ",.?!" or _BOTH_UNSPACED.match(text[-1] + following[0]) else f"{text} "
        for text, following in pairwise([*texts, ""])
    ]


def _paragraphs(turn: list[Cue], language: str) -> Iterator[tuple[str, float | None]]:
    pieces = _spaced([cue.text for cue in turn])
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    cuts, position = [0], 0
    for sentence in sentences(text, language):
        if (found := text.find(sentence, position, position + 2 * len(sentence) + 20)) >= 0:
            position = found + len(sentence)
            cuts += [found] if len(text[cuts[-1] : found].encode()) >= _PARAGRAPH else []
    for start, end in pairwise([*cuts, len(text)]):
        yield text[start:end].strip(), turn[bisect_right(ends, start)].start


def _runs(turn: list[Cue]) -> Iterator[tuple[str, float | None]]:
    """Speech without sentence marks, cut at its longest pauses into sentences of a usual length."""
    words = [(word, cue) for cue in turn for word in cue.text.split()]
    pieces = _spaced([word for word, _ in words])
    ends = [0, *accumulate(len(piece.encode()) for piece in pieces)]

    def pause(place: int) -> float:
        (last, before), (word, cue) = words[place - 1 : place + 1]
        silence = cue.start - before.end if cue.start and before.end else 0
        return (cue is not before) * (0.1 + max(silence, 0)) + 0.3 * (
            word in _OPENERS and last not in _OPENERS
        )

    start = 0
    while start < len(words):
        first, last = (bisect_right(ends, ends[start] + length) for length in (_SHORTEST_RUN, _LONGEST_RUN))
        end = max(range(first, last), key=pause, default=first) if last < len(words) else len(words)
        text = "".join(pieces[start:end]).strip()
        stop = "" if not text[-1].isalnum() else "。" if _BOTH_UNSPACED.match(text[-2:]) else "."
        yield text[0].upper() + text[1:] + stop, words[start][1].start
        start = end
