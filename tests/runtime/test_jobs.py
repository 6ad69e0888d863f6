import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine.deal import shuffled
from game.models import Deal
from game.runtime import jobs
from game.runtime.solvers import Busy
from game.runtime.threads import in_sql
from game.services.deals import expert_games
from game.solver.jobs import PlayedOut

pytestmark = pytest.mark.django_db(transaction=True)


class Expert:
    def __init__(self, seconds=0.01):
        self.played, self.seconds, self.began = [], seconds, asyncio.Event()

    async def ask(self, job, answer, **patience):
        self.played.append(job.cards)
        self.began.set()
        await asyncio.sleep(self.seconds)
        return PlayedOut(won=True, route="d")


def waiting(**fields):
    return Deal.objects.create(cards=str(shuffled(1)), suits=1, shelf="pool", **fields)


async def test_two_workers_and_a_review_never_play_the_same_deal():
    deals = [await in_sql(waiting) for _ in range(8)]
    expert = Expert()
    await asyncio.gather(
        expert_games.play_waiting(expert),
        expert_games.play_waiting(expert),
        expert_games.have_played(expert, deals[0].code),
    )
    assert sorted(expert.played) == sorted(deal.cards for deal in deals)


async def test_a_killed_workers_job_is_taken_over_but_not_for_ever():
    past, future = (timezone.now() + sign * jobs.CLAIM for sign in (-1, 1))
    left = await in_sql(waiting, claimed_until=past, tries=1)
    await in_sql(waiting, claimed_until=future, tries=1)
    deadly = await in_sql(waiting, claimed_until=past, tries=jobs.MOST_TRIES)
    await expert_games.play_waiting(expert := Expert())
    await in_sql(deadly.refresh_from_db)
    assert (expert.played, deadly.expert_won) == ([left.cards], False)


async def test_a_long_job_stays_claimed_and_a_stopped_worker_frees_it(monkeypatch):
    monkeypatch.setattr(jobs, "_RENEW_SECONDS", 0.01)
    deal, expert = await in_sql(waiting), Expert(seconds=600)
    working = asyncio.create_task(expert_games.play_waiting(expert))
    await expert.began.wait()
    renewed = Deal.objects.filter(
        claimed_until__gt=timezone.now() + jobs.CLAIM + timedelta(0, 0.05)
    )
    async with asyncio.timeout(30):
        while not await in_sql(renewed.exists):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    working.cancel()
    await asyncio.wait([working])
    await in_sql(deal.refresh_from_db)
    assert (deal.claimed_until, deal.tries) == (None, 0)


async def test_a_busy_solver_costs_no_try():
    class Occupied:
        async def ask(self, *args, **kwargs):
            raise Busy

    deal = await in_sql(waiting)
    with pytest.raises(Busy):
        await expert_games.play_waiting(Occupied())
    await in_sql(deal.refresh_from_db)
    assert (deal.expert_won, deal.tries) == (None, 0)
