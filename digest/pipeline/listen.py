"""From a recording to its transcript, for a file that someone gives us and for an episode alike."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from importlib.util import find_spec
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import DupFd
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from digest.model.clock import system_clock
from digest.model.document import Document
from digest.model.errors import MissingExtra, Unreadable, UsageError
from digest.model.limits import RECORDING_MEGABYTES
from digest.runtime.pool import WorkerPool, outcome
from digest.runtime.processes import cores
from digest.settings import Feed, Settings
from digest.settings.feed_config import trusted_origins

log = logging.getLogger(__name__)

Progress = Callable[[int, int], object]
"""Is told how much is done, and of how much."""

STALLED_MINUTES = 30
TOO_LARGE = f"the recording is larger than the limit of {RECORDING_MEGABYTES} MB. Split it."
DOWNLOAD_TIME = timedelta(minutes=30)
_MOST_BYTES = RECORDING_MEGABYTES * 1_000_000
_MODEL_FILES = ("model.bin", "config.json", "tokenizer.json")


def can_listen() -> bool:
    return find_spec("faster_whisper") is not None


def require_speech() -> None:
    if not can_listen():
        raise MissingExtra("Transcribing a recording", "speech")


def model_folder(model: str | Path) -> Path:
    """The folder that the user named, or that of a model from the hub, which is downloaded only once."""
    require_speech()
    folder = model if isinstance(model, Path) else _from_hub(model)
    if missing := _missing(folder):
        raise UsageError(
            f"speech_model: {model} has no {missing[0]}. Name a Whisper model in CTranslate2's format."
        )
    return folder


@contextmanager
def downloaded(url: str, feed: Feed, settings: Settings) -> Iterator[IO[bytes]]:
    """The recording at an address, as a file. Like its feed, it is fetched without asking robots.txt."""
    from digest.fetch import requests
    from digest.fetch.client import Client

    async def download(file: IO[bytes]) -> None:
        patient = settings.fetch.model_copy(update={"timeout": DOWNLOAD_TIME})
        async with Client(patient, settings.origins | trusted_origins([feed]), system_clock) as client:
            await client.get(requests.for_recording(url, feed, file))

    with TemporaryFile() as file:
        asyncio.run(download(file))
        yield file


@contextmanager
def on_disk(stream: IO[bytes], start: bytes) -> Iterator[IO[bytes]]:
    """A stream whose start has been read, as a file in which a decoder can seek."""
    if stream.seekable():
        yield stream
        return
    with TemporaryFile() as file:
        file.write(start)
        while file.tell() <= _MOST_BYTES and (chunk := stream.read(1 << 20)):
            file.write(chunk)
        yield file


def listen(recording: IO[bytes], model: Path, progress: Progress) -> Document:
    """In a process of its own, which is killed when it reports nothing for long."""
    recording.flush()
    if os.fstat(recording.fileno()).st_size > _MOST_BYTES:
        raise Unreadable(TOO_LARGE)
    ours, theirs = Pipe(duplex=False)
    with ours, theirs, WorkerPool() as worker:
        # An open file needs no name on disk, so not even a kill leaves it behind.
        heard = worker.submit(None, _hear, DupFd(recording.fileno()), model, theirs)
        heard.add_done_callback(lambda _: theirs.send(None))
        while ours.poll(STALLED_MINUTES * 60):
            if not (figures := ours.recv()):
                return outcome(heard)
            progress(*figures)
    raise Unreadable(f"the work made no progress for {STALLED_MINUTES} minutes")


def _hear(descriptor: Any, model: Path, parent: Connection) -> Document:
    os.nice(19)
    from digest.documents.speech import hear

    with os.fdopen(descriptor.detach(), "rb") as file:
        file.seek(0)
        return hear(file, model, max(1, min(4, cores() - 1)), lambda *seconds: parent.send(seconds))


def _from_hub(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    wanted = [*_MODEL_FILES, "preprocessor_config.json", "vocabulary.*"]
    with suppress(OSError, ValueError):
        if not _missing(
            folder := Path(snapshot_download(name, allow_patterns=wanted, local_files_only=True))
        ):
            return folder
    log.info("Downloading the speech model %s from Hugging Face. This happens only once.", name)
    try:
        with disable_progress_bars():
            return Path(snapshot_download(name, allow_patterns=wanted))
    except Exception as error:  # The hub's client raises errors of several libraries.
        log.debug("The download failed", exc_info=True)
        raise UsageError(
            f"The speech model {name} could not be downloaded ({type(error).__name__}). "
            "Check its name and the network, or name a folder that holds a model in speech_model."
        ) from None


def _missing(folder: Path) -> list[str]:
    return [name for name in _MODEL_FILES if not (folder / name).is_file()]
