"""Reads and writes games as SQL rows, for both stores."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models import F
from django.dispatch import Signal

from game.engine.moves import PACKED_WIDTH
from game.models import Deal, Game, Player, Probe, Status
from game.models.codes import new_game_id
from game.store.record import Change, Record, SavedGame, moment, now_ms

_TIMES = ("started_at", "played_at", "ticked_at")
_FIXED = ("id", "player", "deal", "kind")
_FROM_DEAL = {name: F(f"deal__{name}") for name in ("cards", "difficulty", "par")}
_FROM_DEAL |= {"day": F("deal__daily__date"), "race": F("deal__race__code")}
_CHANGING = tuple(
    name
    for name in Record.__struct_fields__
    if name not in (*_FIXED, *_FROM_DEAL, "plies", "restored")
)


def _update_statement(value: str, source: str = "") -> str:
    """Written out, because building it costs the ORM several times what running it does."""
    values = {name: value.format(name) for name in (*_CHANGING, "moves")}
    # The mark never comes off, even if Redis comes back from a snapshot older than it.
    values["assisted"] = f"(game.assisted OR {values['assisted']})"
    changes = ", ".join(f"{name} = {new}" for name, new in values.items())
    return (
        f"UPDATE {Game._meta.db_table} AS game SET {changes}, counted = FALSE {source}"
        f" WHERE game.id = {value.format('id')} AND game.player_id = {value.format('player_id')}"
        f" AND game.status IN ('{Status.PLAYING}', '{Status.PAUSED}')"
    )


_UPDATE = _update_statement("%s")
_UPDATE_CURRENT = f"{_UPDATE} AND revision = %s"
_UPDATE_BEHIND = f"{_UPDATE} AND revision < %s"
_FROM_JSON = f"FROM json_populate_recordset(NULL::{Game._meta.db_table}, %s) AS live"
_UPDATE_ALL_BEHIND = f"{_update_statement('live.{}', _FROM_JSON)} AND game.revision < live.revision"


# Sent with the `record`, in the transaction that finishes a game, and so exactly once.
game_finished = Signal()


def fresh_record(player: str, deal: Deal, **fields: Any) -> Record:
    fields.setdefault("played_at", now_ms())
    fields.setdefault("id", new_game_id())
    return Record(player=player, deal=deal.code, difficulty=deal.difficulty, par=deal.par, **fields)


@transaction.atomic
def insert(game: SavedGame) -> None:
    record = game.record
    Player.objects.bulk_create([Player(key=record.player)], ignore_conflicts=True)
    Game.objects.create(
        id=record.id,
        player_id=record.player,
        deal_id=record.deal,
        kind=record.kind,
        moves=game.packed,
        **_columns(record),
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


def replace(change: Change) -> bool:
    return _update(_UPDATE_CURRENT, change.new, change.packed, change.old.revision)


@transaction.atomic
def replace_all(changes: list[Change]) -> list[bool]:
    stored = [False] * len(changes)
    # As in a checkpoint, one order of locking rules out a deadlock.
    for index in sorted(range(len(changes)), key=lambda index: changes[index].new.id):
        stored[index] = replace(changes[index])
    return stored


def checkpoint(games: Sequence[SavedGame]) -> set[str]:
    """Updates the rows that are behind, and returns the ids of games that have been deleted.

    It never inserts and never touches a finished game, so nothing deleted is revived and a win
    is recorded once.
    """
    for record, _, packed in games:
        if record.finished:
            # An ending counts whatever its revision: Redis may be back from an old snapshot.
            _update(_UPDATE, record, packed)
    if open_games := [game for game in games if not game.record.finished]:
        _catch_up(open_games)
    owners = {game.record.id: game.record.player for game in games}
    kept = Game.objects.filter(id__in=owners).values_list("id", "player")
    return {game_id for game_id, _ in owners.items() - set(kept)}


def reach() -> None:
    """Raises unless the database answers."""
    Probe.objects.exists()


def ping() -> None:
    """Writes, since a full disk can still be read."""
    # SQLite's log may have room for a small write, and none for a move's.
    filler = os.urandom(2**15 if connection.vendor == "sqlite" else 8)
    Probe.objects.bulk_create(
        [Probe(pk=1, filler=filler)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["filler"],
    )


@transaction.atomic
def _catch_up(games: list[SavedGame]) -> None:
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            each = [_parameters(record, packed, record.revision) for record, _, packed in games]
            cursor.executemany(_UPDATE_BEHIND, each)
            return
        # Two workers lock rows in the same order, and so cannot deadlock.
        locked = Game.objects.filter(id__in=[game.record.id for game in games]).order_by("id")
        list(locked.select_for_update(no_key=True).values_list("id"))
        # PostgreSQL would parse and plan a statement for each game, at twice the cost.
        live = [
            _columns(record) | {"id": record.id, "player_id": record.player, "moves": packed}
            for record, _, packed in games
        ]
        cursor.execute(_UPDATE_ALL_BEHIND, [msgspec.json.encode(live).decode()])


def _update(statement: str, record: Record, packed: str, *revision: int) -> bool:
    with transaction.atomic() if record.finished else nullcontext(), connection.cursor() as cursor:
        cursor.execute(statement, _parameters(record, packed, *revision))
        updated: bool = cursor.rowcount == 1
        if updated and record.finished:
            game_finished.send(Game, record=record)
    return updated


def _parameters(record: Record, packed: str, *revision: int) -> list[Any]:
    columns = _columns(record)
    for name in _TIMES:
        columns[name] = connection.ops.adapt_datetimefield_value(columns[name])
    return [*columns.values(), packed, record.id, record.player, *revision]


def _columns(record: Record) -> dict[str, Any]:
    columns = {name: getattr(record, name) for name in _CHANGING}
    times = {name: moment(columns[name]) for name in _TIMES if columns[name] is not None}
    return columns | times | {"status": record.status.value}
