"""Keeps apart the commands that cannot share a data folder."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def claim_data_folder(*, alone: bool) -> Iterator[None]:
    """The system lets go when the process ends, however it ends."""
    with (settings.DATA_DIR / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                f"A server or a restore is already running on {settings.DATA_DIR}. Stop it first."
                " For a second site, set SPIDER_DATA_DIR to another folder."
            ) from None
        yield
