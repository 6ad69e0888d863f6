"""Connections, queues and locks belong to the event loop that made them."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class PerLoop(Generic[T]):
    """Calling it gives the running loop's own, which is made when it is first needed."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self.made: WeakKeyDictionary[asyncio.AbstractEventLoop, T] = WeakKeyDictionary()

    def __call__(self) -> T:
        loop = asyncio.get_running_loop()
        if loop not in self.made:
            self.made[loop] = self._make()
        return self.made[loop]
