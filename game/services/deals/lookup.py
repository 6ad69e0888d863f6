"""Storing and finding deals."""

from collections.abc import Iterable

from django.db import transaction

from game.engine import deal as engine
from game.models import Deal
from game.models.codes import tidy_code


def find(typed_code: str) -> Deal | None:
    return Deal.objects.public().select_related("daily").filter(code=tidy_code(typed_code)).first()


def shuffle(suits: int) -> Deal:
    return _store(engine.shuffled(suits))


@transaction.atomic
def store_all(deals: Iterable[engine.Deal]) -> list[Deal]:
    """Stores all or none. Cards that are stored already keep their code."""
    return [_store(deal) for deal in deals]


def _store(deal: engine.Deal) -> Deal:
    return Deal.objects.get_or_create(cards=str(deal), defaults={"suits": deal.suits})[0]
