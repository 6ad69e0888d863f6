from django.db import models
from django.utils import timezone


class Player(models.Model):
    # A hash of the cookie's token. The token itself is stored nowhere.
    key = models.CharField(primary_key=True, max_length=32)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key[:8]
