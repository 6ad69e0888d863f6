from django.db import models
from django.utils import timezone

from game.models.player import Player


class Forwarding(models.Model):
    """Leads the browsers of a player who was merged into another to their games."""

    # The key of the player who is no more.
    key = models.CharField(primary_key=True, max_length=32)
    # Whose the games are now, after any later merges too.
    player = models.ForeignKey(Player, models.CASCADE, related_name="forwardings")
    # The token that took the old one's place, encrypted with the old one.
    encrypted_token = models.TextField(db_column="sealed_token")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player)
