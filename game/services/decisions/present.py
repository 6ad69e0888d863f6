"""The database that a restore replaces. It may be missing, damaged, unmigrated or brand new."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any

from django.db import DatabaseError
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

from game.models import Restore

Row = dict[str, Any]

_BATCH = 500
_MIGRATIONS = MigrationRecorder.Migration._default_manager.filter(app="game")
# To the microsecond, this tells a site from any other, and every backup of it has the same.
_ORIGIN = _MIGRATIONS.filter(name="0001_initial")


class Unknown(Exception):
    """The present database cannot tell."""


def origin() -> datetime:
    """When the site of the backup was set up."""
    applied: datetime = _ORIGIN.values_list("applied", flat=True)[0]
    return applied


class Present:
    def __init__(self, alias: str | None, backup_at: datetime) -> None:
        self._alias = alias
        self._restores: list[Row] = []
        # Whether it is this site's own, and so has a later word than the backup on what both hold.
        self.is_later = False
        with suppress(Unknown):
            if self.has_migration("_and_restores"):
                self._restores = list(self.rows(Restore.objects.all(), "backup_at", "at", "blind"))
            is_own = any(row["applied"] == origin() for row in self.rows(_ORIGIN, "applied"))
            self.is_later = is_own and not any(row["blind"] for row in self._missing(backup_at))

    def has_migration(self, ending: str) -> bool:
        return any(self.rows(_MIGRATIONS.filter(name__endswith=ending), "name"))

    def has_held(self, made_at: datetime) -> bool:
        """Whether something made then was once in it, so that its absence is a removal."""
        return self.is_later and not self._missing(made_at)

    def rows(self, chosen: QuerySet[Any], *columns: str) -> Iterator[Row]:
        """Named columns only, since the model may have newer ones. Raises `Unknown`."""
        if self._alias is None:
            raise Unknown
        try:
            yield from chosen.using(self._alias).values(*columns).iterator()
        except DatabaseError as error:
            raise Unknown from error

    def copy(self, source: QuerySet[Any], target: QuerySet[Any], key: str, *columns: str) -> None:
        """Gives the backup's rows in `target` the values that they now have in `source`."""
        rows = self.rows(source, key, *columns)
        while batch := {row[key]: row for row in islice(rows, _BATCH)}:
            for old in list(target.filter(**{f"{key}__in": batch}).values(key, *columns)):
                if old != (new := batch[old[key]]):
                    changes = {column: new[column] for column in columns}
                    target.filter(**{key: old[key]}).update(**changes)

    def _missing(self, moment: datetime) -> list[Row]:
        return [row for row in self._restores if row["backup_at"] < moment <= row["at"]]
