"""Background work. Every job is safe to run in two workers at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from django.conf import settings

from game.runtime import metrics, news, planner
from game.runtime.outage import Unavailable
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.services import staff
from game.services.backups import dumps
from game.services.dailies import schedule, supply
from game.services.deals import bank, expert_games, importing, recheck, starters
from game.services.games import kept
from game.services.players import own_data
from game.services.races import running
from game.services.review import queue as reviews
from game.services.stats import counting, returning
from game.store import claims
from game.store.current import current_store

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]
# The shortest pause after a failure, so that an outage does not flood the log.
_RETRY_SECONDS = 2
# A site that has just started needs the processor more.
_FIRST_BACKUP_SECONDS = 60


async def work(stop: asyncio.Event, *, backups: bool = True) -> None:
    store = current_store()
    solvers = SolverPool(1)
    # A player waits for a review, so it has a process of its own, started for the first one.
    reviewers = SolverPool(1)
    news.channel()
    # Each with the seconds between its rounds.
    jobs: dict[str, tuple[Job, float]] = {
        "checkpoints": (partial(in_background, store.checkpoint_share), claims.ROUND_SECONDS),
        "starters": (partial(in_background, starters.load), 60),
        "urgent": (supply.solve_urgent, 2),
        "bank": (partial(bank.restock, solvers), 2),
        "reviews": (partial(recheck.work_through, solvers), 2),
        "expert": (partial(expert_games.play_waiting, solvers), 5),
        "analyses": (partial(reviews.review_waiting, reviewers), 0.5),
        "ended": (partial(in_background, reviews.queue_ended), reviews.ROUND_SECONDS),
        "verdicts": (partial(reviews.solve_waiting, solvers), 1),
        "dailies": (partial(in_background, schedule.draw_ahead), 5),
        "figures": (partial(in_background, counting.refresh), 10),
        "players": (partial(in_background, returning.count), returning.COUNTED_EVERY.seconds),
        "races": (partial(in_background, running.advance_all), 5),
        "kept": (kept.open_all, 30),
        "forgetting": (partial(in_background, own_data.forget_absent), 600),
        "logins": (partial(in_background, staff.forget_old_logins), 600),
        "imports": (partial(in_background, importing.take_back_abandoned), 600),
        "planner": (partial(in_background, planner.refresh), 600),
    }
    tasks = [asyncio.create_task(_repeat(name, *job)) for name, job in jobs.items()]
    if backups:
        tasks.append(asyncio.create_task(_back_up_nightly()))
    await stop.wait()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await solvers.close()
    await reviewers.close()
    # Claimed games too, since there may be no next round.
    await _run("checkpoints", partial(in_background, store.checkpoint))


async def _back_up_nightly() -> None:
    await asyncio.sleep(_FIRST_BACKUP_SECONDS)
    job = partial(in_background, dumps.take_if_due, settings.BACKUP_DIR, settings.BACKUP_DAYS)
    await _repeat("backup", job, dumps.LOOK_SECONDS)


async def _repeat(name: str, job: Job, seconds: float) -> None:
    # At zero from the start, or no alert could see a job that has never succeeded.
    metrics.JOB_FAILURES.labels(name)
    while True:
        succeeded = await _run(name, job)
        await asyncio.sleep(seconds if succeeded else max(seconds, _RETRY_SECONDS))


async def _run(name: str, job: Job) -> bool:
    try:
        await job()
    except Unavailable as error:
        logger.warning("The job %s is waiting for a store: %s", name, error)
    except Exception:
        logger.exception("The job %s failed", name)
    else:
        metrics.JOB_SUCCEEDED.labels(name).set_to_current_time()
        return True
    metrics.JOB_FAILURES.labels(name).inc()
    return False
