"""Reads and writes games as SQL rows, for both stores."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC
from operator import attrgetter
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models.functions import Greatest
from django.dispatch import Signal

from game.engine.moves import PACKED_WIDTH
from game.engine.states import UNFINISHED, Status
from game.models import Daily, Deal, Game, Player, Probe, Race
from game.models.codes import new_game_id
from game.store.record import Change, Record, SavedGame, moment, now_ms

_TIMES = ("started_at", "played_at", "ended_at", "ticked_at")
_LISTS = ("hinted", "taken_back", "seen_elsewhere", "reach_at_close")
_FIXED = ("id", "player", "deal", "kind")
_FROM_DEAL = {name: f"deal.{name}" for name in ("cards", "difficulty", "par")}
_FROM_DEAL |= {"day": "daily.date", "race": "race.code"}
_CHANGING = tuple(
    name for name in Record.__struct_fields__ if name not in (*_FIXED, *_FROM_DEAL, "plies")
)
_changing = attrgetter(*_CHANGING)


def _update_statement(value: str, source: str = "") -> str:
    """Written out, because building it costs the ORM several times what running it does."""
    values = {name: value.format(name) for name in (*_CHANGING, "moves")}
    # The mark never comes off, even if Redis comes back from a snapshot older than it.
    values["assisted"] = f"(game.assisted OR {values['assisted']})"
    changes = ", ".join(f"{name} = {new}" for name, new in values.items())
    return (
        f"UPDATE {Game._meta.db_table} AS game SET {changes}, counted = FALSE {source}"
        f" WHERE game.id = {value.format('id')} AND game.player_id = {value.format('player_id')}"
    )


_UNFINISHED = f"game.status IN ('{Status.PLAYING}', '{Status.PAUSED}')"
_UPDATE_CURRENT = f"{_update_statement('%s')} AND status = %s AND revision = %s"
_UPDATE_UNFINISHED = f"{_update_statement('%s')} AND {_UNFINISHED}"
_UPDATE_BEHIND = f"{_UPDATE_UNFINISHED} AND revision < %s"
_FROM_JSON = f"FROM json_populate_recordset(NULL::{Game._meta.db_table}, %s) AS live"
_UPDATE_ALL_BEHIND = (
    f"{_update_statement('live.{}', _FROM_JSON)}"
    f" AND {_UNFINISHED} AND game.revision < live.revision"
)

# In the order of `_parameters`.
_INSERTED = (*_CHANGING, "moves", "id", "player_id", "deal_id", "kind")
_INSERT_FOR_KNOWN_PLAYER = (
    f"INSERT INTO {Game._meta.db_table} ({', '.join(_INSERTED)}, repeat, counted)"
    f" SELECT {'%s, ' * len(_INSERTED)} FALSE, FALSE FROM {Player._meta.db_table} WHERE key = %s"
)
_READ_FIELDS = {
    name: f"game.{Game._meta.get_field(name).column}"  # type: ignore[union-attr]
    for name in (*_FIXED, *_CHANGING, "moves")
} | _FROM_DEAL
_READ = (
    f"SELECT {', '.join(_READ_FIELDS.values())} FROM {Game._meta.db_table} AS game"
    f" JOIN {Deal._meta.db_table} AS deal ON deal.code = game.deal_id"
    f" LEFT JOIN {Daily._meta.db_table} AS daily ON daily.deal_id = deal.code"
    f" LEFT JOIN {Race._meta.db_table} AS race ON race.deal_id = deal.code"
    " WHERE game.id = %s AND game.player_id = %s"
)

# Sent with the `record`, in the transaction that finishes a game, and so exactly once.
game_finished = Signal()


def fresh_record(player: str, deal: Deal, **fields: Any) -> Record:
    fields.setdefault("played_at", now_ms())
    fields.setdefault("id", new_game_id())
    return Record(player=player, deal=deal.code, difficulty=deal.difficulty, par=deal.par, **fields)


def insert(game: SavedGame) -> bool:
    record = game.record
    values = [*_parameters(record, game.packed), record.deal, record.kind.value, record.player]
    # It waits for a merge or a deletion that holds the player.
    lock = " FOR SHARE" if connection.vendor == "postgresql" else ""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_INSERT_FOR_KNOWN_PLAYER + lock, values)
        return bool(cursor.rowcount)


def ids_of(player: str) -> list[str]:
    return list(Game.objects.filter(player=player).values_list("id", flat=True))


def read(player: str, game_id: str) -> SavedGame | None:
    with connection.cursor() as cursor:
        cursor.execute(_READ, [game_id, player])
        row = cursor.fetchone()
    if row is None:
        return None
    found = dict(zip(_READ_FIELDS, row, strict=True))
    # Both databases answer in UTC, but SQLite does not say so.
    moments = {name: found[name].replace(tzinfo=UTC) for name in _TIMES if found[name]}
    times = {name: round(at.timestamp() * 1000) for name, at in moments.items()}
    plies = len(found["moves"]) // PACKED_WIDTH
    lists = {name: msgspec.json.decode(found[name]) for name in _LISTS}
    record = msgspec.convert(found | times | lists | {"plies": plies}, Record)
    return SavedGame(record, found["cards"], found["moves"])


def last_played(player: str) -> str | None:
    return Game.objects.filter(player=player).latest_id()


def replace(change: Change) -> bool:
    old, new, packed, _ = change
    return _update(_UPDATE_CURRENT, new, packed, old.status.value, old.revision)


@transaction.atomic
def replace_all(changes: list[Change]) -> list[bool]:
    """For changes that end no game."""
    stored = [False] * len(changes)
    with connection.cursor() as cursor:
        # As in a checkpoint, one order of locking rules out a deadlock.
        for index in sorted(range(len(changes)), key=lambda index: changes[index].new.id):
            old, new, packed, _ = changes[index]
            cursor.execute(
                _UPDATE_CURRENT, _parameters(new, packed, old.status.value, old.revision)
            )
            stored[index] = cursor.rowcount == 1
    return stored


def checkpoint(games: Sequence[SavedGame]) -> set[str]:
    """Updates the rows that are behind, and returns the ids of games that SQL will not take.

    It never inserts and never touches a finished game, so nothing deleted is revived and a win
    is recorded once.
    """
    records = {game.record.id: game.record for game in games}
    for record, _, packed in games:
        # An ending counts whatever its revision: Redis may be back from an old snapshot.
        if record.finished and _update(_UPDATE_UNFINISHED, record, packed):
            records.pop(record.id)
    if open_games := [game for game in games if not game.record.finished]:
        _catch_up(open_games)
    found = Game.objects.filter(id__in=records).values_list("id", "player", "status")
    return records.keys() - {
        game_id
        for game_id, player, status in (found if records else ())
        if player == records[game_id].player and status in (*UNFINISHED, records[game_id].status)
    }


def mark_restored() -> None:
    """After a backup has been restored, browsers may know later versions of any game."""
    Game.objects.unfinished().update(restored=True, revision=Greatest("revision", now_ms()))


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


def _update(statement: str, record: Record, packed: str, *conditions: str | int) -> bool:
    with transaction.atomic() if record.finished else nullcontext(), connection.cursor() as cursor:
        cursor.execute(statement, _parameters(record, packed, *conditions))
        updated: bool = cursor.rowcount == 1
        if updated and record.finished:
            game_finished.send(Game, record=record)
    return updated


def _parameters(record: Record, packed: str, *conditions: str | int) -> list[Any]:
    columns, adapt = _columns(record), connection.ops.adapt_datetimefield_value
    for name in _TIMES:
        columns[name] = adapt(columns[name])
    for name in _LISTS:
        columns[name] = msgspec.json.encode(columns[name]).decode()
    return [*columns.values(), packed, record.id, record.player, *conditions]


def _columns(record: Record) -> dict[str, Any]:
    columns = dict(zip(_CHANGING, _changing(record), strict=True))
    times = {name: moment(columns[name]) for name in _TIMES if columns[name] is not None}
    return columns | times | {"status": record.status.value}
