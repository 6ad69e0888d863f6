"""Live games in Redis, with their checkpoints in SQL.

A game is one hash: `revision`, `record` (JSON), `cards`, and its moves in pages `0`, `1`, ….
A change rewrites only the pages that differ, so a move costs the same
however long the game is.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine.moves import PACKED_WIDTH
from game.runtime.outage import Unavailable
from game.runtime.redis_link import PREFIX, Argument, Script, acall, call
from game.runtime.threads import in_sql
from game.store import claims, rows
from game.store.contract import Owned, is_open_to
from game.store.record import NEVER, Change, Record, SavedGame, now_ms

# The keys of the games that SQL does not have yet. They have no expiry.
BEHIND = PREFIX + "behind"
IDLE_SECONDS = 3600
FINISHED_SECONDS = 10
PAGE = 32 * PACKED_WIDTH
CHECKPOINT_BATCH = 200
# Longer than a page may take, so that whatever began before the closing has ended by then.
CLOSED_SECONDS = 30

_ADD = Script("""
if redis.call('EXISTS', KEYS[1], KEYS[2]) > 0 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
redis.call('EXPIRE', KEYS[1], ARGV[1])
return 1
""")
_REPLACE = Script("""
if redis.call('HGET', KEYS[1], 'revision') ~= ARGV[1] then return 0 end
if redis.call('EXISTS', KEYS[4]) == 1 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 4))
redis.call('PERSIST', KEYS[1])
redis.call('SADD', KEYS[2], KEYS[1])
if ARGV[2] ~= '' then redis.call('SET', KEYS[3], ARGV[2], 'EX', ARGV[3]) end
return 1
""")
_CLOSE = Script("""
redis.call('SADD', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
""")
# One string, which the client reads far quicker than so many small ones.
_READ_ALL = Script("""
local games = {}
for at, key in ipairs(KEYS) do
  local flat, fields = redis.call('HGETALL', key), {}
  for n = 1, #flat, 2 do fields[flat[n]] = flat[n + 1] end
  games[at] = fields
end
return cjson.encode(games)
""")
# After the set come the games, each with its checkpoint's revision and its seconds to live.
_CHECKPOINTED = Script("""
for at = 2, #KEYS do
  local revision = redis.call('HGET', KEYS[at], 'revision')
  if not revision or revision == ARGV[2 * at - 3] then
    redis.call('SREM', KEYS[1], KEYS[at])
    redis.call('EXPIRE', KEYS[at], ARGV[2 * at - 2])
  end
end
""")

_record_decoder = msgspec.json.Decoder(Record)


class RedisStore:
    def add(self, game: SavedGame) -> bool:
        if not rows.insert(game):
            return False
        record = game.record
        _put(game)
        if record.played_at != NEVER:
            call("SET", _last_key(record.player), record.id, "EX", IDLE_SECONDS)
        return True

    def load(self, player: str, game_id: str) -> SavedGame | None:
        key = _game_key(player, game_id)
        game = _game_of(call("HGETALL", key))
        if game is None:
            return self._restore(player, game_id)
        if game.record.finished and call("SISMEMBER", BEHIND, key):
            # A crash may have come between Redis and SQL, and a win once shown must be kept.
            self._checkpoint([game])
        return game

    async def aload(self, player: str, game_id: str) -> SavedGame | None:
        key = _game_key(player, game_id)
        game = _game_of(await acall("HGETALL", key))
        if game is None:
            return await in_sql(self._restore, player, game_id)
        if game.record.finished and await acall("SISMEMBER", BEHIND, key):
            return await in_sql(self.load, player, game_id)
        return game

    def last_played(self, player: str) -> str | None:
        game_id: str | None = call("GET", _last_key(player))
        return game_id or rows.last_played(player)

    async def alast_played(self, player: str) -> str | None:
        game_id: str | None = await acall("GET", _last_key(player))
        return game_id or await in_sql(rows.last_played, player)

    def replace(self, change: Change) -> bool:
        if change.old.finished:
            # Such a game is in SQL, and any copy of it is about to expire.
            call("DEL", _game_key(change.old.player, change.old.id))
            return is_open_to(change) and rows.replace(change)
        stored = is_open_to(change) and bool(_REPLACE.run(*_replacing(change)))
        if stored and change.new.finished:
            self._finish(change)
        return stored

    async def areplace(self, change: Change) -> bool:
        if change.old.finished:
            return await in_sql(self.replace, change)
        # A win is in Redis, with its time, even while every SQL thread is waiting.
        stored = is_open_to(change) and bool(await _REPLACE.arun(*_replacing(change)))
        if stored and change.new.finished:
            await in_sql(self._finish, change)
        return stored

    def peek(self, games: Sequence[Owned]) -> dict[str, SavedGame]:
        found = _read_all([_game_key(*game) for game in games])
        return {game.record.id: game for game in found if game}

    def save(self, games: Sequence[Owned]) -> None:
        self._save([_game_key(*game) for game in games])

    def checkpoint(self) -> int:
        keys = list(call("SMEMBERS", BEHIND))
        self._save(keys)
        return len(keys)

    def checkpoint_share(self) -> int:
        keys, written = claims.unclaimed(BEHIND), 0
        for start in range(0, len(keys), CHECKPOINT_BATCH):
            if taken := claims.take(BEHIND, keys[start : start + CHECKPOINT_BATCH]):
                try:
                    self._save(taken)
                except Exception:
                    # Or the next round would pass over these games, and count as a success.
                    claims.give_back(taken)
                    raise
                written += len(taken)
        if not written and call("EXISTS", BEHIND):
            # Nor is it a success to leave them to a worker that is waiting for a hung database.
            rows.reach()
        return written

    @contextmanager
    def closing(self, player: str) -> Iterator[None]:
        # The copies go before the rows change, so a crash at any step loses nothing.
        closed, holder = _closed_key(player), secrets.token_hex(4)
        _CLOSE.run((closed,), holder, CLOSED_SECONDS)
        try:
            keys = [_game_key(player, game_id) for game_id in rows.ids_of(player)]
            self._save(list(set(keys).intersection(call("SMEMBERS", BEHIND))))
            call("DEL", _last_key(player), *keys)
            yield
        except BaseException:
            with suppress(Unavailable):
                call("SREM", closed, holder)
            raise

    def ping(self) -> None:
        # A full Redis still answers PING, but takes no moves.
        call("SET", PREFIX + "ping", 1, "EX", 1)
        rows.ping()

    def _restore(self, player: str, game_id: str) -> SavedGame | None:
        game = rows.read(player, game_id)
        if game is None or game.record.finished:
            return game
        # Redis may have been ahead of this checkpoint. The jump passes every number it gave out.
        jump = max(now_ms(), game.record.revision + 1)
        game = game._replace(record=replace(game.record, revision=jump, restored=True))
        # Another socket may have been first, or the player may be closed.
        return game if _put(game) else _game_of(call("HGETALL", _game_key(player, game_id))) or game

    def _finish(self, change: Change) -> None:
        if self._checkpoint([SavedGame(change.new, "", change.packed)]):
            raise Unavailable(f"the game {change.new.id} has ended otherwise, or changed hands")

    def _save(self, keys: list[str]) -> None:
        for start in range(0, len(keys), CHECKPOINT_BATCH):
            batch = keys[start : start + CHECKPOINT_BATCH]
            games = _read_all(batch)
            for key, game in zip(batch, games, strict=True):
                if game is None:
                    _CHECKPOINTED.run((BEHIND, key), "", 0)
            self._checkpoint([game for game in games if game])

    def _checkpoint(self, games: Sequence[SavedGame]) -> set[str]:
        """Returns the ids of those that SQL would not take, whose copies it removes."""
        refused = rows.checkpoint(games)
        keys, arguments = [BEHIND], []
        for record, _, _ in games:
            seconds = FINISHED_SECONDS if record.finished else IDLE_SECONDS
            keys.append(_game_key(record.player, record.id))
            arguments += [record.revision, 0 if record.id in refused else seconds]
        _CHECKPOINTED.run(tuple(keys), *arguments)
        return refused


def _put(game: SavedGame) -> bool:
    record, cards, packed = game
    keys = _game_key(record.player, record.id), _closed_key(record.player)
    return bool(_ADD.run(keys, IDLE_SECONDS, "cards", cards, *_fields(record, packed, "")))


def _replacing(change: Change) -> tuple[Any, ...]:
    old, new, packed, old_packed = change
    player = new.player
    keys = (_game_key(player, new.id), BEHIND, _last_key(player), _closed_key(player))
    last = new.id if new.played_at != old.played_at else ""
    return keys, old.revision, last, IDLE_SECONDS, *_fields(new, packed, old_packed)


def _fields(record: Record, packed: str, old_packed: str) -> list[Argument]:
    fields: list[Argument] = ["revision", record.revision, "record", msgspec.json.encode(record)]
    for at in reversed(range(0, len(packed), PAGE)):
        if old_packed[: at + PAGE] == packed[: at + PAGE]:
            break
        fields += [at // PAGE, packed[at : at + PAGE]]
    return fields


def _read_all(keys: list[str]) -> list[SavedGame | None]:
    return list(map(_game_of, msgspec.json.decode(_READ_ALL.run(tuple(keys))))) if keys else []


def _game_of(fields: dict[str, str]) -> SavedGame | None:
    if not fields:
        return None
    record = _record_decoder.decode(fields["record"])
    # Pages past the end are left over from moves that were undone and replaced.
    pages = (fields[str(at // PAGE)] for at in range(0, record.plies * PACKED_WIDTH, PAGE))
    return SavedGame(record, fields["cards"], "".join(pages))


def _game_key(player: str, game_id: str) -> str:
    return f"{PREFIX}{player}:game:{game_id}"


def _last_key(player: str) -> str:
    return f"{PREFIX}{player}:last"


def _closed_key(player: str) -> str:
    return f"{PREFIX}{player}:closed"
