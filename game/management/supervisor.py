"""Keeps a worker running beside the web server."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_COMMAND = (sys.executable, "-P", "-m", "spidersite", "worker", "--until-eof")
_CHECK_SECONDS = 1
_STOP_SECONDS = 10

logger = logging.getLogger(__name__)


@contextmanager
def running_worker() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_supervise, args=(stop,), name="supervisor")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _supervise(stop: threading.Event) -> None:
    while not stop.is_set():
        # Its own group keeps Ctrl+C from it, so that its last checkpoint follows the last move.
        with subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, process_group=0) as worker:
            while not stop.wait(_CHECK_SECONDS):
                if worker.poll() is not None:
                    logger.error("The worker ended with %s; starting another", worker.returncode)
                    break
            try:
                worker.communicate(timeout=_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                worker.kill()
