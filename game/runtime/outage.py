"""How long anyone waits for a store, and what is raised when it does not answer."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from redis.exceptions import RedisError

# With room to answer the player within five seconds.
PATIENCE_SECONDS = 4.0


class Unavailable(Exception):
    """Redis or the database did not answer. A write may or may not have happened."""


STORE_ERRORS = (OperationalError, InterfaceError, RedisError)


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except STORE_ERRORS as error:
        raise Unavailable(repr(error)) from error


class _Patience(threading.local):
    """How long this thread lets the database be silent. Commands such as `migrate` set none."""

    seconds = float("inf")
    _since: float | None = None

    def begin(self, seconds: float, since: float) -> None:
        """The first wait counts from `since`, which may have been spent in a queue."""
        self.seconds, self._since = seconds, since

    def renew(self) -> None:
        self._since = None

    def left(self) -> float:
        waited = 0 if self._since is None else time.monotonic() - self._since
        return self.seconds - waited


patience = _Patience()
