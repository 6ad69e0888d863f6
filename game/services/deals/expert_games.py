"""Having the expert play the stored deals, for the dailies' draw, the reviews and the admin."""

import logging
from itertools import product

from django.conf import settings
from django.db.models import Case, Q, When

from game.engine.deal import SUIT_COUNTS
from game.models import Deal, Difficulty, Shelf
from game.runtime.solvers import Failed, SolverPool
from game.runtime.threads import in_background
from game.solver.jobs import PlayedOut, PlayOut

# The first game compiles the expert, at the lowest priority.
_PATIENCE_SECONDS = 600

logger = logging.getLogger(__name__)


async def play_waiting(solvers: SolverPool) -> None:
    while deal := await in_background(_next_unplayed):
        await play(solvers, deal)
    await in_background(make_room)


async def play(solvers: SolverPool, deal: Deal) -> None:
    """Stores the expert's game, also on `deal`. Raises `Busy`."""
    job, patience = PlayOut(deal.cards, ""), _PATIENCE_SECONDS
    try:
        game = await solvers.ask(job, PlayedOut, wait=patience, patience=patience)
    except Failed as error:
        # Left unplayed, a deal that crashes the expert would hold up all the others.
        logger.warning("The expert could not play deal %s: %r", deal.code, error)
        game = PlayedOut(won=False, route="")
    deal.expert_won, deal.expert_route = game.won, game.route
    row = Deal.objects.filter(code=deal.code)
    await in_background(row.update, expert_won=game.won, expert_route=game.route)


def make_room() -> None:
    """Where the reserve is full of deals that the expert loses, one moves to the pool."""
    for suits, grade in product(SUIT_COUNTS, (Difficulty.MEDIUM, Difficulty.EASY)):
        reserve = Deal.objects.filter(shelf=Shelf.RESERVE, suits=suits, difficulty=grade)
        found = dict(reserve.values_list("code", "expert_won"))
        if 0 < settings.BANK_SIZE <= len(found) and set(found.values()) == {False}:
            reserve.filter(code=min(found)).update(shelf=Shelf.POOL)


def _next_unplayed() -> Deal | None:
    """Of the shelved deals, the reserve first. A random shuffle is played only for a review."""
    unplayed = Deal.objects.filter(~Q(shelf=Shelf.NONE), expert_won=None)
    return unplayed.order_by(Case(When(shelf=Shelf.RESERVE, then=0), default=1)).first()
