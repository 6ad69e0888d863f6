from django.db import models

from game.engine.states import Verdict
from game.models.deal import VERDICTS, Deal
from game.models.job import Job


class Recheck(Job):
    """A moderator's latest request that the worker solve a deal again, and what came of it."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="recheck")
    # Whether the grader's grade replaces the one that the deal has.
    regrade = models.BooleanField(default=False)
    asked_at = models.DateTimeField()
    done_at = models.DateTimeField(null=True, db_index=True)
    # Of this search alone: the deal may know a route that it did not find.
    found = models.CharField(max_length=9, choices=VERDICTS, default=Verdict.UNCHECKED.value)

    def __str__(self) -> str:
        return self.deal_id
