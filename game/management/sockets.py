"""daphne's websocket, made to spend less on each message of a crowd."""

import asyncio
import logging
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_ROUND_SECONDS = 0.01
# So many sockets that speak within so many seconds make a crowd.
_CROWD, _CROWD_SECONDS = 50, 0.5

logger = logging.getLogger(__name__)


class _Rounds:
    """In a crowd, messages are taken in a round at a time.

    Each step is then done for all of them in a row, with its code still in the processor's cache,
    and they share one call to the store.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[LeanSocket, bytes]] = []
        self._heard: set[int] = set()
        self._count_at = 0.0
        self._is_crowded = False

    def add(self, socket: "LeanSocket", data: bytes) -> None:
        self._heard.add(id(socket))
        if (now := time.monotonic()) >= self._count_at:
            is_fresh = now < self._count_at + _CROWD_SECONDS
            self._is_crowded = is_fresh and len(self._heard) >= _CROWD
            self._heard, self._count_at = set(), now + _CROWD_SECONDS
        self._waiting.append((socket, data))
        if not self._is_crowded:
            self.take_in()
        elif len(self._waiting) == 1:
            asyncio.get_running_loop().call_later(_ROUND_SECONDS, self.take_in)

    def take_in(self) -> None:
        waiting, self._waiting = self._waiting, []
        for socket, data in waiting:
            socket.take_in(data)


_rounds = _Rounds()


class LeanSocket(WebSocketProtocol):  # type: ignore[misc]
    """autobahn words a debugging line for all that comes or goes, also when nobody reads it."""

    def dataReceived(self, data: bytes) -> None:
        _rounds.add(self, data)

    def take_in(self, data: bytes) -> None:
        try:
            self._dataReceived(data)
        except Exception:
            # As Twisted would, so that the rest of the round goes on.
            logger.exception("A socket's data could not be read")
            self.transport.abortConnection()

    def connectionLost(self, reason: Any) -> None:
        """A page may send its last move as it closes."""
        _rounds.take_in()
        super().connectionLost(reason)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted would first ask the event loop for a turn, at three more system calls."""
        transport = self.transport
        is_idle = not (transport.dataBuffer or transport._tempDataLen or transport.disconnecting)
        sent = transport.writeSomeData(data) if is_idle and transport.connected else 0
        # An error in place of a count is met again, and dealt with, on the usual way.
        transport.write(data[sent:] if isinstance(sent, int) else data)
