import datetime

from django.db import models
from django.utils.formats import date_format
from django.utils.translation import ngettext, pgettext

from game.models.deal import Deal
from game.models.game import Game
from game.models.player import Player

RANKING = ("helps", "-score", "ms", "id")
# So many of a list's first results are reviewed at once, and looked at for luck.
LEADERS = 100


class Daily(models.Model):
    date = models.DateField("päivä")
    suits = models.PositiveSmallIntegerField("maita")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily", verbose_name="jako")
    # A voided daily ranks nobody, and breaks no streak.
    voided = models.BooleanField("mitätöity", default=False)
    # A daily from before helps were counted goes by score, and its results all have none.
    counts_helps = models.BooleanField(default=True, db_default=True, editable=False)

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
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="results", db_index=False
    )
    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    score = models.PositiveSmallIntegerField("pisteet")
    ms = models.BigIntegerField("aika")
    helps = models.PositiveIntegerField("avut", default=0, db_default=0)
    # No helps, or where they are not counted, no undo, hint or restart.
    flawless = models.BooleanField("puhdas")
    hidden = models.BooleanField("piilotettu", default=False)

    class Meta:
        verbose_name, verbose_name_plural = "tulos", "tulokset"
        constraints = [models.UniqueConstraint(fields=["daily", "player"], name="first_win_only")]
        indexes = [
            # It holds all that ranking reads, so a place is counted without visiting the rows.
            models.Index(fields=["daily", *RANKING, "hidden", "flawless"], name="ranking"),
            # A group's week would otherwise read all that its members have ever won.
            models.Index(fields=["player", "daily"], name="own_results"),
        ]

    def __str__(self) -> str:
        return f"{self.daily}: {self.score}"
