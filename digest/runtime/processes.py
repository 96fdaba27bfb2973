"""The fork server. Light, so that a command can start it before its own imports."""

import os
from multiprocessing import forkserver


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def warm_up() -> None:
    """Start loading the workers' libraries, once, in the process that they are forked from.

    Forking from there, not from here, also keeps our locks and connections out of their hands.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a worker has one core
    # Or glibc would hand each text's arrays back to the system, and fault them in again for the next.
    os.environ.setdefault("MALLOC_TOP_PAD_", "16000000")
    forkserver.set_forkserver_preload(["digest.pipeline.preloaded"])
    forkserver.ensure_running()
