"""Things that are held for a while, such as sockets, counted by name over all processes."""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress

from django.conf import settings

from game.runtime.outage import Unavailable
from game.runtime.redis_link import PREFIX, Script

# What a crashed process held is let go after this.
_HOLD_SECONDS = 60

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


class SharedCount:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._holder = secrets.token_hex(6)
        self._held: Counter[str] = Counter()
        self._renewer: asyncio.Task[None] | None = None

    @property
    def held_here(self) -> int:
        return self._held.total()

    async def take(self, name: str) -> int:
        """Returns how many are held now. Call `release` afterwards, even if this raises."""
        self._held[name] += 1
        if self._renewer is None or self._renewer.done():
            self._renewer = asyncio.create_task(self._renew())
        return await self._tell(name)

    async def release(self, name: str) -> None:
        self._held[name] -= 1
        if not self._held[name]:
            del self._held[name]
        with suppress(Unavailable):
            await self._tell(name)

    async def _tell(self, name: str) -> int:
        if not settings.REDIS_URL:
            return self._held[name]
        key = f"{PREFIX}held:{self._kind}:{name}"
        return int(await _HOLD.arun((key,), self._holder, self._held[name], _HOLD_SECONDS))

    async def _renew(self) -> None:
        while self._held:
            await asyncio.sleep(_HOLD_SECONDS / 3)
            for name in list(self._held):
                with suppress(Unavailable):
                    await self._tell(name)
