"""What one address may do. The counts are shared by all web processes.

The limits leave room for a school of a thousand pupils behind one address.
"""

import asyncio
import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.utils.crypto import salted_hmac
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from game.runtime import messages, redis_link
from game.runtime.counts import SharedCount
from game.runtime.outage import store_errors
from game.runtime.refusal import Refusal

# So many times in so many minutes.
SOCKET_OPENINGS = RateLimitItemPerMinute(6000, 1, "socket-openings")
NEW_PLAYERS = RateLimitItemPerMinute(2000, 60, "new-players")
NEW_GAMES = RateLimitItemPerMinute(5000, 10, "new-games")
SEARCHES = RateLimitItemPerMinute(3000, 10, "searches")
RACES = RateLimitItemPerMinute(200, 10, "races")
GROUPS = RateLimitItemPerMinute(100, 10, "groups")
GROUP_JOINS = RateLimitItemPerMinute(2000, 10, "group-joins")
GROUP_REPORTS = RateLimitItemPerMinute(50, 10, "group-reports")
TRANSFER_CODES = RateLimitItemPerMinute(100, 10, "transfer-codes")
TRANSFER_TRIES = RateLimitItemPerMinute(100, 10, "transfer-tries")
DOWNLOADS = RateLimitItemPerMinute(300, 10, "downloads")
REPLAY_PAGES = RateLimitItemPerMinute(3000, 10, "replay-pages")
REVIEWS = RateLimitItemPerMinute(200, 10, "reviews")
# Counted for a player, whatever their address.
OWN_REVIEWS = RateLimitItemPerMinute(30, 10, "own-reviews")
REVIEW_TRIES = RateLimitItemPerMinute(1000, 10, "review-tries")
REVIEW_POLLS = RateLimitItemPerMinute(40_000, 10, "review-polls")
PUZZLE_REPORTS = RateLimitItemPerMinute(20_000, 10, "puzzle-reports")
PUZZLE_PICTURES = RateLimitItemPerMinute(300, 10, "puzzle-pictures")
SPARES = RateLimitItemPerMinute(5000, 10, "spares")
# Each command of a long batch counts, and each move of its base.
CAUGHT_UP = RateLimitItemPerMinute(1_000_000, 10, "caught-up")
OPEN_SOCKETS = 2000

_sockets = SharedCount("sockets")


def spend(limit: RateLimitItem, address: str, cost: int = 1) -> None:
    """Raises `Refusal` once the address has used the limit up."""
    with store_errors():
        if settings.RATE_LIMITS and not limiter().hit(limit, disguise(address), cost=cost):
            raise Refusal("rate_limited", messages.TOO_MANY_TRIES)


@contextmanager
def spending(limit: RateLimitItem, address: str) -> Iterator[None]:
    """Like `spend`, but what is refused for another reason costs nothing."""
    with store_errors():
        if settings.RATE_LIMITS and not limiter().test(limit, disguise(address)):
            raise Refusal("rate_limited", messages.TOO_MANY_TRIES)
    yield
    if settings.RATE_LIMITS:
        with store_errors():
            limiter().hit(limit, disguise(address))


async def open_socket(address: str) -> None:
    """Raises `Refusal` if the address has too many. `close_socket` follows in any case."""
    if settings.RATE_LIMITS:
        if await _sockets.take(disguise(address)) > OPEN_SOCKETS:
            raise Refusal("rate_limited", messages.TOO_MANY_SOCKETS)
        # Not in the SQL threads: a game in Redis can be opened while the database hangs.
        await asyncio.to_thread(spend, SOCKET_OPENINGS, address)


async def close_socket(address: str) -> None:
    if settings.RATE_LIMITS:
        await _sockets.release(disguise(address))


def limiter() -> FixedWindowRateLimiter:
    return _limiter(settings.REDIS_URL)


@cache
def _limiter(url: str) -> FixedWindowRateLimiter:
    if not url:
        # There is one web process, so its memory is shared by all.
        return FixedWindowRateLimiter(MemoryStorage())
    prefix = f"{redis_link.PREFIX}count"
    return FixedWindowRateLimiter(RedisStorage(url, redis_link.pool(url), prefix))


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
