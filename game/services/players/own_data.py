"""A player's own data: the name, a copy of everything, and being forgotten."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.engine.moves import format_route, unpack
from game.models import Game, Player, Status, Transfer
from game.models.names import new_name
from game.runtime.threads import in_sql
from game.store import current_store

KEPT_FOR = timedelta(days=400)
EXPORT_FORMAT = 1
_BATCH = 500
_EXPORTED = (
    *("id", "kind", "status", "score", "ply", "clock_ms", "undos", "hints", "restarts"),
    *("assisted", "started_at", "played_at"),
)


def find(key: str | None) -> Player | None:
    return Player.objects.filter(key=key).first() if key else None


def rename(player: Player) -> None:
    Player.objects.filter(key=player.key).update(name=new_name())


async def export(player: Player) -> dict[str, Any]:
    await current_store().checkpoint()
    return await in_sql(_export, player)


async def forget(key: str) -> None:
    """The games stay as anonymous statistics, without their moves."""
    await current_store().drop(key, await in_sql(_forget, key))


async def forget_absent() -> None:
    await in_sql(Transfer.objects.filter(expires_at__lt=timezone.now()).delete)
    while keys := await in_sql(lambda: list(_absent().values_list("key", flat=True)[:_BATCH])):
        for key in keys:
            await forget(key)


def _absent() -> QuerySet[Player]:
    # A tab that stays open makes no new visit, but its moves count as one.
    since = timezone.now() - KEPT_FOR
    return Player.objects.filter(seen_at__lt=since).exclude(games__played_at__gte=since)


@transaction.atomic
def _forget(key: str) -> list[str]:
    games = Game.objects.filter(player=key)
    ids = list(games.values_list("id", flat=True))
    games.filter(started_at=None).delete()
    games.unfinished().update(status=Status.GIVEN_UP)
    earlier = games.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
    games.update(moves="", repeat=Exists(earlier), counted=False)
    Player.objects.filter(key=key).delete()
    return ids


def _export(player: Player) -> dict[str, Any]:
    games = player.games.select_related("deal").order_by("played_at")
    results = player.results.order_by("daily__date")
    return {
        "format": EXPORT_FORMAT,
        "name": player.name,
        "created_at": player.created_at,
        "seen_at": player.seen_at,
        "games": [
            {name: getattr(game, name) for name in _EXPORTED}
            | {"deal": game.deal.code, "suits": game.deal.suits}
            | {"moves": None if game.deal.is_contested else format_route(unpack(game.moves))}
            for game in games
        ],
        "races": list(player.races.values("race", "game", "finish")),
        "daily_results": list(results.values("game", "daily__date", "score", "ms", "flawless")),
    }
