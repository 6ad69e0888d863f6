from django.db import models
from django.utils import timezone

from game.engine.deal import DEAL_SIZE
from game.models.codes import CODE_LENGTH, new_code


class Difficulty(models.TextChoices):
    RANDOM = "random", "Satunnainen"


class Deal(models.Model):
    code = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code)
    cards = models.CharField(max_length=2 * DEAL_SIZE, unique=True)
    suits = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=8, choices=Difficulty, default=Difficulty.RANDOM)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code
