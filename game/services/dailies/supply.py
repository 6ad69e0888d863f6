"""The worker's urgent solving: today's dailies, waiting races, and the bank's bare shelves."""

from django.conf import settings
from django.utils import timezone

from game.engine.deal import SUIT_COUNTS
from game.engine.states import GRADES
from game.models import Deal, Difficulty, Race, Shelf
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
    return _for_a_lobby() or bank.urgent_order()


def _for_a_lobby() -> bank.Order | None:
    lobbies = Race.objects.filter(starts_at=None, racers__present_until__gt=timezone.now())
    for suits, difficulty in lobbies.values_list("suits", "difficulty").distinct():
        grades = GRADES if difficulty == Difficulty.RANDOM else [difficulty]
        reserve = Deal.objects.filter(shelf=Shelf.RESERVE, suits=suits, difficulty__in=grades)
        if not reserve.exists():
            return suits, dict.fromkeys(grades, Shelf.RESERVE)
    return None
