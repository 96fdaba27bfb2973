"""Hearing the words in a recording, with faster-whisper. Only the `speech` extra can import this."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import av
import numpy as np
from faster_whisper import WhisperModel  # type: ignore[import-untyped]
from numpy.typing import NDArray

from digest.documents.cues import Cue
from digest.documents.transcript import as_transcript
from digest.model.document import Document
from digest.model.errors import Unreadable, UsageError
from digest.model.limits import RECORDING_HOURS

Samples = NDArray[np.float32]

RATE = 16_000
STRETCH_SECONDS = 600
"""How much sound is in memory at once."""
# FFmpeg also knows playlists, which would have it open other files and addresses.
_ONLY_RECORDINGS = {
    "format_whitelist": "mp3,mov,aac,ogg,flac,wav,aiff,matroska,avi,asf,mpegts",
    "protocol_whitelist": "none",
}
# Before version 19, PyAV refuses a file whose tags are no UTF-8 unless it is told not to.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
_TOO_LONG = f"the recording is longer than the limit of {RECORDING_HOURS} hours. Split it."


def hear(file: IO[bytes], model: Path, threads: int, report: Callable[[int, int], object]) -> Document:
    """`report` is told how many seconds have been heard, and how many there are, or 0 if that is unknown."""
    try:
        with av.open(file, "r", options=_ONLY_RECORDINGS, **_ANY_TAGS) as source:
            if not source.streams.audio:
                raise Unreadable("the recording has no sound")
            if (length := (source.duration or 0) // av.time_base) > RECORDING_HOURS * 3600:
                raise Unreadable(_TOO_LONG)
            report(0, length)
            cues = []
            for cue in _cues(_loaded(model, threads), _stretches(source)):
                cues.append(cue)
                report(int(cue.end or 0), length)
    except av.FFmpegError:
        raise Unreadable(
            "the recording is damaged, or in a format that Digest does not know. Save it as MP3."
        ) from None
    return as_transcript(cues)


def _loaded(model: Path, threads: int) -> WhisperModel:
    try:
        return WhisperModel(str(model), device="cpu", compute_type="int8", cpu_threads=threads)
    except Exception as error:  # The tokenizer raises bare exceptions.
        raise UsageError(f"The speech model in {model} cannot be loaded ({error}). Get it again.") from None


def _cues(whisper: WhisperModel, stretches: Iterator[tuple[Samples, bool]]) -> Iterator[Cue]:
    """A stretch may end within a word, so its last cue is heard again with the next."""
    left, offset = np.empty(0, np.float32), 0.0
    for fresh, is_last in stretches:
        sound = np.concatenate([left, fresh])
        done = length = len(sound) / RATE
        # Told what came before, the model is apt to repeat one phrase for minutes.
        segments, _ = whisper.transcribe(
            sound, beam_size=1, vad_filter=True, condition_on_previous_text=False
        )
        for segment in segments:
            if not is_last and segment.end > length - 3 and segment.start > length - 30:
                done = min(segment.start, length)
                break
            yield Cue(segment.text, offset + segment.start, offset + segment.end)
        left, offset = sound[int(done * RATE) :], offset + done


def _stretches(source: av.container.InputContainer) -> Iterator[tuple[Samples, bool]]:
    """The sound in pieces, and whether each is the last. A file's header may understate its length."""
    waiting: list[Samples] = []
    count = total = 0
    for samples in _samples(source):
        if count >= STRETCH_SECONDS * RATE:
            yield np.concatenate(waiting), False
            waiting, count = [], 0
        waiting.append(samples)
        count, total = count + len(samples), total + len(samples)
        if total > RECORDING_HOURS * 3600 * RATE:
            raise Unreadable(_TOO_LONG)
    if waiting:
        yield np.concatenate(waiting), True


def _samples(source: av.container.InputContainer) -> Iterator[Samples]:
    """Adverts that are spliced into an episode bring broken frames, and other sample rates."""
    resamplers: dict[tuple[int, str, str], av.AudioResampler] = {}
    for packet in source.demux(source.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError:
            continue
        for frame in frames:
            frame.pts, form = None, (frame.rate, frame.layout.name, frame.format.name)
            if form not in resamplers:
                resamplers[form] = av.AudioResampler("flt", "mono", RATE)
            yield from (each.to_ndarray()[0] for each in resamplers[form].resample(frame))
