from django.db import models
from django.utils import timezone

from game.models.names import new_name


class Player(models.Model):
    # A hash of the cookie's token. The token itself is stored nowhere.
    key = models.CharField(primary_key=True, max_length=32)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    name = models.CharField(max_length=40, default=new_name)

    def __str__(self) -> str:
        return self.name
