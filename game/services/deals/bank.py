"""The bank of verified deals: a shared pool for casual games, and an untouched reserve."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import product

from django.conf import settings
from django.db.models import Count, F, Q

from game.engine import deal as engine
from game.engine.moves import parse_route
from game.engine.position import opening
from game.engine.rules import play_route
from game.engine.states import Verdict
from game.models import Deal, Difficulty, Game, Shelf
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.solver.jobs import Appraise, Appraised

KINDS = tuple(product(engine.SUIT_COUNTS, Difficulty.grades()))
# A deal goes to this many players before a fresh one is opened, so that its statistics mean
# something.
PLAYERS_A_DEAL = 100
SOLVE_SECONDS = 10
# With fewer of a kind, a second race would find none.
LEAST_RESERVE = 2
# The solver has the lowest priority, and a busy site may leave it little time.
_PATIENCE_SECONDS = 600

Stock = dict[tuple[int, str, str], int]
# The suits to shuffle, and the shelf for each grade that is wanted.
Order = tuple[int, Mapping[str, str]]


def draw(player: str, suits: int, difficulty: Difficulty) -> Deal | None:
    """A deal from the pool that this player has not had."""
    deal = next(iter(offer(player, suits, difficulty, 1)), None)
    if deal:
        count_drawn(deal)
    return deal


def offer(
    player: str, suits: int, difficulty: Difficulty, count: int, held: Sequence[str] = ()
) -> list[Deal]:
    """The deals that the player would draw next, those `held` aside. It changes nothing."""
    # Written out: a newcomer asks for nine kinds, and the ORM would take 3 ms to build each.
    pool = (
        f"SELECT * FROM {Deal._meta.db_table} WHERE shelf = %s AND suits = %s AND difficulty = %s"
        f" AND code NOT IN (SELECT deal_id FROM {Game._meta.db_table} WHERE player_id = %s)"
        f" AND code NOT IN (''{', %s' * len(held)})"
    )
    values = [Shelf.POOL.value, suits, str(difficulty), player, *held, PLAYERS_A_DEAL]
    deals: list[Deal] = []
    for order in ("< %s ORDER BY times_drawn DESC", ">= %s ORDER BY times_drawn"):
        if missing := count - len(deals):
            deals += Deal.objects.raw(
                f"{pool} AND times_drawn {order} LIMIT %s", [*values, missing]
            )
    return deals


def count_drawn(deal: Deal) -> None:
    Deal.objects.filter(code=deal.code).update(times_drawn=F("times_drawn") + 1)


def stock() -> Stock:
    """How many untouched deals there are, by suits, grade and shelf."""
    counts = Deal.objects.untouched().values_list("suits", "difficulty", "shelf")
    empty = {(*kind, shelf): 0 for kind in KINDS for shelf in (Shelf.POOL, Shelf.RESERVE)}
    return {**empty, **{row[:3]: row[3] for row in counts.annotate(Count("code"))}}


async def restock(solvers: SolverPool) -> None:
    """Shuffles and solves until every shelf is full, the emptiest first."""
    while order := _order(await in_background(stock), settings.BANK_SIZE):
        await try_a_shuffle(solvers, *order)


def urgent_order() -> Order | None:
    """What cannot wait for idle time. The reserve comes first, as the pool has its starters."""
    counts = stock()
    reserve = {shelf: count for shelf, count in counts.items() if shelf[2] == Shelf.RESERVE}
    least = min(LEAST_RESERVE, settings.BANK_SIZE)
    return _order(reserve, least) or _order(counts, min(1, settings.BANK_SIZE))


def can_spare(suits: int, grade: str) -> bool:
    """Whether the reserve can give a deal to something that could wait, and still serve races."""
    count = Deal.objects.filter(shelf=Shelf.RESERVE, suits=suits, difficulty=grade).count()
    return count > LEAST_RESERVE or count >= settings.BANK_SIZE


def take_reserved(
    suits: int, grades: Sequence[str], shelf: Shelf, only: Q | None = None, **times: datetime
) -> Deal | None:
    """Moves a deal of the first grade that the reserve has to `shelf`, for this caller alone."""
    reserve = Deal.objects.filter(only or Q(), shelf=Shelf.RESERVE, suits=suits)
    for grade in grades:
        for code in reserve.filter(difficulty=grade).values_list("code", flat=True):
            if reserve.filter(code=code).update(shelf=shelf, **times):
                return Deal.objects.get(code=code)
    return None


async def try_a_shuffle(solvers: SolverPool, suits: int, shelves: Mapping[str, str]) -> None:
    """Keeps it if it can be won and `shelves` has a place for its grade."""
    deal = engine.shuffled(suits)
    found = await appraise(solvers, deal, list(shelves))
    if found.verdict is Verdict.WINNABLE:
        row = Deal(cards=str(deal), suits=suits, shelf=shelves[found.grade])
        await in_background(store_verified, row, found)


async def appraise(solvers: SolverPool, deal: engine.Deal, grades: list[str]) -> Appraised:
    job = Appraise(str(deal), grades, SOLVE_SECONDS)
    return await solvers.ask(job, Appraised, wait=_PATIENCE_SECONDS, patience=_PATIENCE_SECONDS)


def store_verified(deal: Deal, found: Appraised) -> None:
    verify(deal, found)
    deal.save()


def verify(deal: Deal, found: Appraised) -> None:
    """Notes the findings on `deal`. Raises `ValueError` unless the engine wins by the route."""
    end = play_route(opening(engine.parse_deal(deal.cards)), parse_route(found.route))
    if not end.won:
        raise ValueError("the route does not win")
    deal.verdict, deal.route, deal.par = found.verdict, found.route, end.score
    deal.ease, deal.difficulty = found.ease, found.grade


def _order(counts: Stock, size: int) -> Order | None:
    short = sorted((shelf for shelf in counts if counts[shelf] < size), key=counts.__getitem__)
    if not short:
        return None
    suits = short[0][0]
    # For each grade its emptiest shelf, which is listed first.
    return suits, {grade: shelf for count, grade, shelf in reversed(short) if count == suits}
