"""Whether this process could serve a game."""

import logging
import threading
import time

from game.runtime.outage import PATIENCE_SECONDS, Unavailable, patience, store_errors
from game.runtime.turns import page_turn
from game.store.current import current_store

logger = logging.getLogger(__name__)


class _Check:
    """Those who ask at once share one check, so together they need one connection."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._passed, self._ended_at = False, 0.0

    def __call__(self) -> bool:
        asked_at = time.monotonic()
        with self._lock:
            if self._ended_at < asked_at:
                patience.begin(PATIENCE_SECONDS, asked_at)
                self._passed, self._ended_at = _stores_answer(), time.monotonic()
            return self._passed


def _stores_answer() -> bool:
    try:
        with store_errors():
            current_store().ping()
    except Unavailable as error:
        logger.warning("The health check failed: %s", error)
        return False
    finally:
        page_turn.give_back()
    return True


can_serve = _Check()
