"""Background work. Every job is safe to run in two workers at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from game.store import current_store
from game.store.contract import Unavailable

CHECKPOINT_SECONDS = 2

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


async def work(stop: asyncio.Event) -> None:
    store = current_store()
    await _repeat(store.checkpoint, CHECKPOINT_SECONDS, stop)
    await _run(store.checkpoint)
    await store.close()


async def _repeat(job: Job, seconds: float, stop: asyncio.Event) -> None:
    while not stop.is_set():
        await _run(job)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), seconds)


async def _run(job: Job) -> None:
    try:
        await job()
    except Unavailable as error:
        logger.warning("%s is waiting for a store: %s", job.__name__, error)
    except Exception:
        logger.exception("%s failed", job.__name__)
