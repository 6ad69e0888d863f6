"""Tells how far a long step of a command has come."""

import time

from django.core.management.base import OutputWrapper

SECONDS = 2


class Progress:
    """Silent unless the step lasts. `form` has places for how many are done, and of how many."""

    def __init__(self, stream: OutputWrapper, form: str) -> None:
        self._stream, self._form = stream, form
        self._told = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() - self._told >= SECONDS:
            self._told = time.monotonic()
            self._stream.write(self._form.format(done, total), style_func=str)
