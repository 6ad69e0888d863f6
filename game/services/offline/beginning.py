"""Giving a row to a game that a browser began, or that has to part from its original."""

from contextlib import suppress

from django.db import IntegrityError

from game.models import Deal, Shelf
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services import enrolment, opening
from game.services.deals import bank, lookup
from game.services.offline.timing import LONGEST_MS
from game.store.record import NEVER, now_ms


def open_deal(code: str, owner: str) -> Deal:
    """Raises `Refusal` unless a casual game may be begun on it for the browser's `owner`."""
    enrolment.refuse_erased(owner)
    deal = lookup.find(code)
    if deal is None:
        raise Refusal("not_found", messages.NO_DEAL, reason="no_deal")
    if deal.is_contested:
        raise Refusal("coach_closed", messages.SEALED)
    return deal


def earliest(deal: Deal) -> int:
    return max(round(deal.created_at.timestamp() * 1000), now_ms() - LONGEST_MS)


def begin(visitor: opening.Visitor, deal: Deal, game_id: str, *, only_seen: bool) -> None:
    """Does nothing if the id is taken, as when two tabs send the same batch."""
    first = not deal.games.filter(player=visitor.player).exists()
    with suppress(IntegrityError):
        opening.begin(visitor, deal, id=game_id, played_at=NEVER if only_seen else earliest(deal))
        if first and deal.shelf == Shelf.POOL:
            bank.count_drawn(deal)
