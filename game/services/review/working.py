"""The worker's job: takes the reviews in the order asked, and stores each answer as it comes."""

import asyncio
from functools import partial

import msgspec

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import unpack
from game.models import Review, Stage
from game.runtime import jobs
from game.runtime.solvers import SolverPool
from game.services.deals import expert_games
from game.services.review import searching
from game.solver.jobs import FindMoments, FoundMoments

# The first review may have to compile the solver and the expert, at the lowest priority.
_PATIENCE_SECONDS = 300
_QUEUE = jobs.Queue(
    Review.objects.pending().select_related("game__deal").order_by("asked_at"),
    given_up={"stage": Stage.FAILED},
)


async def work_through(solvers: SolverPool) -> None:
    await _QUEUE.work_through(partial(_review, solvers))


async def _review(solvers: SolverPool, review: Review) -> None:
    deal = review.game.deal
    line = await asyncio.to_thread(Line.of, parse_deal(deal.cards), unpack(review.moves))
    routes = [route for route in (deal.route, deal.expert_won and deal.expert_route) if route]
    async with solvers.borrow(_PATIENCE_SECONDS) as solver:
        async for strip in searching.fill(solver, line, routes):
            await jobs.store(
                review, stage=Stage.STRIP, winnable_to=strip.winnable_to, lost_from=strip.lost_from
            )
        await jobs.store(review, stage=Stage.MOMENTS)
        turning = [] if strip.winnable_to is None else [strip.winnable_to]
        job = FindMoments(deal.cards, review.moves, turning)
        found = await solver.ask(job, FoundMoments, _PATIENCE_SECONDS)
    await jobs.store(review, stage=Stage.EXPERT, findings=msgspec.to_builtins(found))
    await expert_games.have_played(solvers, deal.code)
    await jobs.store(review, stage=Stage.DONE)
