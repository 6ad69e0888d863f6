from django.db import models


class LastBackup(models.Model):
    """One row: when the newest verified backup was taken."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Restore(models.Model):
    """This database was restored from a backup, and so has missed what came between the two."""

    backup_at = models.DateTimeField()
    at = models.DateTimeField()
    # The database that it replaced could not tell what had been decided in between.
    blind = models.BooleanField()

    def __str__(self) -> str:
        return str(self.at)
