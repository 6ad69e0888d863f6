from django.db import models


class Probe(models.Model):
    """One row, which the health check rewrites to learn that the database takes writes."""

    filler = models.BinaryField()

    def __str__(self) -> str:
        return f"{len(self.filler)} bytes"
