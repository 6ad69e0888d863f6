"""Where unfinished games live: Redis with SQL beneath it, or SQL alone."""

import asyncio
from weakref import WeakKeyDictionary

from django.conf import settings

from game.store.contract import Store
from game.store.redis_store import RedisStore
from game.store.sql_store import SqlStore

# Redis connections belong to the event loop that opened them.
_stores: WeakKeyDictionary[asyncio.AbstractEventLoop, Store] = WeakKeyDictionary()


def current_store() -> Store:
    loop = asyncio.get_running_loop()
    if loop not in _stores:
        _stores[loop] = RedisStore(settings.REDIS_URL) if settings.REDIS_URL else SqlStore()
    return _stores[loop]
