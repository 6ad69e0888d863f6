from django.db import models
from django.utils import timezone


class Erasure(models.Model):
    """Says that a player deleted their data, so that no other browser of theirs brings it back."""

    # A hash of the player's key, which is itself a hash of the cookie's token.
    mark = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.mark
