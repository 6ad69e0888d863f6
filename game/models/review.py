import hashlib

from django.db import models
from django.db.models import Exists, OuterRef, Q

from game.engine.kinds import kinds_with
from game.engine.moves import PACKED_WIDTH
from game.models.game import Game
from game.models.job import Job


class Stage(models.TextChoices):
    QUEUED = "queued"
    DONE = "done"
    # The findings are ready, and the player has asked for the solver's verdict too.
    SOLVING = "solving"
    FAILED = "failed"


def tag_of(moves: str) -> str:
    """Names a line, so that a page left open is never answered about another one."""
    return hashlib.sha256(moves.encode()).hexdigest()[:12]


class ReviewQuerySet(models.QuerySet["Review"]):
    def awaited(self) -> "ReviewQuerySet":
        """Those that a player is waiting for."""
        return self.filter(Q(stage=Stage.QUEUED, asked_at__isnull=False) | Q(stage=Stage.SOLVING))

    def counted(self) -> "ReviewQuerySet":
        """Those whose skill counts: of a game that is over and was its player's first on a deal."""
        earlier = Game.objects.filter(
            player=OuterRef("game__player"),
            deal=OuterRef("game__deal"),
            started_at__lt=OuterRef("game__started_at"),
        )
        with_skill = self.filter(final=True, skill__isnull=False)
        return with_skill.filter(~Exists(earlier), game__kind__in=kinds_with("counted"))


class Review(Job):
    """A player's review of a game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    # The line as it was when queued, since an unfinished game may go on.
    moves = models.TextField()
    # None if the worker queued it unasked.
    asked_at = models.DateTimeField(null=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.QUEUED, db_index=True)
    # The game was over.
    final = models.BooleanField(default=False, db_default=False)
    # The plies at which a hint was asked, or None if the player's own moves cannot be told apart.
    hinted = models.JSONField(null=True)
    # The player had seen some of the cards, and taken them back or played the deal before.
    knew_cards = models.BooleanField(default=False, db_default=False)

    # `solver.review.findings.Findings`. An earlier release's have no `version`.
    findings = models.JSONField(null=True)
    # Its figures, for queries. Skill and luck are None where they would mislead.
    skill = models.PositiveSmallIntegerField(null=True)
    luck = models.FloatField(null=True)
    lost = models.FloatField(default=0, db_default=0)
    decisions = models.PositiveSmallIntegerField(default=0, db_default=0)
    lost_in_win = models.FloatField(null=True)

    # The player has asked what the unseen cards say, which makes later games on the deal assisted.
    revealed = models.BooleanField(default=False, db_default=False)
    # The solver has answered, with the last ply known to be winnable and the first known lost.
    solved = models.BooleanField(default=False, db_default=False)
    winnable_to = models.PositiveSmallIntegerField(null=True)
    lost_from = models.PositiveSmallIntegerField(null=True)

    objects = ReviewQuerySet.as_manager()

    def __str__(self) -> str:
        return self.game_id

    @property
    def plies(self) -> int:
        return len(self.moves) // PACKED_WIDTH

    @property
    def tag(self) -> str:
        return tag_of(self.moves)

    @property
    def is_ready(self) -> bool:
        """An earlier release's findings are worked out anew when the player opens them."""
        return "version" in (self.findings or {})
