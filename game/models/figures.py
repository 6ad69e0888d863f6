"""Statistics that the worker keeps ready, so that the admin never adds up a million games."""

from django.db import models

from game.models.deal import Deal


class DealFigures(models.Model):
    """Of a deal that has been attempted. `services.figures` defines each."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="figures")
    players = models.PositiveIntegerField()
    attempts = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    first_try_wins = models.PositiveIntegerField()
    abandoned = models.PositiveIntegerField()
    still_open = models.PositiveIntegerField()
    win_rate = models.FloatField()
    win_rate_low = models.FloatField()
    win_rate_high = models.FloatField()
    median_score = models.FloatField(null=True)
    median_moves = models.FloatField(null=True)
    median_ms = models.FloatField(null=True)
    undo_share = models.FloatField()
    hint_share = models.FloatField()
    last_played_at = models.DateTimeField()
    # When an open game will have become an abandoned one.
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.deal_id


class DayFigures(models.Model):
    """The games begun on a day, and how many of them have been won."""

    date = models.DateField()
    suits = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "suits"], name="one_row_a_day")]

    def __str__(self) -> str:
        return f"{self.date}, {self.suits}"


class PlayerFigures(models.Model):
    """The players who began a game on a day. `services.stats.returning` defines each."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField()
    new = models.PositiveIntegerField()
    # How many of the new ones played a day and a week later. Null until that day is over.
    after_day = models.PositiveIntegerField(null=True)
    after_week = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return str(self.date)

    @property
    def returning(self) -> int:
        return self.players - self.new


class Heartbeat(models.Model):
    """One row: when a worker last did its round."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
