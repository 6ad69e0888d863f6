"""Solving stored deals again. A moderator asks and the worker answers, so no request waits."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.errors import Illegal, Malformed
from game.engine.moves import parse_route
from game.engine.position import opening
from game.engine.rules import play_route
from game.engine.states import GRADES, Verdict
from game.models import Deal, Difficulty, Recheck, Shelf
from game.runtime import jobs
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.services.deals import bank
from game.solver.jobs import Appraised

_QUEUE = jobs.Queue(
    Recheck.objects.filter(done_at=None).select_related("deal").order_by("asked_at"),
    given_up={"done_at": Now()},
)


@transaction.atomic
def request(codes: Collection[str], *, regrade: bool = False) -> None:
    waiting = Recheck.objects.filter(deal__in=codes, done_at=None)
    regrading = set(waiting.filter(regrade=True).values_list("deal", flat=True))
    now = timezone.now()
    Recheck.objects.bulk_create(
        [
            Recheck(deal_id=code, regrade=regrade or code in regrading, asked_at=now)
            for code in codes
        ],
        update_conflicts=True,
        unique_fields=["deal"],
        update_fields=[
            "regrade",
            "asked_at",
            "done_at",
            "found",
            "claim",
            "claimed_until",
            "tries",
        ],
    )


async def work_through(solvers: SolverPool) -> None:
    await _QUEUE.work_through(partial(_solve, solvers))


async def _solve(solvers: SolverPool, job: Recheck) -> None:
    found = await bank.appraise(solvers, parse_deal(job.deal.cards), list(GRADES))
    await in_background(record, job, found)


@transaction.atomic
def record(job: Recheck, found: Appraised) -> None:
    """The rows are read afresh, since a moderator may have changed them during the search."""
    deal = Deal.objects.select_for_update().filter(code=job.deal_id).first()
    recheck = jobs.held(job).select_for_update().first()
    if deal is None or recheck is None:
        return
    old, new = _score(deal, deal.route), _score(deal, found.route)
    # A par that people are competing against stays put.
    if new is not None and (old is None or (new > old and not deal.is_contested)):
        deal.route, deal.par = found.route, new
    if old is None and new is None:
        _unverify(deal, lost=found.verdict is Verdict.LOST)
    else:
        deal.verdict, deal.ease = Verdict.WINNABLE, found.ease
        if recheck.regrade or deal.difficulty == Difficulty.RANDOM:
            deal.difficulty = found.grade
    deal.save(update_fields=["verdict", "route", "par", "ease", "difficulty", "shelf"])
    recheck.found = deal.verdict if old is None or new is not None else Verdict.UNKNOWN
    recheck.done_at = timezone.now()
    recheck.save()


def _score(deal: Deal, route: str) -> int | None:
    """The route's score if the engine agrees that it wins."""
    try:
        end = play_route(opening(parse_deal(deal.cards)), parse_route(route))
    except (Illegal, Malformed):
        return None
    return end.score if end.won else None


def _unverify(deal: Deal, *, lost: bool) -> None:
    # Running out of time does not undo an earlier proof that the deal is lost.
    deal.verdict = Verdict.LOST if lost or deal.verdict == Verdict.LOST else Verdict.UNKNOWN
    deal.route, deal.par, deal.difficulty = "", None, Difficulty.RANDOM
    if deal.shelf in (Shelf.POOL, Shelf.RESERVE):
        deal.shelf = Shelf.RETIRED
