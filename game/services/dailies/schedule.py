"""Which deal is whose day's. They come from the bank's reserve, so no date or source tells."""

import asyncio
import datetime
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from game.engine.days import close_of, midnight
from game.engine.deal import SUIT_COUNTS
from game.models import Daily, Deal, Difficulty, Shelf
from game.runtime import messages, solvers
from game.runtime.loops import PerLoop
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.deals import bank

DAYS_AHEAD = 14
# A daily is for everyone, so a hard one is the last resort.
GENTLE_GRADES = (Difficulty.MEDIUM, Difficulty.EASY)
_GRADES = (*GENTLE_GRADES, Difficulty.HARD)
_SOLVING_SECONDS = 40
_LOOKING_SECONDS = 0.25

_solving = PerLoop(asyncio.Lock)


class NotDrawn(Exception):
    """Today's daily must wait for a deal, which `solve_for` finds."""

    def __init__(self, date: datetime.date, suits: int) -> None:
        super().__init__(date, suits)
        self.date, self.suits = date, suits


def opened(suits: int, date: datetime.date) -> Daily | None:
    """A daily that has opened; None if today's has not been drawn. Raises `Refusal`."""
    today = timezone.localdate()
    if date > today:
        raise Refusal("not_found", messages.FUTURE_DAILY)
    daily = _stored(date, suits)
    if daily is None and date < today:
        raise Refusal("not_found", messages.NO_DAILY)
    return daily


def find(suits: int, date: datetime.date | None = None) -> Daily:
    """The same, but today's is drawn now if the worker has not. Raises `NotDrawn` too."""
    date = date or timezone.localdate()
    daily = opened(suits, date) or draw(date, suits)
    if daily is None:
        raise NotDrawn(date, suits)
    return daily


def of_day(date: datetime.date) -> list[Daily]:
    if date > timezone.localdate():
        raise Refusal("not_found", messages.FUTURE_DAILY)
    found = list(Daily.objects.filter(date=date).select_related("deal").order_by("suits"))
    if not found:
        raise Refusal("not_found", messages.NO_DAILY)
    return found


def coming_days() -> list[datetime.date]:
    today = timezone.localdate()
    return [today + datetime.timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1)]


def undrawn() -> list[tuple[datetime.date, int]]:
    days = coming_days()
    drawn = set(Daily.objects.filter(date__gte=days[0]).values_list("date", "suits"))
    return [(day, suits) for day in days for suits in SUIT_COUNTS if (day, suits) not in drawn]


def draw_ahead() -> None:
    waiting: set[int] = set()
    for day, suits in undrawn():
        # A deal that is banked during the round must not pass over an earlier day.
        if suits not in waiting and not _draw_in_advance(day, suits):
            waiting.add(suits)


def _draw_in_advance(day: datetime.date, suits: int) -> Daily | None:
    # Only a waiting visitor is reason enough to take a hard deal.
    if (day - timezone.localdate()).days <= 1:
        return draw(day, suits, GENTLE_GRADES)
    # A day that is still far off can wait for a spare deal that the expert wins.
    spare = tuple(grade for grade in GENTLE_GRADES if bank.can_spare(suits, grade))
    return draw(day, suits, spare, picky=True)


def draw(
    date: datetime.date, suits: int, grades: tuple[str, ...] = _GRADES, *, picky: bool = False
) -> Daily | None:
    """That day's daily, drawn if need be. The loser of a race gives its deal back."""
    if _stored(date, suits) is None:
        with suppress(IntegrityError), transaction.atomic():
            if deal := take_deal(date, suits, grades, picky=picky):
                Daily.objects.create(date=date, suits=suits, deal=deal)
    return _stored(date, suits)


def take_deal(
    date: datetime.date, suits: int, grades: tuple[str, ...] = _GRADES, *, picky: bool = False
) -> Deal | None:
    """One that the expert wins if there is one, since that can be won without peeking."""
    opens, closes = midnight(date), close_of(date)
    for only in [Q(expert_won=True)] if picky else [Q(expert_won=True), Q()]:
        if deal := bank.take_reserved(
            suits, grades, Shelf.DAILY, only, opens_at=opens, contested_until=closes
        ):
            return deal
    return None


def _stored(date: datetime.date, suits: int) -> Daily | None:
    return Daily.objects.select_related("deal").filter(date=date, suits=suits).first()


async def solve_for(date: datetime.date, suits: int) -> None:
    # One visitor solves, and the others then find the daily drawn.
    try:
        async with asyncio.timeout(_SOLVING_SECONDS), _solving():
            while await in_sql(draw, date, suits) is None:
                await _shuffle_unless_drawn(date, suits)
    except (TimeoutError, solvers.Failed):
        raise Refusal("busy", messages.DAILY_NOT_READY) from None


async def _shuffle_unless_drawn(date: datetime.date, suits: int) -> None:
    """The worker may well be first, since a web process's solvers have the lowest priority."""
    shelves: dict[str, str] = dict.fromkeys(_GRADES, Shelf.RESERVE)
    shuffle = asyncio.create_task(bank.try_a_shuffle(solvers.wake(), suits, shelves))
    try:
        while not (await asyncio.wait([shuffle], timeout=_LOOKING_SECONDS))[0]:
            if await in_sql(_stored, date, suits):
                return
        await shuffle
    finally:
        shuffle.cancel()
