import hashlib

from django.db import models
from django.utils import timezone


def owner_mark(key: str) -> str:
    """What a browser labels its copies of a player's games with. It opens nothing."""
    return hashlib.sha256(f"owner {key}".encode()).hexdigest()[:32]


class Erasure(models.Model):
    """Says that a player deleted their data, so that no other browser of theirs brings it back."""

    # The `owner_mark` of the player's key.
    mark = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.mark
