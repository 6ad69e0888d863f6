"""How workers share the games that are behind.

A claim says that some worker has taken a game for a moment. It only ever delays a checkpoint: the
game stays in the set that it was claimed from until SQL has it, so a dead worker takes nothing
with it. A claim also outlasts the write, so that more workers do not write a busy game more often.
"""

from game.runtime.redis_link import PREFIX, Script, call

# Games' keys, each scored with the millisecond of its claim on Redis's clock.
CLAIMS = PREFIX + "claims"
# A move can wait for the claim before it and for a dead worker's, and after each for a round.
# Twice the sum of these two must therefore stay under the five seconds that a checkpoint may age.
CLAIM_MS = 1750
ROUND_SECONDS = 0.5

# A full Redis must still be checkpointed, since only then do its games expire. A claim from the
# future is from before the clock was set back.
_PRUNED = """#!lua flags=allow-oom
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[2], now + 1, '+inf')
"""
_UNCLAIMED = Script(_PRUNED + "return redis.call('ZDIFF', 2, KEYS[1], KEYS[2])")
_TAKE = Script(f"""{_PRUNED}
local taken = {{}}
for at = 2, #ARGV do
  local key = ARGV[at]
  if redis.call('SISMEMBER', KEYS[1], key) == 1
      and redis.call('ZADD', KEYS[2], 'NX', now, key) == 1 then
    taken[#taken + 1] = key
  end
end
return taken
""")


def unclaimed(behind: str) -> list[str]:
    return list(_UNCLAIMED.run((behind, CLAIMS), CLAIM_MS))


def take(behind: str, keys: list[str]) -> list[str]:
    """Those of the games that are still behind and nobody else's."""
    return list(_TAKE.run((behind, CLAIMS), CLAIM_MS, *keys))


def give_back(keys: list[str]) -> None:
    call("ZREM", CLAIMS, *keys)
