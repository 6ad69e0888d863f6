"""Garbage collection that suits a process with thousands of long-lived sockets.

A full collection over 2,000 sockets stops them all for over half a second, and Python would run one
every few seconds, since every move leaves objects that outlive the young generations. Here one runs
only when the memory in use has really grown.
"""

import gc
import sys

_GROWTH = 1.25
_NEVER = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        gc.collect()
        # What start-up has made stays for good, and need not be looked at again.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._blocks = sys.getallocatedblocks()

    def tidy(self) -> None:
        """Call it once a second: the young generations are then small and quick."""
        gc.collect(1)
        blocks = sys.getallocatedblocks()
        if blocks > _GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
