"""The workers' queue. Jobs are rows, and a claim gives each to one worker at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, TypeVar
from uuid import uuid4

from django.db.models import F, QuerySet
from django.utils import timezone

from game.models.job import Job
from game.runtime.outage import Unavailable
from game.runtime.solvers import Busy, Failed
from game.runtime.threads import in_background

J = TypeVar("J", bound=Job)

# A job that crashes the solver, or the worker, must not hold up the others for ever.
MOST_TRIES = 2
# A living worker renews its claim, so this is how long a killed one's job waits.
CLAIM = timedelta(minutes=1)
_RENEW_SECONDS = 15

logger = logging.getLogger(__name__)


class Withdrawn(Exception):
    """The job has been asked for anew or deleted, or another worker has taken it over."""


def held(job: J) -> QuerySet[J]:
    """The job's row, for as long as the claim is this worker's."""
    return type(job)._default_manager.filter(pk=job.pk, claim=job.claim)


async def store(job: Job, **fields: object) -> None:
    if not await in_background(held(job).update, **fields):
        raise Withdrawn


@dataclass(frozen=True)
class Queue(Generic[J]):
    # In the order in which they are taken. A job leaves by storing its result.
    waiting: QuerySet[J]
    # What is stored of a job whose tries have run out.
    given_up: Mapping[str, object]

    async def work_through(self, work: Callable[[J], Awaitable[object]]) -> None:
        """Until every job that still waits is another worker's."""
        while job := await in_background(self._claim):
            renewing, refund = asyncio.create_task(_renew(job)), 0
            try:
                await work(job)
            except Withdrawn:
                pass
            except Failed as error:
                logger.warning("The job on %r failed: %r", job, error)
            except (asyncio.CancelledError, Busy, Unavailable):
                # No fault of the job's.
                refund = 1
                raise
            finally:
                renewing.cancel()
                free = {"claim": None, "claimed_until": None, "tries": F("tries") - refund}
                with suppress(Unavailable):
                    await in_background(held(job).update, **free)

    def _claim(self) -> J | None:
        now = timezone.now()
        free = self.waiting.exclude(claimed_until__gt=now)
        while job := free.first():
            row = free.filter(pk=job.pk, tries=job.tries)
            claim = uuid4()
            if job.tries >= MOST_TRIES:
                row.update(**self.given_up)
                continue
            row.update(claim=claim, claimed_until=now + CLAIM, tries=job.tries + 1)
            # Another worker may have been first, or it may have been asked for anew in between.
            if claimed := self.waiting.filter(pk=job.pk, claim=claim).first():
                return claimed
        return None


async def _renew(job: Job) -> None:
    while True:
        await asyncio.sleep(_RENEW_SECONDS)
        with suppress(Unavailable):
            await in_background(held(job).update, claimed_until=timezone.now() + CLAIM)
