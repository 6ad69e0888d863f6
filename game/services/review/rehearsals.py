"""A player's mistakes come back a day or more later, until they find the better move."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from game.models import Player, Rehearsal, Review

PAUSE = timedelta(days=1)
# Older mistakes are of a player who has since learned.
_LATEST_GAMES = 20


class Due(NamedTuple):
    game: str
    ply: int


def due(player: str | None) -> list[Due]:
    """The costliest first."""
    now = timezone.now()
    latest = _rested(player).order_by("-game__played_at")[:_LATEST_GAMES]
    rows = list(latest.values_list("game", "findings__mistakes"))
    waiting = Rehearsal.objects.filter(review__in=[game for game, _ in rows])
    put_off = set(waiting.exclude(due_at__lte=now).values_list("review", "ply"))
    costs = {
        Due(game, each["ply"]): each["before"] - each["after"]
        for game, mistakes in rows
        for each in mistakes or []
    }
    return sorted(costs.keys() - put_off, key=lambda each: (-costs[each], each))


def take(player: str | None, game: str, ply: int) -> None:
    """One that is opened and left unsolved comes back the next day."""
    if Due(game, ply) in due(player):
        with transaction.atomic():
            # Holding the row keeps the rehearsal from outliving its player.
            if Player.objects.filter(key=player or "").update(seen_at=F("seen_at")):
                later = {"due_at": timezone.now() + PAUSE}
                Rehearsal.objects.update_or_create(review_id=game, ply=ply, defaults=later)


def note_solved(review: Review, ply: int) -> None:
    """Solving it in the review itself, with the game fresh in mind, does not count."""
    review.rehearsals.filter(ply=ply).update(due_at=None)


def _rested(player: str | None) -> QuerySet[Review]:
    now = timezone.now()
    own = Review.objects.filter(game__player=player or "", final=True, findings__has_key="version")
    rested = own.filter(game__played_at__lte=now - PAUSE).exclude(asked_at__gt=now - PAUSE)
    return rested.exclude(game__deal__contested_until__gt=now)
