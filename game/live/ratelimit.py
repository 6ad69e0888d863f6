"""The limit on one socket's commands: a token bucket."""

import time

COMMANDS_A_SECOND = 30
BURST = 100
MAX_REFUSALS = 1000


class RateLimit:
    __slots__ = ("_at", "_refusals", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._at = time.monotonic()
        self._refusals = 0

    def allows(self) -> bool:
        now = time.monotonic()
        self._tokens += (now - self._at) * COMMANDS_A_SECOND
        self._at = now
        if self._tokens >= BURST:
            self._tokens, self._refusals = BURST, 0
        if self._tokens < 1:
            self._refusals += 1
            return False
        self._tokens -= 1
        return True

    @property
    def flooded(self) -> bool:
        """Whether the client has gone on through refusals without letting the bucket fill."""
        return self._refusals >= MAX_REFUSALS
