"""Reads and writes games as SQL rows, for both stores."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from game.engine.moves import PACKED_WIDTH
from game.models import Game, Player
from game.store.record import Record, SavedGame, moment
from game.store.results import record_result

_TIMES = ("started_at", "played_at", "ticked_at")
_FIXED = ("id", "player", "deal", "kind")
_FROM_DEAL = {name: F(f"deal__{name}") for name in ("cards", "difficulty", "par")}
_FROM_DEAL |= {"day": F("deal__daily__date"), "race": F("deal__race__code")}
_CHANGING = tuple(
    name for name in Record.__struct_fields__ if name not in (*_FIXED, *_FROM_DEAL, "plies")
)


@transaction.atomic
def insert(game: SavedGame) -> None:
    record = game.record
    Player.objects.bulk_create([Player(key=record.player)], ignore_conflicts=True)
    Game.objects.create(
        id=record.id,
        player_id=record.player,
        deal_id=record.deal,
        kind=record.kind,
        **_columns(record, game.packed),
    )


def read(player: str, game_id: str) -> SavedGame | None:
    rows = Game.objects.filter(id=game_id, player=player)
    found = rows.values(*_FIXED, *_CHANGING, "moves", **_FROM_DEAL).first()
    if found is None:
        return None
    times = {name: round(found[name].timestamp() * 1000) for name in _TIMES if found[name]}
    plies = len(found["moves"]) // PACKED_WIDTH
    record = msgspec.convert(found | times | {"plies": plies}, Record)
    return SavedGame(record, found["cards"], found["moves"])


def last_played(player: str) -> str | None:
    return Game.objects.filter(player=player).latest_id()


def replace(old: Record, new: Record, packed: str) -> bool:
    current = Game.objects.filter(id=old.id, player=old.player, revision=old.revision)
    return _update(current, new, packed)


@transaction.atomic
def checkpoint(games: Iterable[SavedGame]) -> set[str]:
    """Updates the rows that are behind, and returns the ids of games that have been deleted.

    It never inserts and never touches a finished game, so nothing deleted is revived and a win
    is recorded once.
    """
    deleted = set()
    # Two workers lock rows in the same order, and so cannot deadlock.
    for record, _, packed in sorted(games, key=lambda game: game.record.id):
        row = Game.objects.filter(id=record.id, player=record.player)
        behind = row.unfinished()
        # An ending counts whatever its revision: Redis may have come back from an old snapshot.
        if not record.finished:
            behind = behind.filter(revision__lt=record.revision)
        if not _update(behind, record, packed) and not row.exists():
            deleted.add(record.id)
    return deleted


def ping() -> None:
    Game.objects.exists()


def _update(row: QuerySet[Game], record: Record, packed: str) -> bool:
    with transaction.atomic() if record.finished else nullcontext():
        updated = row.update(**_columns(record, packed)) == 1
        if updated and record.finished:
            record_result(record)
    return updated


def _columns(record: Record, packed: str) -> dict[str, Any]:
    columns = {name: getattr(record, name) for name in _CHANGING}
    for name in _TIMES:
        if columns[name] is not None:
            columns[name] = moment(columns[name])
    if not record.assisted:
        # The coach marks rows directly, and a checkpoint from before that must not unmark them.
        del columns["assisted"]
    return columns | {"moves": packed, "counted": False}
