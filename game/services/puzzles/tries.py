"""What a browser reports of a puzzle. A report may come late or twice, and counts once."""

from datetime import datetime, timedelta
from typing import Annotated

import msgspec
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.engine.days import GRACE
from game.engine.errors import Illegal, Malformed
from game.engine.moves import format_route, parse_route
from game.engine.puzzle import solves
from game.models import Player, Puzzle, PuzzleRating, PuzzleResult, PuzzleTry
from game.runtime import limits
from game.runtime.refusal import Refusal
from game.services import enrolment
from game.services.puzzles import ratings, stock

NOT_A_SOLUTION = _("Siirrot eivät ratkaise tätä pulmaa.")
# A solution that has waited longer for a connection no longer counts for its day.
_LONGEST_WAIT = timedelta(days=7)


class Report(msgspec.Struct, frozen=True):
    puzzle: Annotated[str, msgspec.Meta(max_length=8)]
    # The moves that reached the goal, if any have.
    solution: Annotated[str, msgspec.Meta(max_length=8000)] = ""
    # Before the first solution: the lines that failed, and whether the answer was looked at.
    misses: Annotated[int, msgspec.Meta(ge=0, le=999)] = 0
    watched: bool = False
    # Since it happened. A duration, because the device's clock may be wrong.
    age_ms: Annotated[int, msgspec.Meta(ge=0, le=10**13)] = 0
    # The `owner_mark` of the player whose page it was, if the browser knew it.
    owner: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,32}\Z")] = ""


def record(key: str, address: str, report: Report) -> None:
    """Raises `Refusal`, and then stores nothing."""
    limits.spend(limits.PUZZLE_REPORTS, address)
    enrolment.refuse_erased(report.owner)
    puzzle = stock.find(report.puzzle)
    solution = _checked(puzzle, report)
    age = timedelta(milliseconds=report.age_ms)
    at = timezone.now() - min(age, _LONGEST_WAIT)
    with enrolment.as_player(key, address) as player:
        Player.objects.filter(key=key).update(seen_at=timezone.now())
        won = bool(solution) and not (report.misses or report.watched)
        first = {"at": at, "won": won, "solution": solution}
        own, is_first = PuzzleTry.objects.get_or_create(first, player=player, puzzle=puzzle)
        if is_first:
            _rate(player, puzzle, won=won)
        elif solution:
            own.solution = _shorter(own.solution, solution)
            own.save(update_fields=["solution"])
        if solution and age <= _LONGEST_WAIT:
            _count_for_day(own, puzzle, report, at)


def merge(own: Player, into: Player) -> None:
    """The earlier try is the first, and the better known rating is the player's."""
    both = (own, into)
    firsts: dict[str, PuzzleTry] = {}
    for each in PuzzleTry.objects.filter(player__in=both).order_by("at", "id"):
        first = firsts.setdefault(each.puzzle_id, each)
        if first is not each:
            first.solution = _shorter(first.solution, each.solution)
            first.save(update_fields=["solution"])
            each.delete()
    dates = set()
    for result in PuzzleResult.objects.filter(player__in=both).order_by("at", "id"):
        if result.date in dates:
            result.delete()
        dates.add(result.date)
    own.puzzle_tries.update(player=into)
    own.puzzle_results.update(player=into)
    known = PuzzleRating.objects.filter(player__in=both).order_by("deviation")
    if rating := known.values("rating", "deviation").first():
        PuzzleRating.objects.update_or_create(player=into, defaults=dict(rating))


def described(player: Player) -> dict[str, object]:
    """For the download."""
    tries = player.puzzle_tries.order_by("at").values("puzzle", "at", "won", "solution")
    results = player.puzzle_results.order_by("date")
    rating = PuzzleRating.objects.filter(player=player).values("rating", "deviation")
    return {
        "puzzle_rating": rating.first(),
        "puzzle_tries": list(tries),
        "puzzle_results": list(results.values("date", "at", "misses", "watched", "shortest")),
    }


def _checked(puzzle: Puzzle, report: Report) -> str:
    try:
        route = parse_route(report.solution)
        if solves(puzzle.position, puzzle.target, route) if route else _gave_up(report):
            return format_route(route)
    except (Illegal, Malformed):
        pass
    raise Refusal("illegal", NOT_A_SOLUTION)


def _gave_up(report: Report) -> bool:
    return report.watched or report.misses > 0


def _shorter(*solutions: str) -> str:
    return min(filter(None, solutions), key=lambda moves: len(moves.split()), default="")


def _rate(player: Player, puzzle: Puzzle, *, won: bool) -> None:
    row = Puzzle.objects.filter(id=puzzle.id)
    before = row.select_for_update(no_key=True).values_list("rating", "deviation").get()
    own, other = ratings.after_try(stock.rating_of(player.key), ratings.Rating(*before), won=won)
    PuzzleRating.objects.update_or_create(player=player, defaults=own._asdict())
    row.update(**other._asdict(), tries=F("tries") + 1, solves=F("solves") + int(won))


def _count_for_day(own: PuzzleTry, puzzle: Puzzle, report: Report, at: datetime) -> None:
    dates = {timezone.localdate(at), timezone.localdate(at - GRACE)}
    for day in puzzle.days.filter(date__in=dates):
        # Another device, or cleared storage, knows nothing of the day's first try.
        missed = not own.won and not report.watched and timezone.localdate(own.at) == day.date
        result = {
            "at": at,
            "misses": max(report.misses, int(missed)),
            "watched": report.watched,
            "shortest": len(report.solution.split()) == puzzle.shortest and not report.watched,
        }
        PuzzleResult.objects.get_or_create(result, player_id=own.player_id, date=day.date)
