import hashlib

from django.db import models
from django.utils import timezone

from game.engine.moves import PACKED_WIDTH
from game.models.game import Game
from game.models.job import Job


class Stage(models.TextChoices):
    """What a review is waiting for, in order."""

    QUEUED = "queued"
    STRIP = "strip"
    MOMENTS = "moments"
    EXPERT = "expert"
    DONE = "done"
    FAILED = "failed"


class ReviewQuerySet(models.QuerySet["Review"]):
    def pending(self) -> "ReviewQuerySet":
        return self.filter(stage__in=(Stage.QUEUED, Stage.STRIP, Stage.MOMENTS, Stage.EXPERT))


class Review(Job):
    """A player's review of a game. It is also the record that they have asked for one."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    # The line as it was when asked for, since an unfinished game may go on.
    moves = models.TextField()
    asked_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.QUEUED, db_index=True)

    # The last ply known to be winnable, and the first known to be lost.
    winnable_to = models.PositiveSmallIntegerField(null=True)
    lost_from = models.PositiveSmallIntegerField(null=True)
    # The expert's `FoundMoments`.
    findings = models.JSONField(null=True)

    objects = ReviewQuerySet.as_manager()

    def __str__(self) -> str:
        return self.game_id

    @property
    def plies(self) -> int:
        return len(self.moves) // PACKED_WIDTH

    @property
    def tag(self) -> str:
        """Names the line, so that a page left open is never answered about another one."""
        return hashlib.sha256(self.moves.encode()).hexdigest()[:12]
