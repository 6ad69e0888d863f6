from django.db import models


class LastBackup(models.Model):
    """One row: when the newest verified backup was taken."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
