import datetime

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import ngettext, pgettext

from game.models.deal import Deal
from game.models.game import Game
from game.models.player import Player

# A game begun before midnight can still be ranked for this long after it.
GRACE = datetime.timedelta(hours=2)


def midnight(day: datetime.date) -> datetime.datetime:
    """When the day begins in Helsinki. In UTC, where adding hours ignores clock changes."""
    local = datetime.datetime.combine(day, datetime.time(), timezone.get_default_timezone())
    return local.astimezone(datetime.UTC)


def end_of(day: datetime.date) -> datetime.datetime:
    return midnight(day + datetime.timedelta(days=1))


class Daily(models.Model):
    date = models.DateField("päivä")
    suits = models.PositiveSmallIntegerField("maita")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily", verbose_name="jako")
    # A voided daily ranks nobody, and breaks no streak.
    voided = models.BooleanField("mitätöity", default=False)

    class Meta:
        verbose_name, verbose_name_plural = "päivän jako", "päivän jaot"
        constraints = [models.UniqueConstraint(fields=["date", "suits"], name="one_daily_a_day")]

    def __str__(self) -> str:
        return f"{date_label(self.date)}, {suits_label(self.suits)}"


def date_label(day: datetime.date) -> str:
    # Translators: Django's date format. Its own short one for English would read two ways.
    return date_format(day, pgettext("the format of a date", "j.n.Y"))


def suits_label(suits: int) -> str:
    return ngettext("{count} maa", "{count} maata", suits).format(count=suits)


class DailyResult(models.Model):
    """A player's first win on a daily, made while it could be ranked."""

    daily = models.ForeignKey(Daily, models.PROTECT, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="results")
    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    score = models.PositiveSmallIntegerField("pisteet")
    ms = models.BigIntegerField("aika")
    # No undo, hint or restart.
    flawless = models.BooleanField("puhdas")
    hidden = models.BooleanField("piilotettu", default=False)

    class Meta:
        verbose_name, verbose_name_plural = "tulos", "tulokset"
        constraints = [models.UniqueConstraint(fields=["daily", "player"], name="first_win_only")]
        indexes = [
            # It holds all that ranking reads, so a place is counted without visiting the rows.
            models.Index(
                fields=["daily", "-score", "ms", "id", "hidden", "flawless"], name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"{self.daily}: {self.score}"
