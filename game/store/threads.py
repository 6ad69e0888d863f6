"""The way from the event loop to the ORM."""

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


async def in_sql(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = database_sync_to_async(function, thread_sensitive=False, executor=_threads)
    try:
        result: T = await call(*args, **kwargs)
    except (OperationalError, InterfaceError) as error:
        raise Unavailable(f"database: {error}") from error
    return result
