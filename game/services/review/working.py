"""The worker's job: takes the reviews in the order asked, and stores each answer as it comes."""

import asyncio
import logging
from datetime import timedelta

import msgspec
from django.db.models import F, Q
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import unpack
from game.models import Analysis, Stage
from game.runtime.solvers import Busy, Failed, SolverPool
from game.runtime.threads import in_background
from game.services.deals import expert_games
from game.services.review import searching
from game.solver.jobs import FindMoments, FoundMoments

MOST_TRIES = 2
# The first review may have to compile the solver and the expert, at the lowest priority.
_PATIENCE_SECONDS = 300
# Each stored answer renews it.
_CLAIM = timedelta(seconds=_PATIENCE_SECONDS + 30)

logger = logging.getLogger(__name__)


class _Withdrawn(Exception):
    """The review has been replaced or deleted, or another worker has taken it over."""


async def work_through(solvers: SolverPool) -> None:
    while analysis := await in_background(_claim_next):
        row = Analysis.objects.filter(
            pk=analysis.pk, asked_at=analysis.asked_at, tries=analysis.tries
        )
        try:
            await _review(solvers, analysis)
        except _Withdrawn:
            continue
        except (Busy, Failed) as error:
            logger.warning("A review failed: %r", error)
            await in_background(row.update, claimed_until=None)
        except asyncio.CancelledError:
            # A worker that is stopped leaves the review to the next one, at no cost in tries.
            await in_background(row.update, claimed_until=None, tries=F("tries") - 1)
            raise


async def _review(solvers: SolverPool, analysis: Analysis) -> None:
    deal = analysis.game.deal
    line = await asyncio.to_thread(Line.of, parse_deal(deal.cards), unpack(analysis.moves))
    routes = [route for route in (deal.route, deal.expert_won and deal.expert_route) if route]
    async with solvers.borrow(_PATIENCE_SECONDS) as solver:
        async for strip in searching.fill(solver, line, routes):
            await _store(
                analysis, Stage.STRIP, winnable_to=strip.winnable_to, lost_from=strip.lost_from
            )
        await _store(analysis, Stage.MOMENTS)
        turning = [] if strip.winnable_to is None else [strip.winnable_to]
        job = FindMoments(deal.cards, analysis.moves, turning)
        found = await solver.ask(job, FoundMoments, _PATIENCE_SECONDS)
    await _store(analysis, Stage.EXPERT, findings=msgspec.to_builtins(found))
    if deal.expert_won is None:
        await expert_games.play(solvers, deal)
    await _store(analysis, Stage.DONE)


async def _store(analysis: Analysis, stage: Stage, **fields: object) -> None:
    row = Analysis.objects.filter(pk=analysis.pk, asked_at=analysis.asked_at, tries=analysis.tries)
    until = timezone.now() + _CLAIM
    if not await in_background(row.update, stage=stage, claimed_until=until, **fields):
        raise _Withdrawn


def _claim_next() -> Analysis | None:
    now = timezone.now()
    free = Analysis.objects.pending().filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    while analysis := free.select_related("game__deal").order_by("asked_at").first():
        row = free.filter(pk=analysis.pk, asked_at=analysis.asked_at, tries=analysis.tries)
        analysis.tries += 1
        if analysis.tries > MOST_TRIES:
            row.update(stage=Stage.FAILED)
        elif row.update(claimed_until=now + _CLAIM, tries=analysis.tries):
            return analysis
    return None
