from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from game.engine.kinds import Kind, Purpose, kinds_with
from game.engine.states import UNFINISHED, Status
from game.models.codes import GAME_ID_LENGTH
from game.models.deal import Deal
from game.models.player import Player

# A label is plain Finnish, and is translated where a player is shown it.
_KINDS = {
    Kind.CASUAL.value: _("Tavallinen peli"),
    Kind.DAILY.value: _("Päivän jako"),
    Kind.RACE.value: _("Kisa"),
    Kind.PRACTICE.value: _("Harjoitus"),
}
_STATUSES = {
    Status.PLAYING.value: _("Kesken"),
    Status.PAUSED.value: _("Tauolla"),
    Status.WON.value: _("Voitettu"),
    Status.GIVEN_UP.value: _("Luovutettu"),
}


class Cutoff(models.TextChoices):
    """Why a race ended a game that its player had not given up."""

    TIME = "time", _("Aika loppui")
    ABSENCE = "absence", _("Jäi kesken")


class GameQuerySet(models.QuerySet["Game"]):
    def played(self) -> "GameQuerySet":
        return self.filter(started_at__isnull=False)

    def attempts(self) -> "GameQuerySet":
        """The games that statistics count."""
        return self.played().filter(kind__in=kinds_with("counted"))

    def unfinished(self) -> "GameQuerySet":
        return self.filter(status__in=UNFINISHED)

    def current(self) -> "GameQuerySet":
        """Unfinished, but for those that nothing ever ends, which would pile up."""
        ending = Q(kind__in=kinds_with("can_give_up")) | Q(
            kind__in=kinds_with("contest"), deal__contested_until__gt=timezone.now()
        )
        return self.unfinished().filter(ending)

    def past(self) -> "GameQuerySet":
        return self.exclude(id__in=self.current().values("id"))

    def latest_id(self) -> str | None:
        """The game last played among these, of those that can still be opened."""
        kept = self.exclude(status=Status.GIVEN_UP)
        return kept.order_by("-played_at").values_list("id", flat=True).first()


class Game(models.Model):
    """A game's checkpoint, and its result once finished. `store.record` explains the fields."""

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH)
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games", db_index=False)
    kind = models.CharField(max_length=8, choices=_KINDS)
    status = models.CharField(max_length=8, choices=_STATUSES)
    version = models.BigIntegerField()
    revision = models.BigIntegerField()
    restored = models.BooleanField(default=False, db_default=False)
    start_ply = models.PositiveSmallIntegerField(default=0, db_default=0)
    origin = models.TextField(default="", db_default="")

    moves = models.TextField()
    ply = models.PositiveSmallIntegerField()
    score = models.PositiveSmallIntegerField()
    stock = models.PositiveSmallIntegerField()
    runs = models.PositiveSmallIntegerField()
    hidden = models.PositiveSmallIntegerField(default=44)

    clock_ms = models.BigIntegerField()
    left_ply = models.PositiveSmallIntegerField(null=True)
    left_clock_ms = models.BigIntegerField()
    undos = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    restarts = models.PositiveIntegerField()
    hinted = models.JSONField(default=list, db_default=[])
    taken_back = models.JSONField(default=list, db_default=[])
    hints_elsewhere = models.PositiveIntegerField(default=0, db_default=0)
    seen_elsewhere = models.JSONField(default=list, db_default=[])
    reach_at_close = models.JSONField(default=list, db_default=[])
    assisted = models.BooleanField(default=False)
    receipts = models.TextField(default="", db_default="")
    furthest = models.TextField(default="", db_default="")
    cutoff = models.CharField(max_length=8, choices=Cutoff, default="", db_default="")

    started_at = models.DateTimeField(null=True, db_index=True)
    played_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ticked_at = models.DateTimeField(null=True)

    # A forgotten player had attempted this deal before.
    repeat = models.BooleanField(default=False)
    # Every write clears it, and the worker sets it as it updates the statistics.
    counted = models.BooleanField(default=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = "peli", "pelit"
        indexes = [
            # Or finding a player's game on a daily would read everybody's.
            models.Index(fields=["player", "deal"]),
            models.Index(fields=["deal", "played_at"]),
            models.Index(fields=["played_at"]),
            models.Index(fields=["id"], condition=Q(counted=False), name="uncounted"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def purpose(self) -> Purpose:
        return Kind(self.kind).purpose

    @property
    def is_open(self) -> bool:
        return self.status in UNFINISHED

    @property
    def outcome(self) -> str:
        return gettext(self.get_cutoff_display() or self.get_status_display())

    @property
    def can_be_reviewed(self) -> bool:
        return self.started_at is not None and not self.deal.is_contested

    @property
    def has_replay(self) -> bool:
        # A lost daily is only ever left, never given up.
        over = not self.is_open or self.purpose.contest
        return over and bool(self.player_id) and self.can_be_reviewed


class KeptBatch(models.Model):
    """Moves made offline in a contest that went another way. They wait for it to close."""

    # The id of the game that they will become.
    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="kept_batches")
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+")
    # Version 1 of the protocol's fields of the same names.
    base = models.JSONField()
    commands = models.TextField()
    kept_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
