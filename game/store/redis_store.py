"""Live games in Redis, with their checkpoints in SQL.

A game is one hash: `revision`, `record` (JSON), `cards`, and its moves in pages `0`, `1`, ….
A move rewrites only the last page, so it costs the same however long the game is.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from game.engine.moves import PACKED_WIDTH
from game.runtime.redis_link import RedisLink, Script
from game.runtime.threads import in_sql
from game.store import rows
from game.store.record import NEVER, Record, SavedGame, now_ms

# The 1 is the version of the format.
PREFIX = "spider:1:"
# The keys of the games that SQL does not have yet. They have no expiry.
BEHIND = PREFIX + "behind"
IDLE_SECONDS = 3600
FINISHED_SECONDS = 10
PAGE = 32 * PACKED_WIDTH
CHECKPOINT_BATCH = 200

_ADD = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
redis.call('EXPIRE', KEYS[1], ARGV[1])
return 1
""")
_REPLACE = Script("""
if redis.call('HGET', KEYS[1], 'revision') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'revision', ARGV[2], 'record', ARGV[3], ARGV[4], ARGV[5])
redis.call('PERSIST', KEYS[1])
redis.call('SADD', KEYS[2], KEYS[1])
if ARGV[6] ~= '' then redis.call('SET', KEYS[3], ARGV[6], 'EX', ARGV[7]) end
return 1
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
_COUNT = Script("""
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return count
""")
# A hash from each holder to "count expiry".
_HOLD = Script("""
local now, total = tonumber(redis.call('TIME')[1]), 0
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. now + ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[3])
local held = redis.call('HGETALL', KEYS[1])
for at = 1, #held, 2 do
  local count, expiry = string.match(held[at + 1], '(%d+) (%d+)')
  if count == '0' or tonumber(expiry) < now then redis.call('HDEL', KEYS[1], held[at])
  else total = total + count end
end
return total
""")

_record_decoder = msgspec.json.Decoder(Record)


class RedisStore:
    def __init__(self, url: str) -> None:
        self._redis = RedisLink(url)

    async def add(self, game: SavedGame) -> None:
        await in_sql(rows.insert, game)
        record = game.record
        await self._put(game)
        if record.played_at != NEVER:
            await self._redis.call("SET", _last_key(record.player), record.id, "EX", IDLE_SECONDS)

    async def load(self, player: str, game_id: str) -> SavedGame | None:
        key = _game_key(player, game_id)
        game = _game_of(await self._redis.call("HGETALL", key))
        if game is None:
            return await self._restore(player, game_id)
        if game.record.finished and await self._redis.call("SISMEMBER", BEHIND, key):
            # A crash may have come between Redis and SQL, and a win once shown must be kept.
            await self._checkpoint([game])
        return game

    async def last_played(self, player: str) -> str | None:
        game_id: str | None = await self._redis.call("GET", _last_key(player))
        return game_id or await in_sql(rows.last_played, player)

    async def replace(self, old: Record, new: Record, packed: str) -> bool:
        page = max(0, len(packed) - 1) // PAGE
        stored = await self._redis.run(
            _REPLACE,
            (_game_key(new.player, new.id), BEHIND, _last_key(new.player)),
            old.revision,
            new.revision,
            msgspec.json.encode(new),
            page,
            packed[page * PAGE :],
            new.id if new.played_at != old.played_at else "",
            IDLE_SECONDS,
        )
        if stored and new.finished:
            await self._checkpoint([SavedGame(new, "", packed)])
        return bool(stored)

    async def checkpoint(self) -> int:
        keys = list(await self._redis.call("SMEMBERS", BEHIND))
        for start in range(0, len(keys), CHECKPOINT_BATCH):
            batch = tuple(keys[start : start + CHECKPOINT_BATCH])
            games = list(
                map(_game_of, msgspec.json.decode(await self._redis.run(_READ_ALL, batch)))
            )
            for key, game in zip(batch, games, strict=True):
                if game is None:
                    await self._redis.run(_CHECKPOINTED, (BEHIND, key), "", 0)
            await self._checkpoint([game for game in games if game])
        return len(keys)

    async def drop(self, player: str, game_ids: list[str]) -> None:
        keys = [_game_key(player, game_id) for game_id in game_ids]
        await self._redis.call("DEL", _last_key(player), *keys)

    async def count(self, name: str, seconds: int) -> int:
        return int(await self._redis.run(_COUNT, (f"{PREFIX}count:{name}",), seconds))

    async def hold(self, name: str, holder: str, count: int, seconds: int) -> int:
        return int(await self._redis.run(_HOLD, (f"{PREFIX}held:{name}",), holder, count, seconds))

    async def ping(self) -> None:
        # A full Redis still answers PING, but takes no moves.
        await self._redis.call("SET", PREFIX + "ping", 1, "EX", 1)
        await in_sql(rows.ping)

    async def close(self) -> None:
        await self._redis.close()

    async def _restore(self, player: str, game_id: str) -> SavedGame | None:
        game = await in_sql(rows.read, player, game_id)
        if game is None or game.record.finished:
            return game
        # Redis may have been ahead of this checkpoint. The jump passes every number it gave out.
        jump = max(now_ms(), game.record.revision + 1)
        game = game._replace(record=replace(game.record, version=jump, revision=jump))
        return game if await self._put(game) else await self.load(player, game_id)

    async def _put(self, game: SavedGame) -> bool:
        record, cards, packed = game
        pages = [(at // PAGE, packed[at : at + PAGE]) for at in range(0, len(packed), PAGE)]
        added = await self._redis.run(
            _ADD,
            (_game_key(record.player, record.id),),
            IDLE_SECONDS,
            *("revision", record.revision, "record", msgspec.json.encode(record), "cards", cards),
            *(part for page in pages for part in page),
        )
        return bool(added)

    async def _checkpoint(self, games: Sequence[SavedGame]) -> None:
        deleted = await in_sql(rows.checkpoint, games)
        keys, arguments = [BEHIND], []
        for record, _, _ in games:
            seconds = FINISHED_SECONDS if record.finished else IDLE_SECONDS
            keys.append(_game_key(record.player, record.id))
            arguments += [record.revision, 0 if record.id in deleted else seconds]
        await self._redis.run(_CHECKPOINTED, tuple(keys), *arguments)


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
