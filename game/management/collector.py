"""Garbage collection that suits a process with thousands of long-lived sockets.

A full collection over 2,000 sockets stops them all for over half a second, and Python would run one
every few seconds, since every move leaves objects that outlive the young generations. Here one runs
only when memory has grown by more than the open sockets explain. A crowd that arrives therefore
causes none, and its garbage is collected as it leaves, when few are left to wait.
"""

import gc
import sys

# The share of all memory that may be unexplained.
_SLACK = 0.2
# About twice what a socket holds, with a game of ordinary length.
BLOCKS_A_SOCKET = 1000
_NEVER = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        gc.collect()
        # What start-up has made stays for good, and need not be looked at again.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._at_start = self._in_use = sys.getallocatedblocks()

    def tidy(self, sockets: int) -> None:
        """Call it once a second: the young generations are then small and quick."""
        gc.collect(1)
        blocks = sys.getallocatedblocks()
        if self._beyond(sockets, blocks) > self._in_use + _SLACK * blocks:
            gc.collect()
            self._in_use = self._beyond(sockets, sys.getallocatedblocks())
        else:
            self._in_use = min(self._in_use, self._beyond(sockets, blocks))

    def _beyond(self, sockets: int, blocks: int) -> int:
        return max(self._at_start, blocks - sockets * BLOCKS_A_SOCKET)
