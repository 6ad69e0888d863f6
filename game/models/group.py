import hashlib

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from game.models.codes import CODE_LENGTH, new_code
from game.models.player import Player
from game.models.race import Race

NAME_LENGTH, NICKNAME_LENGTH, REASON_LENGTH = 40, 30, 300


class PlayerGroup(models.Model):
    """Porukka. It has no results of its own, and is a filter on the dailies'."""

    # It lasts, and opens the group only to its members.
    id = models.CharField("tunniste", primary_key=True, max_length=CODE_LENGTH, default=new_code)
    # The rest of the invitation, which the founder can renew.
    secret = models.CharField(max_length=CODE_LENGTH, default=new_code, editable=False)
    name = models.CharField("nimi", max_length=NAME_LENGTH, blank=True)
    created_at = models.DateTimeField("perustettu", default=timezone.now)
    closed = models.BooleanField("suljettu", default=False)
    races = models.ManyToManyField(Race, related_name="+")

    class Meta:
        verbose_name, verbose_name_plural = "porukka", "porukat"

    def __str__(self) -> str:
        # The admin's log keeps this for good, so it holds nothing that a player typed.
        return self.id

    @property
    def code(self) -> str:
        return self.id + self.secret

    @property
    def title(self) -> str:
        if self.name and not self.closed:
            return self.name
        return gettext("Porukka {code}").format(code=self.id[:4])


class Membership(models.Model):
    """The oldest in a group is its founder, so a group with members always has exactly one."""

    group = models.ForeignKey(PlayerGroup, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="member_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.nickname or self.player.shown_name

    @property
    def mark(self) -> str:
        """Names the person to this group alone, also after leaving and joining again."""
        return hashlib.sha256(f"{self.group_id} {self.player_id}".encode()).hexdigest()[:12]


class GroupReport(models.Model):
    group = models.ForeignKey(PlayerGroup, models.CASCADE, related_name="reports")
    player = models.ForeignKey(Player, models.CASCADE, related_name="group_reports")
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.group_id}: {self.pk}"
