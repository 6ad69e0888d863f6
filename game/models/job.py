from django.db import models


class Job(models.Model):
    """A row that can wait for a worker. `runtime.jobs` keeps these fields."""

    # Names the worker's claim, which runs out if the worker dies.
    claim = models.UUIDField(null=True, editable=False)
    claimed_until = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        abstract = True
