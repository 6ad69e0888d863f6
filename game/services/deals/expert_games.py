"""Having the expert play the stored deals, for the dailies' draw, the reviews and the admin."""

import asyncio
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.db.models import Case, When

from game.engine.deal import SUIT_COUNTS
from game.models import Deal, Difficulty, Shelf
from game.runtime import jobs
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.solver.jobs import PlayedOut, PlayOut

# The first game compiles the expert, at the lowest priority.
_PATIENCE_SECONDS = 600
_LOOK_SECONDS = 0.5
_QUEUE = jobs.Queue(
    Deal.objects.filter(expert_won=None).order_by(
        Case(When(shelf=Shelf.RESERVE, then=0), default=1)
    ),
    given_up={"expert_won": False},
)


async def play_waiting(solvers: SolverPool) -> None:
    """The shelved deals. A random shuffle is played only for a review."""
    shelved = _QUEUE.waiting.exclude(shelf=Shelf.NONE)
    await replace(_QUEUE, waiting=shelved).work_through(partial(_play, solvers))
    await in_background(regrade_lost)
    await in_background(make_room)


async def have_played(solvers: SolverPool, code: str) -> None:
    """Returns when the deal has the expert's game, whichever worker plays it."""
    queue = replace(_QUEUE, waiting=_QUEUE.waiting.filter(code=code))
    while True:
        await queue.work_through(partial(_play, solvers))
        if not await in_background(queue.waiting.exists):
            return
        await asyncio.sleep(_LOOK_SECONDS)


async def _play(solvers: SolverPool, deal: Deal) -> None:
    job, patience = PlayOut(deal.cards, ""), _PATIENCE_SECONDS
    game = await solvers.ask(job, PlayedOut, wait=patience, patience=patience)
    await jobs.store(deal, expert_won=game.won, expert_route=game.route)


def regrade_lost() -> None:
    """An easy deal is one that the expert wins, also if an earlier release graded it."""
    shelved = Deal.objects.filter(shelf__in=set(Shelf) - {Shelf.NONE})
    shelved.filter(difficulty=Difficulty.EASY, expert_won=False).update(
        difficulty=Difficulty.MEDIUM
    )


def make_room() -> None:
    """Where the reserve is full of deals that the expert loses, one moves to the pool."""
    for suits in SUIT_COUNTS:
        reserve = Deal.objects.filter(
            shelf=Shelf.RESERVE, suits=suits, difficulty=Difficulty.MEDIUM
        )
        found = dict(reserve.values_list("code", "expert_won"))
        if 0 < settings.BANK_SIZE <= len(found) and set(found.values()) == {False}:
            reserve.filter(code=min(found)).update(shelf=Shelf.POOL)
