import pytest

from game.engine.states import Verdict
from game.models import Deal, Recheck
from game.runtime.solvers import Failed
from game.runtime.threads import in_sql
from game.services.deals import curation, lookup, recheck
from game.solver import process
from game.solver.jobs import Appraised
from tests.support.banks import shelve

TIMED_OUT = Appraised(0.1, "hard", Verdict.UNKNOWN)


class InProcess:
    """The real solver without its process, whose low priority starves it on a busy machine."""

    async def ask(self, job, *args, **options):
        return process.answer(job)


def answer(deal, found, **wish):
    recheck.request([deal.code], **wish)
    recheck.record(Recheck.objects.get(deal=deal), found)
    return Deal.objects.get(code=deal.code)


def test_a_search_that_times_out_keeps_the_route_and_the_grade(db):
    [before] = shelve()
    deal = answer(before, TIMED_OUT)
    assert (deal.route, deal.par, deal.verdict) == (before.route, before.par, "winnable")
    assert (deal.difficulty, deal.shelf, deal.recheck.found) == ("easy", "pool", "unknown")
    assert answer(before, TIMED_OUT, regrade=True).difficulty == "hard"


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (TIMED_OUT, "unknown"),
        (Appraised(0.1, "hard", Verdict.LOST), "lost"),
        (Appraised(0.1, "hard", Verdict.WINNABLE, "d"), "unknown"),
    ],
)
def test_an_unsolved_deal_is_never_verified(db, found, verdict):
    deal = answer(lookup.shuffle(4), found, regrade=True)
    assert (deal.verdict, deal.difficulty, deal.par) == (verdict, "random", None)


def test_a_deal_whose_stored_route_is_broken_leaves_the_pool(db):
    [deal] = shelve()
    Deal.objects.update(route="0>0:1")
    deal = answer(deal, TIMED_OUT)
    assert (deal.verdict, deal.route, deal.shelf) == ("unknown", "", "retired")


def test_what_a_moderator_does_during_the_search_stands(db):
    [deal] = shelve()
    recheck.request([deal.code], regrade=True)
    curation.set_grade([deal.code], "medium")
    curation.retire([deal.code])
    recheck.record(
        Recheck.objects.get(deal=deal), Appraised(0.1, "hard", Verdict.WINNABLE, deal.route)
    )
    assert Deal.objects.values_list("difficulty", "shelf").get() == ("medium", "retired")


async def test_the_real_solver_verifies_a_deal(transactional_db):
    [deal] = await in_sql(shelve)
    await in_sql(Deal.objects.update, route="", par=None, difficulty="random", verdict="unchecked")
    await in_sql(recheck.request, [deal.code])
    await recheck.work_through(InProcess())
    deal = await in_sql(Deal.objects.get)
    assert deal.verdict == "winnable"
    assert deal.par == 1300 - len(deal.route.split())


async def test_a_crash_of_the_solver_does_not_hold_up_the_queue(transactional_db):
    class Crashing:
        async def ask(self, *args, **options):
            raise Failed

    await in_sql(recheck.request, [deal.code for deal in await in_sql(shelve, 2)])
    await recheck.work_through(Crashing())
    assert not await in_sql(Recheck.objects.filter(done_at=None).exists)
    assert await in_sql(Deal.objects.filter(verdict="winnable").count) == 2
