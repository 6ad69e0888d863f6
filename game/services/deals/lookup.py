"""Storing and finding deals."""

from collections.abc import Iterable

from game.engine import deal as engine
from game.models import Deal
from game.models.codes import new_code, tidy_code


def find(typed_code: str) -> Deal | None:
    return Deal.objects.public().select_related("daily").filter(code=tidy_code(typed_code)).first()


def shuffle(suits: int) -> Deal:
    return Deal.objects.create(cards=str(engine.shuffled(suits)), suits=suits)


def store_all(deals: Iterable[engine.Deal]) -> list[Deal]:
    return store([Deal(cards=str(deal), suits=deal.suits) for deal in deals])


def store(rows: list[Deal]) -> list[Deal]:
    """Returns the stored row for each. Cards that are stored already keep theirs as it is."""
    stored: dict[str, Deal] = {}
    while missing := [row for row in rows if row.cards not in stored]:
        Deal.objects.bulk_create(missing, ignore_conflicts=True)
        stored |= Deal.objects.in_bulk([row.cards for row in missing], field_name="cards")
        # Among so many, a new code may be one that is taken.
        for row in missing:
            if row.cards not in stored:
                row.code = new_code()
    return [stored[row.cards] for row in rows]
