"""A hung server closes no socket, so only the client's own clock can end a wait for it."""

import time
from collections.abc import Generator
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from game.runtime.outage import PATIENCE_SECONDS, patience

# It leaves the time to open another connection in place of a frozen one.
_CHECK_SECONDS = 1.0


class _Connection(psycopg.Connection[Any]):
    checking = False

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        seconds = min(patience.left(), _CHECK_SECONDS) if self.checking else patience.left()
        try:
            answer = super().wait(_until(time.monotonic() + seconds, gen), *args, **kwargs)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError("the database did not answer in time") from None
        patience.renew()
        return answer

    def answers(self) -> bool:
        self.checking = True
        try:
            ConnectionPool.check_connection(self)
        except psycopg.Error:
            return False
        finally:
            self.checking = False
        return True


def _until(deadline: float, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """psycopg resumes a wait ten times a second, with nothing if the socket was silent."""
    try:
        wanted = next(steps)
        while (ready := (yield wanted)) or time.monotonic() < deadline:
            wanted = steps.send(ready)
    except StopIteration as done:
        return done.value
    raise TimeoutError


class _Pool(ConnectionPool[_Connection]):
    def getconn(self, timeout: float | None = None) -> _Connection:
        """Whatever ended one idle connection has ended the rest, so all are replaced at once."""
        while True:
            connection = super().getconn(min(patience.left(), PATIENCE_SECONDS))
            if connection.answers():
                return connection
            self.drain()
            self.putconn(connection)


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def pool(self) -> ConnectionPool[Any] | None:
        """Django's own, but for the classes, which it gives no way to choose."""
        pools: dict[str, _Pool] = self._connection_pools  # type: ignore[attr-defined]
        options = self.settings_dict["OPTIONS"].get("pool")
        if self.alias == base.NO_DB_ALIAS or not options:  # type: ignore[attr-defined]
            return None
        if self.alias not in pools:
            pool = _Pool(
                connection_class=_Connection,
                kwargs=self.get_connection_params() | {"autocommit": True},
                open=False,
                configure=self._prepare,
                **options,
            )
            pools.setdefault(self.alias, pool)
        return pools[self.alias]

    def _prepare(self, connection: _Connection) -> None:
        """In one of the pool's own threads."""
        patience.begin(PATIENCE_SECONDS, time.monotonic())
        self._configure_connection(connection)  # type: ignore[attr-defined]
        # A connection that was given up in the middle of a transaction must let go of its locks.
        connection.execute("SET idle_in_transaction_session_timeout = '1min'")
