from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from game.models.codes import CODE_LENGTH, new_code
from game.models.deal import Deal, Difficulty
from game.models.game import Game
from game.models.player import Player

TIME_LIMIT = timedelta(hours=1)
# A lobby expires so long after anyone was last in it, and at the latest at this age.
LOBBY_IDLE = timedelta(minutes=30)
LOBBY_LIFE = timedelta(hours=6)


class Phase(models.TextChoices):
    LOBBY = "lobby", "Odottaa pelaajia"
    COUNTDOWN = "countdown", "Alkamassa"
    RUNNING = "running", "Käynnissä"
    ENDED = "ended", "Päättynyt"
    EXPIRED = "expired", "Vanhentunut"


class Race(models.Model):
    code = models.CharField("koodi", primary_key=True, max_length=CODE_LENGTH, default=new_code)
    suits = models.PositiveSmallIntegerField("maita")
    difficulty = models.CharField("vaikeustaso", max_length=8, choices=Difficulty)
    created_at = models.DateTimeField("luotu", default=timezone.now, db_index=True)
    visited_at = models.DateTimeField(default=timezone.now)
    # The deal is not even chosen before the host starts.
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, verbose_name="jako")
    starts_at = models.DateTimeField("alkoi", null=True)
    ended_at = models.DateTimeField("päättyi", null=True, db_index=True)
    # Since when all who are still playing have been away.
    deserted_at = models.DateTimeField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name, verbose_name_plural = "kisa", "kisat"

    def __str__(self) -> str:
        return self.code

    @property
    def phase(self) -> Phase:
        now = timezone.now()
        if self.starts_at is None:
            expires_at = min(self.visited_at + LOBBY_IDLE, self.created_at + LOBBY_LIFE)
            return Phase.LOBBY if now < expires_at else Phase.EXPIRED
        if now < self.starts_at:
            return Phase.COUNTDOWN
        return Phase.ENDED if self.ended_at else Phase.RUNNING

    def is_overdue_at(self, moment: datetime) -> bool:
        return self.starts_at is not None and moment >= self.starts_at + TIME_LIMIT


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="races")
    # The racer's web process keeps moving this ahead, so a crashed one needs no clean-up.
    present_until = models.DateTimeField()
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="racer")
    # 1 for the first to win.
    finish = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "finish"], name="one_to_a_place")]

    def __str__(self) -> str:
        return f"{self.race_id}: {self.player}"

    @property
    def is_done(self) -> bool:
        return self.game is not None and not self.game.is_open

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.is_open and self.player_id is not None

    @property
    def connected(self) -> bool:
        return self.present_until > timezone.now()
