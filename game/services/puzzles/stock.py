"""The puzzles in SQL: storing those that ship, finding one, and choosing a player's next ones."""

from dataclasses import asdict
from heapq import nsmallest
from random import Random

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.engine.puzzle import Composition
from game.models import Puzzle, PuzzleDay, PuzzleRating, PuzzleTry
from game.runtime.refusal import Refusal
from game.services.puzzles import ratings, shipped

NO_PUZZLE = _("Tätä pulmaa ei löydy.")
# How many are fetched ahead, at what distance from the player's level. The browser chooses among
# them, so that it can follow the player without a connection.
_AHEAD = ((0, 10), (-200, 5), (200, 5))


def load() -> None:
    """Safe in two processes at once. A puzzle that is stored already keeps its figures."""
    puzzles = shipped.read()
    if Puzzle.objects.filter(id__in=(puzzles[0].id, puzzles[-1].id)).count() < 2:
        Puzzle.objects.bulk_create(map(row_of, puzzles), ignore_conflicts=True)


def row_of(composition: Composition) -> Puzzle:
    return Puzzle(**asdict(composition), deviation=ratings.NEW_PUZZLE_DEVIATION)


def find(name: str) -> Puzzle:
    """Also a retired one. Raises `Refusal`."""
    load()
    puzzle = Puzzle.objects.filter(id=name.lower()).first() if name.isalnum() else None
    if puzzle is None:
        raise Refusal("not_found", NO_PUZZLE)
    return puzzle


def rating_of(player: str | None) -> ratings.Rating:
    own = PuzzleRating.objects.filter(player=player or "").values_list("rating", "deviation")
    return ratings.Rating(*(own.first() or ratings.NEW_PLAYER))


def ahead(player: str | None) -> list[Puzzle]:
    """Those that the player has not tried, and when they run out, any."""
    load()
    dailies = PuzzleDay.objects.filter(date__gte=timezone.localdate()).values("puzzle")
    offered = Puzzle.objects.filter(retired=False).exclude(id__in=dailies)
    untried = offered.exclude(id__in=PuzzleTry.objects.filter(player=player or "").values("puzzle"))
    level, rng = rating_of(player).rating - ratings.LEAD, Random(player)
    return _near(untried, level, rng) or _near(offered, level, Random())


def _near(puzzles: QuerySet[Puzzle], level: float, rng: Random) -> list[Puzzle]:
    left = dict(puzzles.values_list("id", "rating"))
    chosen: list[str] = []
    for distance, count in _AHEAD:
        gaps = ((abs(rating - level - distance), name) for name, rating in left.items())
        nearest = [name for _, name in nsmallest(3 * count, gaps)]
        for name in rng.sample(nearest, min(count, len(nearest))):
            chosen.append(name)
            del left[name]
    rows = Puzzle.objects.in_bulk(chosen)
    return [rows[name] for name in chosen]
