"""daphne, with bounds on what it holds for one socket. Importing this installs its event loop."""

import asyncio
import socket
from typing import Any

from daphne import http_protocol, ws_protocol
from daphne.server import Server

from game.management.bodies import BoundedRequest
from game.management.collector import Collector
from game.management.sockets import LeanSocket
from game.runtime import metrics

# A message past this closes its socket. The consumer refuses far smaller ones politely.
MAX_FRAME_BYTES = 2**16
# What may wait unread in each direction before the socket is cut off.
MAX_BACKLOG_BYTES = 2**18
_BYTES_A_MESSAGE = 100
_DRAIN_SECONDS = 0.02


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        sizes = dict.fromkeys(
            ("websocket_max_message_size", "websocket_max_frame_size"), MAX_FRAME_BYTES
        )
        super().__init__(*args, **sizes, **kwargs)

    def run(self) -> None:
        self._collector = Collector()
        # daphne has no setting for the classes of its requests and sockets.
        http_protocol.WebRequest = BoundedRequest
        ws_protocol.WebSocketFactory.protocol = LeanSocket
        super().run()

    def application_checker(self) -> None:
        """daphne's round once a second, in which it lets go of closed sockets."""
        super().application_checker()
        self._collector.tidy(len(self.connections))

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, BoundedRequest) and protocol.transport is None:
            # It has become a socket, and would be left in a cycle with its HTTP connection.
            protocol.channel.requests.clear()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        # daphne would buffer all of a streamed page for a reader who is slow.
        while message.get("more_body") and _is_backed_up(protocol):  # noqa: ASYNC110
            await asyncio.sleep(_DRAIN_SECONDS)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        if scope["type"] != "websocket":
            return queue
        # Its result would be the protocol itself, a cycle that only a full collection frees.
        protocol.is_closed.addCallback(lambda _: None)
        return _Backlog(queue, protocol.transport)


def _is_backed_up(request: Any) -> bool:
    transport = request.channel and request.channel.transport
    return bool(transport and transport.connected and transport.producerPaused)


class _Backlog:
    """Stands before a socket's queue of incoming messages, and listens to its outgoing buffer."""

    __slots__ = ("_bytes", "_queue", "_transport")

    def __init__(self, queue: asyncio.Queue[dict[str, Any]], transport: Any) -> None:
        self._queue = queue
        self._transport = transport
        self._bytes = 0
        # The HTTP request that became this socket is still registered.
        transport.unregisterProducer()
        # The kernel would otherwise take megabytes for a client that does not read.
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MAX_FRAME_BYTES)
        transport.bufferSize = MAX_BACKLOG_BYTES
        transport.registerProducer(self, streaming=True)

    def put_nowait(self, message: dict[str, Any]) -> None:
        size = len(message.get("text") or message.get("bytes") or "") + _BYTES_A_MESSAGE
        # All that has come since the consumer last caught up.
        self._bytes = size if self._queue.empty() else self._bytes + size
        if self._bytes <= MAX_BACKLOG_BYTES or message["type"] == "websocket.disconnect":
            self._queue.put_nowait(message)
        else:
            self._cut_off("flooding")

    def pauseProducing(self) -> None:
        """Twisted's word that the outgoing buffer is full."""
        self._cut_off("not_reading")

    def resumeProducing(self) -> None: ...

    def stopProducing(self) -> None: ...

    def _cut_off(self, cause: str) -> None:
        if not getattr(self._transport, "_aborting", False):
            metrics.CUT_OFF.labels(cause).inc()
            self._transport.abortConnection()
