"""Puzzles: what was retired stays so, and each day keeps the puzzle that it was given."""

from game.models import Puzzle, PuzzleDay
from game.services.decisions.present import Present
from game.services.puzzles import stock


def carry(present: Present) -> None:
    if not present.has_migration("_puzzles"):
        return
    days = list(present.rows(PuzzleDay.objects.all(), "date", "puzzle_id"))
    if days:
        stock.load()
    present.copy(Puzzle.objects.all(), Puzzle.objects.all(), "id", "retired")
    known = set(Puzzle.objects.values_list("id", flat=True))
    for day in days:
        if day["puzzle_id"] in known:
            PuzzleDay.objects.update_or_create(date=day["date"], defaults=day)
