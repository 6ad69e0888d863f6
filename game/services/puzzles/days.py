"""Päivän pulma: drawing it, the moderators' changes, and who has solved it."""

import datetime
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from game.models import Puzzle, PuzzleDay, PuzzleResult
from game.services.puzzles import stock

DAYS_AHEAD = 14
# A few minutes' thought for a player of the middle level.
_RATINGS, _LENGTHS = (1000, 1350), range(5, 8)


def today() -> PuzzleDay | None:
    """None only if moderators have retired every puzzle."""
    return _drawn(timezone.localdate())


def coming() -> list[PuzzleDay]:
    """Today's too."""
    dates = (timezone.localdate() + datetime.timedelta(days=n) for n in range(DAYS_AHEAD + 1))
    return list(filter(None, map(_drawn, dates)))


@transaction.atomic
def swap(puzzle: Puzzle) -> list[PuzzleDay]:
    """Draws anew each day after today that has the puzzle, and returns those days."""
    days = puzzle.days.filter(date__gt=timezone.localdate()).select_for_update()
    swapped = []
    for day in days:
        if other := _choice(Puzzle.objects.exclude(id=puzzle.id)):
            day.puzzle = other
            day.save()
            swapped.append(day)
    return swapped


@transaction.atomic
def set_retired(puzzle: Puzzle, retired: bool) -> bool:
    """Whether that changed anything. Today's puzzle stays for the rest of its day."""
    changed = Puzzle.objects.filter(id=puzzle.id, retired=not retired).update(retired=retired)
    if retired:
        swap(puzzle)
    return bool(changed)


def is_offered(puzzle: Puzzle) -> bool:
    return not puzzle.retired or puzzle.days.filter(date=timezone.localdate()).exists()


def results(date: datetime.date, players: Iterable[str]) -> QuerySet[PuzzleResult]:
    """The best first."""
    found = PuzzleResult.objects.filter(date=date, player__in=players)
    return found.order_by("watched", "misses", "-shortest", "at")


def _drawn(date: datetime.date) -> PuzzleDay | None:
    days = PuzzleDay.objects.select_related("puzzle").filter(date=date)
    if day := days.first():
        return day
    stock.load()
    if puzzle := _choice(Puzzle.objects.all()):
        PuzzleDay.objects.bulk_create([PuzzleDay(date, puzzle.id)], ignore_conflicts=True)
    return days.first()


def _choice(puzzles: QuerySet[Puzzle]) -> Puzzle | None:
    """Among those that have had the fewest days, one that few players have met."""
    usable = puzzles.filter(retired=False).alias(used=Count("days")).order_by("used", "tries", "?")
    fitting = usable.filter(rating__range=_RATINGS)
    return next((each for each in fitting if each.shortest in _LENGTHS), usable.first())
