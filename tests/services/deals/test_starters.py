"""The starter pool, and the urgent work that it does not do away with."""

import asyncio
import os
from collections import Counter

import msgspec
import psutil
import pytest
from django.core.management import call_command
from django.utils import timezone

from game.engine.states import GRADES
from game.models import Daily, Deal, Shelf
from game.runtime import solvers
from game.runtime.threads import in_sql
from game.services.dailies import schedule, supply
from game.services.deals import bank, starters
from game.services.games import spares
from game.solver.jobs import URGENT
from tests.support.banks import shelve


def test_a_newcomer_has_a_game_and_all_spares_of_every_kind_and_contests_get_none(db):
    starters.load()
    starters.load()
    kinds = Counter(Deal.objects.values_list("suits", "difficulty"))
    assert kinds == dict.fromkeys(bank.KINDS, starters.OF_A_KIND)
    wanted = [spares.Want(*kind, spares.MOST_OF_A_KIND) for kind in bank.KINDS]
    held = [bank.draw("new", *kind).code for kind in bank.KINDS]
    assert len(spares.fetch("new", "192.0.2.1", wanted, held)[0]) == 45
    assert schedule.draw(timezone.localdate(), 1) is None
    assert bank.take_reserved(1, GRADES, Shelf.RACE) is None
    assert set(bank.stock().values()) == {0}


@pytest.mark.parametrize("damage", ["d", "0>0:1", "x"])
def test_a_starter_whose_route_does_not_win_is_left_out(db, monkeypatch, caplog, damage):
    good, bad, *_ = starters.read()
    monkeypatch.setattr(
        starters, "read", lambda: [msgspec.structs.replace(bad, route=damage), good]
    )
    starters.load()
    assert [deal.cards for deal in Deal.objects.all()] == [good.cards]
    assert "is left out" in caplog.text


def test_starters_go_only_where_the_pool_is_thin_and_a_retired_one_stays_retired(db):
    shelve(starters.OF_A_KIND)
    starters.load()
    assert Deal.objects.filter(suits=1, difficulty="easy").count() == starters.OF_A_KIND
    Deal.objects.filter(suits=4).update(shelf=Shelf.RETIRED)
    starters.load()
    assert not Deal.objects.filter(suits=4, shelf=Shelf.POOL).exists()


async def test_a_site_without_a_bank_gets_no_starters_or_urgent_work(transactional_db, settings):
    settings.BANK_SIZE = 0
    await in_sql(starters.load)
    await supply.solve_urgent()
    assert not await in_sql(Deal.objects.exists)


def test_the_command_writes_a_pool_that_loads(db, monkeypatch, tmp_path):
    monkeypatch.setattr(bank, "KINDS", bank.KINDS[:1])
    monkeypatch.setattr(starters, "OF_A_KIND", 1)
    monkeypatch.setattr(starters, "FILE", tmp_path / "pool")
    call_command("make_starter_pool")
    starters.load()
    assert list(Deal.objects.values_list("suits", "difficulty")) == [(1, "easy")]


async def test_urgent_work_keeps_its_priority_and_begins_with_the_daily(
    transactional_db, settings, monkeypatch
):
    settings.BANK_SIZE = 1
    for kind in bank.KINDS:
        await in_sql(shelve, 1, *kind)
    for suits in (1, 2):
        await in_sql(shelve, 1, suits, shelf="reserve")
        await in_sql(schedule.draw, timezone.localdate(), suits)
    for kind in set(bank.KINDS) - {(1, "easy"), (4, "easy"), (4, "medium")}:
        await in_sql(shelve, 1, *kind, shelf="reserve")
    orders, priorities, shuffle = [], set(), bank.try_a_shuffle

    def urgent_solvers():
        return [child for child in psutil.Process().children() if URGENT in child.cmdline()]

    async def watched(pool, suits, shelves):
        orders.append(suits)
        await shuffle(pool, suits, shelves)
        priorities.update(solver.nice() for solver in urgent_solvers())

    monkeypatch.setattr(bank, "try_a_shuffle", watched)
    await supply.solve_urgent()
    assert (orders[0], priorities, urgent_solvers()) == (4, {os.nice(0)}, [])
    assert await in_sql(Daily.objects.count) == 3
    assert set((await in_sql(bank.stock)).values()) == {1}


async def test_a_visitor_whose_solver_never_comes_gets_the_workers_daily(
    transactional_db, settings
):
    settings.SOLVERS = 0
    today = timezone.localdate()
    waiting = asyncio.create_task(schedule.solve_for(today, 1))
    await asyncio.sleep(0.3)
    assert not waiting.done()
    await in_sql(shelve, shelf="reserve")
    await in_sql(schedule.draw, today, 1)
    await waiting
    await solvers.wake().close()


def test_far_off_dailies_leave_deals_for_races(db):
    shelve(6, shelf="reserve")
    schedule.draw_ahead()
    assert (Daily.objects.count(), bank.stock()[1, "easy", "reserve"]) == (4, bank.LEAST_RESERVE)
