"""Background work. Every job is safe to run in two workers at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from game.services import dailies, figures, players, races, reviews
from game.services.bank import restock
from game.services.solvers import SolverPool
from game.store import current_store
from game.store.contract import Unavailable
from game.store.threads import in_sql

CHECKPOINT_SECONDS = 2
RESTOCK_SECONDS = 2
REVIEWS_SECONDS = 2
DAILIES_SECONDS = 5
FIGURES_SECONDS = 10
RACES_SECONDS = 10
CLEAN_UP_SECONDS = 600

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


async def work(stop: asyncio.Event) -> None:
    store = current_store()
    solvers = SolverPool(1)
    jobs = [
        asyncio.create_task(_repeat(store.checkpoint, CHECKPOINT_SECONDS)),
        asyncio.create_task(_repeat(partial(restock, solvers), RESTOCK_SECONDS)),
        asyncio.create_task(_repeat(partial(reviews.work_through, solvers), REVIEWS_SECONDS)),
        asyncio.create_task(_repeat(partial(in_sql, dailies.draw_ahead), DAILIES_SECONDS)),
        asyncio.create_task(_repeat(players.forget_absent, CLEAN_UP_SECONDS)),
        asyncio.create_task(_repeat(races.end_overdue, RACES_SECONDS)),
        asyncio.create_task(_repeat(partial(in_sql, figures.refresh), FIGURES_SECONDS)),
    ]
    await stop.wait()
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    await solvers.close()
    await _run(store.checkpoint)
    await store.close()


async def _repeat(job: Job, seconds: float) -> None:
    while True:
        await _run(job)
        await asyncio.sleep(seconds)


async def _run(job: Job) -> None:
    try:
        await job()
    except Unavailable as error:
        logger.warning("The worker is waiting for a store: %s", error)
    except Exception:
        logger.exception("A job of the worker failed")
