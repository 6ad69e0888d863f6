"""Pages take turns, so that they leave connections and the interpreter for play."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from game.runtime.outage import PATIENCE_SECONDS, STORE_ERRORS, Unavailable, patience

# The pool has twelve connections: these, the sockets' four threads, and the health check.
PAGES_AT_ONCE = 6
QUEUE_SECONDS = 30


class _Turns(threading.local):
    """Each request has a thread of its own, and so its own `_held`."""

    _free = threading.Semaphore(PAGES_AT_ONCE)
    _failed_at = 0.0
    _held = False

    def take(self, came_at: float) -> None:
        self._held = self._held or self._free.acquire(timeout=QUEUE_SECONDS)
        if not self._held:
            raise Unavailable("too many pages are waiting")
        # Queueing behind pages that failed was already waiting for the store.
        since = came_at if _Turns._failed_at > came_at else time.monotonic()
        patience.begin(PATIENCE_SECONDS, since)

    def note_failure(self) -> None:
        _Turns._failed_at = time.monotonic()

    def give_back(self, **signal: object) -> None:
        if connection.connection and not connection.in_atomic_block:
            connection.close()
        if self._held:
            self._held = False
            self._free.release()


page_turn = _Turns()
_long_work = threading.Lock()


@contextmanager
def long_work() -> Iterator[None]:
    """For a page that computes for long. One does so at a time, and the rest hold nothing."""
    page_turn.give_back()
    came_at = time.monotonic()
    if not _long_work.acquire(timeout=QUEUE_SECONDS):
        raise Unavailable("too many long pages are waiting")
    try:
        page_turn.take(came_at)
        yield
    except STORE_ERRORS:
        page_turn.note_failure()
        raise
    finally:
        page_turn.give_back()
        _long_work.release()
