"""The way from the event loop to the ORM."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import InterfaceError, OperationalError

from game.store.contract import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# By default all sockets share one thread, where one slow query would hold up everybody.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="sql")
# A call that has queued this long is dropped. While the database is down each call takes seconds
# to fail, and the queue would outlast the fault by minutes.
_QUEUE_SECONDS = 3


async def in_sql(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    queued_at = time.monotonic()

    def unless_late() -> T:
        if time.monotonic() - queued_at > _QUEUE_SECONDS:
            raise Unavailable("database: too many calls are waiting")
        return function(*args, **kwargs)

    call = database_sync_to_async(unless_late, thread_sensitive=False, executor=_threads)
    try:
        result: T = await call()
    except (OperationalError, InterfaceError) as error:
        raise Unavailable(f"database: {error}") from error
    return result
