from django.db import models

from game.models.player import Player


class Transfer(models.Model):
    """A player on the way to another device. Neither the code nor the token can be read here."""

    code_hash = models.CharField(primary_key=True, max_length=64)
    player = models.OneToOneField(Player, models.CASCADE)
    # The player's token, encrypted with the code.
    encrypted_token = models.TextField(db_column="sealed_token")
    # The browser that used the code may use it again, in case its reply was lost.
    used_by = models.CharField(max_length=64, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.player)
