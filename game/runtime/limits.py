"""What one address may do. The counts are shared by all web processes.

The limits leave room for a school of a thousand pupils behind one address.
"""

import asyncio
import ipaddress
import secrets
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

from game.runtime import messages
from game.runtime.refusal import Refusal
from game.store import current_store
from game.store.contract import Unavailable


class Limit(NamedTuple):
    name: str
    times: int
    seconds: int


SOCKET_OPENINGS = Limit("socket-openings", 6000, 60)
NEW_PLAYERS = Limit("new-players", 2000, 3600)
NEW_GAMES = Limit("new-games", 5000, 600)
SEARCHES = Limit("searches", 3000, 600)
RACES = Limit("races", 200, 600)
TRANSFER_CODES = Limit("transfer-codes", 100, 600)
TRANSFER_TRIES = Limit("transfer-tries", 100, 600)
OPEN_SOCKETS = 2000

# What a crashed process held is let go after this.
_HOLD_SECONDS = 60


async def spend(limit: Limit, address: str) -> None:
    """Raises `Refusal` once the address has used the limit up."""
    if not settings.RATE_LIMITS:
        return
    count = await current_store().count(f"{limit.name}:{disguise(address)}", limit.seconds)
    if count > limit.times:
        raise Refusal("rate_limited", messages.TOO_MANY_TRIES)


class Holdings:
    """Things that are held for a while, counted by name over all processes."""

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
        key = f"{self._kind}:{name}"
        return await current_store().hold(key, self._holder, self._held[name], _HOLD_SECONDS)

    async def _renew(self) -> None:
        while self._held:
            await asyncio.sleep(_HOLD_SECONDS / 3)
            for name in list(self._held):
                with suppress(Unavailable):
                    await self._tell(name)


_sockets = Holdings("sockets")


async def open_socket(address: str) -> None:
    """Raises `Refusal` if the address has too many. `close_socket` follows in any case."""
    if settings.RATE_LIMITS:
        if await _sockets.take(disguise(address)) > OPEN_SOCKETS:
            raise Refusal("rate_limited", messages.TOO_MANY_SOCKETS)
        await spend(SOCKET_OPENINGS, address)


async def close_socket(address: str) -> None:
    if settings.RATE_LIMITS:
        await _sockets.release(disguise(address))


def disguise(address: str) -> str:
    """The same for one connection to the internet, and of no use to whoever reads it."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        network = address
    else:
        if isinstance(parsed, ipaddress.IPv6Address):
            # One household has a whole /64.
            network = str(parsed.ipv4_mapped or int(parsed) >> 64)
        else:
            network = str(parsed)
    return salted_hmac("address", network).hexdigest()[:20]
