"""Which store this site has."""

from django.conf import settings

from game.store.contract import Store
from game.store.redis_store import RedisStore
from game.store.sql_store import SqlStore

_redis, _sql = RedisStore(), SqlStore()


def current_store() -> Store:
    return _redis if settings.REDIS_URL else _sql
