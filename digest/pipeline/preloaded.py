"""Imported by the fork server alone, so that every worker starts with all that it needs, in shared memory."""

import gc
import logging
import signal
import sys
import warnings

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to answer
warnings.simplefilter("ignore")
gc.disable()

import pydantic_core  # noqa: E402, F401  (the time zones of stored entries)
import stopwordsiso  # noqa: E402, F401
import trafilatura  # noqa: E402, F401

import digest.feeds.fingerprints  # noqa: E402
import digest.feeds.parse  # noqa: E402
import digest.pipeline.file_formats  # noqa: E402
import digest.pipeline.reading_job  # noqa: E402
import digest.runtime.pool  # noqa: E402, F401
from digest.summarizers import preload  # noqa: E402

preload()
logging.disable()  # what libraries say of odd pages is of no use to a reader
# A worker that is still starting when a short poll ends would print a traceback. The pool reports deaths.
sys.excepthook = lambda *_: None
gc.freeze()
gc.set_threshold(20_000)
gc.enable()
