"""Tells practice from casual games, dates the endings, and has their figures counted again."""

import hashlib
from itertools import product
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

_WORKED_DEALS = ("STRATEGA", "STRATEGB", "STRATEGC")
# The characters of a stored move.
_WIDTH = 3
# How many times one position may have been continued from.
_TURNS = 10


def find_practice(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("game", "Game").objects
    # The id of a continued game was a hash, and its deal was coached.
    hashed = Q(assisted=True, id__regex="^[0-9a-f]{12}$")
    found = games.filter(hashed | Q(deal__in=_WORKED_DEALS), kind="casual")
    for game_id in list(found.values_list("id", flat=True)):
        game = games.get(id=game_id)
        others = games.filter(deal=game.deal_id, player=game.player_id).exclude(id=game.id)
        sources = list(others.values_list("id", flat=True))
        is_worked = game.deal_id in _WORKED_DEALS
        if not is_worked and _is_second_game(game, sources):
            continue
        source, ply = _start(apps, game, [game.deal_id, *sources])
        if is_worked:
            origin = "/strategia/"
        elif apps.get_model("game", "Review").objects.filter(game=source).exists():
            origin = f"/lapikaynti/{source}/"
        else:
            origin = source and f"/peli/{source}/"
        # A restart went to the opening, and the game that it left must still come back.
        start_ply = 0 if game.left_ply is not None else ply
        games.filter(id=game.id).update(kind="practice", start_ply=start_ply, origin=origin)
        _count_again(apps, game)


def date_endings(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("game", "Game").objects
    games.filter(status__in=("won", "given_up")).update(ended_at=F("played_at"))
    # Uusi peli gave a game up, so it ended no later than the next one began.
    following = (
        games.filter(player=OuterRef("player"), kind="casual")
        .annotate(began=Coalesce("started_at", "played_at"))
        .filter(began__gt=OuterRef("played_at"))
        .order_by("began")
    )
    games.filter(status="given_up", kind="casual", player__isnull=False).update(
        ended_at=Coalesce(Subquery(following.values("began")[:1]), "played_at")
    )


def shorten_waits(apps: Any, schema_editor: Any) -> None:
    """The first release waited longer before it counted a game as abandoned."""
    games = apps.get_model("game", "Game").objects.filter(status__in=("playing", "paused"))
    games.filter(deal__figures__due_at__isnull=False).update(counted=False)


def _is_second_game(game: Any, sources: list[str]) -> bool:
    """One that parted from another while offline. Its id is a hash too."""
    batches = [receipt.split(".")[0] for receipt in game.receipts.split()]
    return any(_id(source, batch) == game.id for source, batch in product(sources, batches))


def _start(apps: Any, game: Any, sources: list[str]) -> tuple[str, int]:
    merged = apps.get_model("game", "Forwarding").objects.filter(player=game.player_id)
    players = [game.player_id, *merged.values_list("key", flat=True)]
    plies = range(len(game.moves) // _WIDTH + 1)
    for turn, player, source, ply in product(range(_TURNS), players, sources, plies):
        if _id(player, source, game.moves[: ply * _WIDTH], turn) == game.id:
            return source, ply
    return "", 0


def _id(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]


def _count_again(apps: Any, game: Any) -> None:
    """The worker counts the deal and the day of every game that is not marked."""
    if game.started_at:
        day = timezone.localdate(game.started_at)
        apps.get_model("game", "DealFigures").objects.filter(deal=game.deal_id).delete()
        apps.get_model("game", "DayFigures").objects.filter(date=day).delete()
        apps.get_model("game", "Game").objects.filter(id=game.id).update(counted=False)


class Migration(migrations.Migration):
    dependencies = [("game", "0014_practice_and_endings")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (find_practice, date_endings, shorten_waits)
    ]
