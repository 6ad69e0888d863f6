"""The worker's urgent solving: today's dailies first, then the bank's bare shelves."""

from django.conf import settings
from django.utils import timezone

from game.engine.deal import SUIT_COUNTS
from game.models import Shelf
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.services.dailies import schedule
from game.services.deals import bank
from game.solver.jobs import URGENT


async def solve_urgent() -> None:
    """Its solver keeps the worker's own priority, and lives only as long as the need."""
    solvers = SolverPool(1, URGENT)
    try:
        while order := await in_background(_most_urgent):
            await bank.try_a_shuffle(solvers, *order)
    finally:
        await solvers.close()


def _most_urgent() -> bank.Order | None:
    """Draws those of today's dailies that it can."""
    if not settings.BANK_SIZE:
        return None
    for suits in SUIT_COUNTS:
        if not schedule.draw(timezone.localdate(), suits, schedule.GENTLE_GRADES):
            return suits, dict.fromkeys(schedule.GENTLE_GRADES, Shelf.RESERVE)
    return bank.urgent_order()
