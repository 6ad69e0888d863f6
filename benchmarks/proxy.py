"""A slow network on loopback. DevTools' throttling cannot be trusted to slow a websocket."""

import queue
import socket
import threading
import time
from contextlib import suppress
from typing import Literal, Self

Direction = Literal["up", "down"]


class Proxy:
    """Delays and counts TCP bytes. It rewrites nothing, so Origin still equals Host."""

    def __init__(self, port: int, round_trip_ms: int = 0) -> None:
        self.round_trip_ms = round_trip_ms
        self._port = port
        self._chunks: dict[Direction, list[int]] = {"up": [], "down": []}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        for end in self._sockets:
            # Closing alone would not wake the threads that wait on it.
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def carried(self, direction: Direction) -> int:
        return sum(self._chunks[direction])

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                site = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [browser, site]
                for way in ((browser, site, "up"), (site, browser, "down")):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source: socket.socket, target: socket.socket, direction: Direction) -> None:
        # Reading goes on while earlier bytes wait, so that delays overlap as on a real line.
        line: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
        threading.Thread(target=_deliver, args=(line, target), daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                self._chunks[direction].append(len(data))
                line.put((time.monotonic() + self.round_trip_ms / 2000, data))
        line.put((0, b""))


def _deliver(line: queue.SimpleQueue[tuple[float, bytes]], target: socket.socket) -> None:
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, data in iter(line.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)
