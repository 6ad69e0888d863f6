from functools import lru_cache

from django.db import models

from game.engine.deal import parse_deal
from game.engine.moves import parse_route
from game.engine.position import Position, opening
from game.engine.puzzle import Aim, Goal
from game.engine.rules import play_route
from game.models.player import Player
from game.models.review import Review


class Puzzle(models.Model):
    """A whole copy of what shipped, so that its link outlives a release with another set."""

    id = models.CharField("tunniste", primary_key=True, max_length=8)
    deal = models.CharField(max_length=208)
    moves = models.TextField()
    goal = models.CharField("tavoite", max_length=20)
    column = models.PositiveSmallIntegerField(null=True)
    solution = models.TextField()
    principle = models.CharField(max_length=20)
    rating = models.FloatField("luku", db_index=True)
    deviation = models.FloatField()
    # Of first tries. They stay when a player is forgotten.
    tries = models.PositiveIntegerField("yrityksiä", default=0)
    solves = models.PositiveIntegerField("ratkaistu", default=0)
    retired = models.BooleanField("poistettu käytöstä", default=False)

    class Meta:
        verbose_name, verbose_name_plural = "pulma", "pulmat"

    def __str__(self) -> str:
        return self.id

    @property
    def position(self) -> Position:
        return _position(self.deal, self.moves)

    @property
    def target(self) -> Goal:
        return Goal(Aim(self.goal), self.column)

    @property
    def shortest(self) -> int:
        return len(self.solution.split())


@lru_cache(1024)
def _position(deal: str, moves: str) -> Position:
    return play_route(opening(parse_deal(deal)), parse_route(moves))


class PuzzleDay(models.Model):
    date = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="days")

    def __str__(self) -> str:
        return str(self.date)


class PuzzleTry(models.Model):
    """A player's first try at a puzzle, and their shortest solution since."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    won = models.BooleanField()
    solution = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="first_try_only")]

    def __str__(self) -> str:
        return self.puzzle_id


class PuzzleResult(models.Model):
    """A player's first solution of a day's puzzle, made on its day."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="puzzle_results", db_index=False
    )
    date = models.DateField()
    at = models.DateTimeField()
    # The lines that failed before it.
    misses = models.PositiveSmallIntegerField()
    watched = models.BooleanField()
    shortest = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return str(self.date)


class PuzzleRating(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField()
    deviation = models.FloatField()

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class Rehearsal(models.Model):
    """When a mistake that a review found is offered for practice again."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="rehearsals", db_index=False)
    ply = models.PositiveSmallIntegerField()
    # None once the player has found the better move.
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "ply"], name="one_rehearsal")]

    def __str__(self) -> str:
        return f"{self.review_id}: {self.ply}"
