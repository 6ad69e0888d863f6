"""The one way from the event loop to synchronous code, and so to the database."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection
from django.utils import translation

from game.runtime.outage import PATIENCE_SECONDS, Unavailable, patience, store_errors

P = ParamSpec("P")
T = TypeVar("T")

# Channels would give all sockets one thread, where one slow query would hold up everybody.
_THREADS = 4
# The thread's own deadline comes first, and tells more.
_MARGIN_SECONDS = 0.5


class _Crossing:
    """`silence` is how long the database may say nothing, and `most` how long a call may take."""

    def __init__(self, name: str, silence: float, most: float | None) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix=name)
        self._silence, self._most = silence, most

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        queued_at, language = time.monotonic(), translation.get_language()

        def call() -> T:
            patience.begin(self._silence, queued_at)
            translation.activate(language)
            with store_errors():
                try:
                    return function(*args, **kwargs)
                finally:
                    # Opening SQLite costs more than a move. A pooled connection goes back.
                    if connection.vendor != "sqlite" or connection.errors_occurred:
                        connection.close()

        try:
            # A call that is still queued is dropped, or the queue would outlast the fault.
            async with asyncio.timeout(self._most):
                return await asyncio.get_running_loop().run_in_executor(self._threads, call)
        except TimeoutError:
            raise Unavailable("the database did not answer in time") from None


in_sql = _Crossing("sql", PATIENCE_SECONDS, PATIENCE_SECONDS + _MARGIN_SECONDS)
# For the worker's long jobs, which nobody is waiting for.
in_background = _Crossing("background", 60, None)
