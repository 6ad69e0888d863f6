"""Importing a file's deals, all or none.

SQLite has one writer, so one long transaction would stall every player's moves. The deals are
therefore stored in short ones, under an `Import`, and taken back unless it reaches its end.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.engine.dealfile import Entry
from game.engine.states import Verdict
from game.models import Deal, Import
from game.services.deals import lookup, recheck

T = TypeVar("T")

BATCH = 100
# SQLite keeps no queue. A waiting writer looks again at growing intervals, of 0.1 s at most.
_LEAST_PAUSE, _MOST_PAUSE = 0.03, 0.12
ABANDONED_AFTER = timedelta(minutes=10)


class Imported(NamedTuple):
    name: str
    deal: Deal
    is_new: bool


def import_entries(
    entries: Sequence[Entry], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Imported]:
    """Deals that are stored already may only gain a name."""
    own = Import.objects.create()
    alive = Import.objects.filter(pk=own.pk).exclude(alive_at=None)
    imported: list[Imported] = []
    try:
        for batch in _paced(entries):
            rows = [_row(entry, own) for entry in batch]
            with transaction.atomic():
                _require(alive.update(alive_at=timezone.now()))
                stored = lookup.store(rows)
                # Another import must not take back what this one hands out.
                theirs = [deal.pk for deal in stored if deal.imported_by not in (None, own.pk)]
                Deal.objects.filter(pk__in=theirs).update(imported_by=None)
            for row, deal in zip(rows, stored, strict=True):
                imported.append(Imported(row.name, deal, deal.code == row.code))
            progress(len(imported), len(entries))
        _require(alive.delete()[0])
    except BaseException:
        # Inside a caller's transaction, its rollback does this.
        if not connection.in_atomic_block and alive.update(alive_at=None):
            take_back_abandoned()
        raise
    _name(imported)
    return imported


def verify(deals: Sequence[Deal]) -> None:
    """Asks the worker to solve and grade those that the solver has not seen."""
    codes = list(dict.fromkeys(deal.code for deal in deals if deal.verdict == Verdict.UNCHECKED))
    for batch in _paced(codes):
        recheck.request(batch)


def finished() -> QuerySet[Deal]:
    """All deals but those of imports that are under way."""
    return Deal.objects.exclude(imported_by__in=list(Import.objects.values_list("pk", flat=True)))


def take_back_abandoned() -> None:
    Import.objects.filter(alive_at__lt=timezone.now() - ABANDONED_AFTER).update(alive_at=None)
    for failed in Import.objects.filter(alive_at=None):
        deals = Deal.objects.filter(imported_by=failed.pk, games=None, daily=None, race=None)
        for batch in _paced(list(deals.values_list("code", flat=True))):
            with transaction.atomic():
                deals.filter(code__in=batch).delete()
        failed.delete()


def _row(entry: Entry, own: Import) -> Deal:
    deal = entry.line.deal
    return Deal(cards=str(deal), suits=deal.suits, name=entry.name, imported_by=own.pk)


def _require(rows: int) -> None:
    if not rows:
        raise DatabaseError("The import stood still for so long that it was taken back.")


def _name(imported: Sequence[Imported]) -> None:
    """A line without a name goes by its number, which a later name may replace."""
    renamed: dict[str, Deal] = {}
    for name, deal, _ in imported:
        deal = renamed.get(deal.code, deal)
        if not deal.name or (deal.name.isdigit() and not name.isdigit()):
            deal.name, renamed[deal.code] = name, deal
    for batch in _paced(list(renamed.values())):
        Deal.objects.bulk_update(batch, ["name"])


def _paced(things: Sequence[T]) -> Iterator[Sequence[T]]:
    took = 0.0
    for start in range(0, len(things), BATCH):
        if start and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(min(_LEAST_PAUSE + took, _MOST_PAUSE))
        began = time.monotonic()
        yield things[start : start + BATCH]
        took = time.monotonic() - began
