"""Storing and finding deals."""

from collections.abc import Callable, Iterable

from django.db import transaction

from game.engine import deal as engine
from game.models import Deal
from game.models.codes import tidy_code

# A query takes only so many values.
BATCH = 500


def find(typed_code: str) -> Deal | None:
    return Deal.objects.public().select_related("daily").filter(code=tidy_code(typed_code)).first()


def shuffle(suits: int) -> Deal:
    return Deal.objects.create(cards=str(engine.shuffled(suits)), suits=suits)


def store_all(
    deals: Iterable[engine.Deal], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Deal]:
    """Stores all or none. Cards that are stored already keep their code."""
    # Made before the transaction, for which SQLite makes every player's move wait.
    rows = [Deal(cards=str(deal), suits=deal.suits) for deal in deals]
    stored: dict[str, Deal] = {}
    with transaction.atomic():
        for start in range(0, len(rows), BATCH):
            stored |= _store(rows[start : start + BATCH])
            progress(min(start + BATCH, len(rows)), len(rows))
    return [stored[row.cards] for row in rows]


def _store(rows: list[Deal]) -> dict[str, Deal]:
    Deal.objects.bulk_create(rows, ignore_conflicts=True)
    stored = Deal.objects.in_bulk([row.cards for row in rows], field_name="cards")
    # Among so many, a new code may be one that is taken.
    again = [Deal(cards=row.cards, suits=row.suits) for row in rows if row.cards not in stored]
    return stored | _store(again) if again else stored
